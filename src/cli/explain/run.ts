import { join } from "node:path";
import { nearest } from "../../engine/wording.ts";
import { CATALOG } from "../../rules/profiles.ts";
import type { Target } from "../../targets/target.ts";
import { TARGET_NAMES, TARGETS } from "../../targets/targets.ts";
import { UsageError } from "../../workspace/errors.ts";
import { Project } from "../../workspace/project.ts";
import { asJson, coloursFor } from "../terminal.ts";
import { describeRule, listRules, ruleData } from "./rules.ts";
import { describeTarget, listTargets, targetData } from "./targets.ts";

export interface ExplainFlags {
  readonly target?: string;
  readonly format: "text" | "json";
}

export function runExplain(name: string | undefined, flags: ExplainFlags): void {
  if (name !== undefined && flags.target !== undefined) throw new UsageError("give a rule or --target, not both.");
  const target = name !== undefined && isMeantAsTarget(name) ? name : flags.target;
  const targets = target === undefined ? [] : targetsNamed(target);
  const rules = name === undefined || target !== undefined ? [] : CATALOG.requireRules(name);
  const listsAll = name === undefined && target === undefined;
  const colours = coloursFor(process.stdout);
  if (flags.format === "json")
    process.stdout.write(
      asJson({
        rules: (listsAll ? CATALOG.rules : rules).map(ruleData),
        targets: (listsAll ? TARGETS : targets).map(targetData),
      }),
    );
  else if (listsAll) process.stdout.write(`${listRules(colours)}\n${listTargets()}`);
  else
    process.stdout.write(
      [
        ...rules.map((each) => describeRule(each, colours)),
        ...targets.map((each) => describeTarget(each, colours)),
      ].join("\n"),
    );
}

/** Also a slip for one, so that the error suggests the target. */
function isMeantAsTarget(name: string): boolean {
  const [first = ""] = name.split(",");
  return CATALOG.checksNamed(name).length === 0 && nearest(first, TARGET_NAMES) !== undefined;
}

function targetsNamed(names: string): readonly Target[] {
  const cwd = process.cwd();
  const list = names.split(",").map((name) => name.trim());
  return new Project({ cwd, flags: {} }).targetsNamed(list, join(cwd, "index.md")).all;
}
