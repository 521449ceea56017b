import { structuredPatch } from "diff";
import { SourceText } from "../../document/source-text.ts";
import { hunkMasker } from "../../workspace/unified-diff.ts";

/** Diffing is quadratic in the lines that differ. */
const MOST_CHANGED_LINES = 2000;

/** The lines of a unified diff without context, with secrets as asterisks. Nothing if too much differs. */
export function hunksOf(before: string, after: string): string[][] | undefined {
  const [old = "", now = ""] = [before, after].map((raw) => new SourceText(raw).text);
  const options = { context: 0, maxEditLength: MOST_CHANGED_LINES };
  const mask = hunkMasker(old, now);
  return structuredPatch("", "", old, now, "", "", options)?.hunks.map((hunk) => [
    `@@ -${hunk.oldStart} +${hunk.newStart}`,
    ...mask(hunk),
  ]);
}
