import { SourceText } from "../../document/source-text.ts";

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

/** No text if a replacement is a deletion, whose place is unknown, or is no longer there. */
export function undo(present: string, replacements: readonly Replacement[]): { text?: string; isCertain: boolean } {
  let [text, isCertain] = [present, true];
  for (const replacement of replacements.toReversed()) {
    const [before, after] = [replacement.before, replacement.after].map((part) => new SourceText(part).text) as [
      string,
      string,
    ];
    const parts = after === "" ? [] : text.split(after);
    if (parts.length < 2) return { isCertain: false };
    isCertain &&= parts.length === 2 || replacement.isEverywhere === true;
    text = parts.join(before);
  }
  return { text, isCertain };
}
