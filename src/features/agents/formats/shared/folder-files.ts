import { posix } from "node:path";
import { fencesOf } from "../../../../document/fences.ts";
import { addTo } from "../../../../workspace/groups.ts";
import { trimmed } from "../../front-matter.ts";
import { folderOfGlob, globWithin } from "../../globs.ts";
import { folderOf, type Item, itemAt, type Rule, stemOf } from "../../items.ts";
import { readText } from "../../reading.ts";
import { parsePrompt, referencesIn, resolveReference } from "../../references.ts";
import { globsOf } from "../../scope.ts";
import { entryAt, type Tree } from "../../tree.ts";
import type { Plan } from "../../writing/plan.ts";

export function nestingOf(folder: string): { nested: boolean; depth: number } {
  return { nested: folder !== "", depth: folder === "" ? 0 : folder.split("/").length };
}

/** A file of plain text that holds for all in its folder. */
export function folderRule(path: string, content: string, pointsTo?: string): Item {
  const folder = folderOf(path);
  const metadata = { ...nestingOf(folder), ...(pointsTo && { pointsTo }) };
  return folder === ""
    ? itemAt(path, { type: "global-prompt", name: stemOf(path), content, metadata })
    : itemAt(path, { type: "file-rule", globs: [globWithin(folder)], relativeDir: folder, content, metadata });
}

/** The text that a file stands for, and where that is, if the file is a link or one import and nothing else. */
export function followPointer(tree: Tree, path: string, text: string): { content: string; pointsTo?: string } {
  if (entryAt(tree, path)?.isLink) return { content: text, pointsTo: tree.real(path) as string };
  const written = text.trim();
  const [reference] = /^@(?:\S*\/)?AGENTS\.md$/.test(written) ? referencesIn(written) : [];
  const imported = reference && resolveReference(tree, path, reference);
  const pointsTo = imported === undefined ? undefined : tree.real(imported);
  return pointsTo === undefined || pointsTo === path
    ? { content: text }
    : { content: readText(tree, pointsTo), pointsTo };
}

export function joined(contents: readonly string[]): string {
  const texts = contents.map(trimmed).filter(Boolean);
  return `${texts.map((text, index) => (index < texts.length - 1 ? withFenceClosed(text) : text)).join("\n\n")}\n`;
}

/** Left open, it would take the next item for code. */
function withFenceClosed(text: string): string {
  const last = /```|~~~/.test(text) ? fencesOf(parsePrompt(text)).at(-1) : undefined;
  return last && last.closeLine === undefined && last.node.parent?.type === "root" ? `${text}\n${last.run}` : text;
}

/** One file called `name` in each folder that a rule is kept to. */
export function planFolderFiles(rules: readonly Rule[], name: string, plan: Plan): void {
  const byFolder = new Map<string, Rule[]>();
  for (const rule of rules) {
    const globs = globsOf(rule);
    const folder = !globs ? "" : globs.length === 1 ? folderOfGlob(globs[0] as string) : undefined;
    if (folder === undefined)
      plan.warn(
        "skipped",
        rule,
        `${name} can keep a rule to one whole folder only, such as src/**, and this is for ${globs?.join(", ") || "no file"}.`,
      );
    else addTo(byFolder, folder, rule);
  }
  for (const [folder, items] of [...byFolder].sort(([a], [b]) => a.localeCompare(b, "en")))
    plan.add({ path: posix.join(folder, name), items, render: joined });
}
