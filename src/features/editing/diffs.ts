import { structuredPatch } from "diff";
import { SourceText } from "../../document/source-text.ts";
import { isChanged, type Revision } from "../../workspace/changes/revision.ts";
import { hunkMasker, type Patch, unifiedDiff } from "../../workspace/unified-diff.ts";

/** One unified diff for all the files, with secrets as asterisks. */
export function patchOf(revisions: readonly Revision[]): Patch {
  const patches = revisions
    .filter(isChanged)
    .map(({ file, source }) =>
      unifiedDiff(file.name.replace(/^\.?\//, ""), file.exists ? file.saved.text : undefined, source.raw),
    );
  return { text: patches.map(({ text }) => text).join(""), isMasked: patches.some(({ isMasked }) => isMasked) };
}

/** Diffing is quadratic in the lines that differ. */
const MAX_CHANGED_LINES = 2000;

/** The lines of a unified diff without context, with secrets as asterisks. Nothing if too much differs. */
export function hunksOf(before: string, after: string): string[][] | undefined {
  const [old = "", now = ""] = [before, after].map((raw) => new SourceText(raw).text);
  const options = { context: 0, maxEditLength: MAX_CHANGED_LINES };
  const mask = hunkMasker(old, now);
  return structuredPatch("", "", old, now, "", "", options)?.hunks.map((hunk) => [
    `@@ -${hunk.oldStart} +${hunk.newStart}`,
    ...mask(hunk),
  ]);
}
