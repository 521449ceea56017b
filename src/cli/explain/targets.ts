import { FEATURE_GROUPS, type Feature } from "../../targets/features.ts";
import { isOnlyDocumented, supportOf, targetFacts } from "../../targets/reference.ts";
import type { Target } from "../../targets/target.ts";
import { TARGETS } from "../../targets/targets.ts";
import type { Colours } from "../terminal.ts";
import { wrapped } from "./wrap.ts";

const FACT_WIDTH = 14;

export function listTargets(): string {
  return `${wrapped(`Targets: ${TARGETS.map(({ id }) => id).join(", ")}`)}\n"proofmark explain <target>" says what one supports.\n`;
}

export function describeTarget(target: Target, { bold, green, red, yellow }: Colours): string {
  const facts = targetFacts(target).map(([name, value]) => `${name}:`.padEnd(FACT_WIDTH) + wrapped(value, FACT_WIDTH));
  const groups = Object.entries(FEATURE_GROUPS).map(([group, features]) => {
    const rows = (Object.entries(features) as [Feature, string][]).map(([feature, description]) => {
      const support = supportOf(target, feature);
      const verdict = support.status === "yes" ? green("yes") : support.status === "no" ? red("no ") : yellow("no ");
      const notes = [
        support.status === "extension" && `yes with ${support.name}`,
        support.status === "doubtful" && "often added by a theme or plugin",
        target.evidence.level !== "documented" && isOnlyDocumented(target, feature) && "only documented",
      ].filter(Boolean);
      return `  ${verdict}  ${feature.padEnd(22)}${description}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`;
    });
    return [bold(group), ...rows].join("\n");
  });
  const quirks = `To record that your renderer differs, put this in .proofmark.yaml:\n\n  quirks:\n    ${target.id}:\n      has: [tex-math]\n      refuses: [footnote]`;
  return `${[`${bold(target.id)}: ${target.description}`, facts.join("\n"), ...groups, quirks].join("\n\n")}\n`;
}

export function targetData(target: Target): object {
  const features = Object.values(FEATURE_GROUPS).flatMap((group) => Object.keys(group) as Feature[]);
  const support = Object.fromEntries(features.map((feature) => [feature, supportOf(target, feature)]));
  return { id: target.id, description: target.description, features: support };
}
