// The proof of a repair or a guess lets it add markup and move white space, and no more.
// A fix names every other difference with one of these, at the place where it arises.

import type { Edit } from "../document/edit.ts";
import type { Span } from "../document/span.ts";

export interface FixEdit extends Edit {
  readonly named?: "substitution" | "respelling";
}

export interface Exception extends Span {
  readonly becomes: "markup" | "text" | "struck" | "address" | "table" | "reparsed" | "unnested";
}

/** These characters go, and `text` stands in their place. A repair may only make the substitutions that the proof knows. */
export function substitute({ start, end }: Span, text: string): FixEdit {
  return { start, end, text, named: "substitution" };
}

/** The same words in other markup, as `<b>` for `**`. The proof looks for each of them in what the fix writes. */
export function respell({ start, end }: Span, text: string): FixEdit {
  return { start, end, text, named: "respelling" };
}

/** Adds markup that is not Markdown's own: a tag, an attribute, a template's escape. */
export function insertTag(offset: number, text: string): FixEdit {
  return respell({ start: offset, end: offset }, text);
}

const becoming =
  (becomes: Exception["becomes"]) =>
  ({ start, end }: Span): Exception => ({ start, end, becomes });

/** These markers become markup, where they stand or as an edit rewrites them. The span holds nothing else. */
export const toMarkup = becoming("markup");

/** These characters are shown as they are written. */
export const toText = becoming("text");

export const toStruck = becoming("struck");

export const toAddress = becoming("address");

/** These lines are read as rows: their pipes and delimiter row as markup, and the rest cell by cell. */
export const toTable = becoming("table");

/** These characters pass into or out of code, math, HTML, front matter or a bare address, because its edge moves. */
export const reparsed = becoming("reparsed");

/** These characters leave a list item or quote. */
export const unnested = becoming("unnested");
