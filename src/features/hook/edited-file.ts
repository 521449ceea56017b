import { SourceText } from "../../document/source-text.ts";
import { unmatched } from "../../edit/change.ts";
import type { Elision } from "../../edit/elisions.ts";

/** One text put in place of another. */
export interface Replacement {
  readonly before: string;
  readonly after: string;
  readonly isEverywhere?: boolean;
}

/** What an agent tells of a file that it has just written. */
export interface EditedFile {
  /** Absolute. */
  readonly path: string;
  /** The whole text before. Empty for a new file. */
  readonly original?: string | undefined;
  /** In the order in which they were made. */
  readonly replacements?: readonly Replacement[] | undefined;
}

/**
 * The text before the replacements. There is none if one is a deletion, whose place is unknown, or is no longer there.
 * It is uncertain if what one wrote stands in several places.
 */
export function undo(present: string, replacements: readonly Replacement[]): { text?: string; isCertain: boolean } {
  let [text, isCertain] = [present, true];
  for (const replacement of replacements.toReversed()) {
    const [before, after] = [new SourceText(replacement.before).text, new SourceText(replacement.after).text];
    const parts = after === "" ? [] : text.split(after);
    if (parts.length < 2) return { isCertain: false };
    isCertain &&= parts.length === 2 || replacement.isEverywhere === true;
    text = parts.join(before);
  }
  return { text, isCertain };
}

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
  const lost = unmatched(earlier.match(MAY_ANCHOR) ?? [], (line) => line, text.match(MAY_ANCHOR) ?? []);
  return lost.length > 0 ? earlier : undefined;
}

export interface FileElision extends Elision {
  readonly path: string;
}
