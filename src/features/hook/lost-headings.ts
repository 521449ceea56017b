import { SourceText } from "../../document/source-text.ts";
import { type EditedFile, undo } from "./edited-file.ts";

/** A line with a hash or an id, or one that is underlined. Any line that makes an anchor is among them. */
const MAY_ANCHOR = /^(?:[ \t>*+-]*#.*|.*(?:\{:? ?#|\b(?:id|name)=).*|.+(?=\n[ >]*(?:=+|-+) *$))/gm;

/** The text before the edit, if it may have had an anchor that `saved` has not. It parses nothing, since every edit asks. */
export function textWithLostHeading({ original, replacements }: EditedFile, saved: string): string | undefined {
  const { text } = new SourceText(saved);
  // Where a deletion stood is unknown, but its headings make the same anchors at the end.
  const told =
    original ??
    (replacements &&
      (undo(text, replacements).text ?? [text, ...replacements.map(({ before }) => before)].join("\n\n")));
  if (!told) return undefined;
  const earlier = new SourceText(told).text;
  const kept = new Map<string, number>();
  for (const line of text.match(MAY_ANCHOR) ?? []) kept.set(line, (kept.get(line) ?? 0) + 1);
  for (const line of earlier.match(MAY_ANCHOR) ?? []) {
    const count = kept.get(line) ?? 0;
    if (count === 0) return earlier;
    kept.set(line, count - 1);
  }
  return undefined;
}
