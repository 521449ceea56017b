import { Fields } from "../../rules/instructions/fields.ts";
import { canonical, globWithin } from "./globs.ts";
import { folderOf, type Item, isSafePath, type Rule, type Skill } from "./items.ts";

/** When an item reaches the model. */
export interface Scope {
  readonly when: "always" | "files" | "on-request" | "manual" | "ignore";
  /** The files that it is kept to, if any. For an ignore rule, its patterns. */
  readonly globs: readonly string[];
}

export function scopeOf(item: Item): Scope {
  if (item.type === "agent-ignore") return { when: "ignore", globs: item.patterns };
  if (item.type === "global-prompt" || item.type === "file-rule") {
    const globs = globsOf(item);
    return { when: globs ? "files" : "always", globs: globs ?? [] };
  }
  const folder = item.metadata?.folder ?? "";
  const paths = new Fields(item.metadata?.frontMatter ?? "").globs("paths");
  const globs = paths.length > 0 ? paths.map((glob) => globWithin(folder, glob)) : folder ? [globWithin(folder)] : [];
  return { when: isManual(item) ? "manual" : "on-request", globs };
}

/** Nothing for a rule that is always on. */
export function globsOf(rule: Rule): readonly string[] | undefined {
  if (rule.type === "file-rule") return rule.globs;
  const folder = rule.metadata?.nested === true ? folderOf(rule.sourcePath ?? "") : "";
  return isSafePath(folder) ? [globWithin(folder)] : undefined;
}

export function isManual(skill: Skill): boolean {
  return skill.type === "manual-prompt" || (skill.type === "agent-skill-io" && skill.disableModelInvocation === true);
}

export function isSameScope(a: Scope, b: Scope): boolean {
  return a.when === b.when && canonical(a.globs).join("\n") === canonical(b.globs).join("\n");
}

const WHEN: Readonly<Record<Scope["when"], string>> = {
  always: "always",
  files: "for",
  "on-request": "when the agent asks for it",
  manual: "only when called",
  ignore: "hides",
};

export function describeScope({ when, globs }: Scope): string {
  const list = globs.join(", ");
  if (when === "files" || when === "ignore") return `${WHEN[when]} ${list || "no file"}`;
  return list ? `${WHEN[when]}, for ${list}` : WHEN[when];
}
