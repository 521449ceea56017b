import { structuredPatch } from "diff";
import { SourceText } from "../../document/source-text.ts";
import { redactSecrets } from "../../rules/safety/secret-patterns.ts";

/** Diffing is quadratic in the lines that differ. */
const MOST_CHANGED_LINES = 2000;

/** The lines of a unified diff without context, with secrets as asterisks. Nothing if too much differs. */
export function hunksOf(before: string, after: string): string[][] | undefined {
  const shown = (raw: string): string => redactSecrets(new SourceText(raw).text);
  const options = { context: 0, maxEditLength: MOST_CHANGED_LINES };
  return structuredPatch("", "", shown(before), shown(after), "", "", options)?.hunks.map(
    ({ oldStart, newStart, lines }) => [`@@ -${oldStart} +${newStart}`, ...lines],
  );
}
