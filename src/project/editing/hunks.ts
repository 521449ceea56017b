import { structuredPatch } from "diff";
import { SourceText } from "../../document/source-text.ts";
import { redactSecrets } from "../../rules/safety/secret-patterns.ts";

/** Diffing is quadratic in the lines that differ. */
const MOST_CHANGED_LINES = 2000;

/** The lines of a unified diff without context, with secrets as asterisks. Nothing if too much differs. */
export function hunksOf(before: string, after: string): string[][] | undefined {
  const [old = "", now = ""] = withoutSecrets([before, after].map((raw) => new SourceText(raw).text));
  const options = { context: 0, maxEditLength: MOST_CHANGED_LINES };
  return structuredPatch("", "", old, now, "", "", options)?.hunks.map(({ oldStart, newStart, lines }) => [
    `@@ -${oldStart} +${newStart}`,
    ...lines,
  ]);
}

/** A line that is secret in one text is hidden in all, since what an edit leaves of a key may not look like one. */
function withoutSecrets(texts: readonly string[]): string[] {
  const hidden = new Map<string, string>();
  for (const text of texts) {
    const redacted = redactSecrets(text).split("\n");
    for (const [index, line] of text.split("\n").entries())
      if (line !== redacted[index]) hidden.set(line, redacted[index] ?? "");
  }
  return texts.map((text) =>
    text
      .split("\n")
      .map((line) => hidden.get(line) ?? line)
      .join("\n"),
  );
}
