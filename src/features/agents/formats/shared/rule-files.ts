import { posix } from "node:path";
import type { Fields } from "../../../../rules/instructions/fields.ts";
import { splitFrontMatter } from "../../front-matter.ts";
import { globWithin } from "../../globs.ts";
import { folderOf, type Item, itemAt, type Rule, stemOf } from "../../items.ts";
import type { Reading } from "../../reading.ts";
import { globsOf } from "../../scope.ts";
import type { Plan } from "../../writing/plan.ts";

/** Where a tool keeps its rules, and what their front matter says of when they apply. */
export interface RuleFolder {
  readonly path: string;
  readonly pattern: RegExp;
  /** Subfolders of the project may have their own. */
  readonly nests: boolean;
  /** Subfolders that hold no rules. */
  readonly except?: readonly string[];
  /** A list is the globs that it is kept to. */
  activation(fields: Fields): "always" | "on-request" | "manual" | readonly string[];
}

export function readRules(
  reading: Reading,
  { path: place, pattern, nests, except = [], activation }: RuleFolder,
): void {
  for (const folder of nests ? reading.tree.folders : [""]) {
    const rules = posix.join(folder, place);
    for (const path of reading.filesUnder(rules, pattern)) {
      if (except.some((name) => path.startsWith(`${rules}/${name}/`))) continue;
      reading.add(path, (text) => {
        const { fields, body: content } = splitFrontMatter(text);
        const [name, description, when] = [stemOf(path), fields.text("description"), activation(fields)];
        const relativeDir = posix.join(folder, folderOf(path.slice(rules.length + 1))).replace(/^\.$/, "");
        const otherKeys = fields.unread.filter((key) => fields.text(key) !== "");
        const own = {
          ...(otherKeys.length > 0 && { otherKeys }),
          ...(description && { description }),
          ...(folder && { folder }),
        };
        const shared = { content, relativeDir, metadata: own };
        if (when === "manual") return itemAt(path, { type: "manual-prompt", promptName: name, ...shared });
        if (when === "on-request") return itemAt(path, { type: "simple-agent-skill", name, description, ...shared });
        if (when === "always" && folder === "") return itemAt(path, { type: "global-prompt", name, ...shared });
        const globs = (when === "always" ? ["**"] : when).map((glob) => globWithin(folder, glob));
        return itemAt(path, { type: "file-rule", globs, ...shared });
      });
    }
  }
}

export interface RuleWriter {
  readonly folder: string;
  readonly ending: string;
  /** The number that a second rule of one name gets. */
  readonly firstSuffix: number;
  /** `globs` is missing for a rule that is always on. */
  render(content: string, globs: readonly string[] | undefined, description: string | undefined): string;
}

/** One file for each rule. */
export function planRules(
  rules: readonly Rule[],
  { folder, ending, firstSuffix, render }: RuleWriter,
  plan: Plan,
): void {
  for (const rule of rules) {
    const globs = globsOf(rule);
    if (globs?.length === 0) {
      plan.warn("skipped", rule, "it has no globs, and would be always on.");
      continue;
    }
    const place = [folder, rule.relativeDir, ruleName(rule)].filter(Boolean).join("/");
    plan.add({
      path: plan.claim(rule, firstSuffix, (suffix) => place + suffix + ending),
      items: [rule],
      render: ([content = ""]) => render(content, globs, rule.metadata?.description),
    });
  }
}

/** A rule called AGENTS.md would be loaded a second time, as one of those. */
export function ruleName(item: Item): string {
  const stem = (item.type === "global-prompt" && item.name) || stemOf(item.sourcePath ?? "");
  const name = stem.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "rule";
  return /^agents$/i.test(name) ? `${name}MD` : name;
}
