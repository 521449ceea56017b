import type { Document } from "../../document/document.ts";
import { insert, replace } from "../../document/edit.ts";
import type { Line } from "../../document/lines.ts";
import { span } from "../../document/span.ts";
import type { Node, NodeOf } from "../../document/tree.ts";
import { type FixEdit, respell, substitute } from "../../engine/fix.ts";

export type Heading = NodeOf<"heading">;

export const MAX_DEPTH = 6;

/** The line of `=` or `-` that makes it a heading, if it has no hashes. */
export function underlineOf(document: Document, heading: Heading): Line | undefined {
  const last = document.lines.at(heading.end - 1);
  return last.start > heading.start ? last : undefined;
}

export function withDepth(document: Document, heading: Heading, depth: number): FixEdit[] {
  const underline = underlineOf(document, heading);
  if (!underline) return [replace({ start: heading.start, end: heading.start + heading.depth }, "#".repeat(depth))];
  if (depth === 2) return [replace(underline, underline.text.replaceAll("=", "-"))];
  return withHashes(document, heading, depth);
}

/** Rewrites an underlined heading as one line. */
export function withHashes(document: Document, heading: Heading, depth: number): FixEdit[] {
  const [, ...further] = document.lines.covering(heading);
  const underline = further.pop() as Line;
  return [
    insert(heading.start, `${"#".repeat(depth)} `),
    ...further.map(({ start, text }) => replace({ start: start - 1, end: start + text.search(/[^ \t>]/) }, " ")),
    respell({ start: underline.start - 1, end: underline.end }, ""),
  ];
}

/** Takes the markers and a closing colon off a bold title, and puts `ending` in place of all from there to `end`. */
export function unwrapTitle(document: Document, strong: Node, end: number, ending = ""): FixEdit[] {
  const inner = span(strong.start + 2, strong.end - 2);
  const textEnd = inner.start + document.slice(inner).replace(/ ?[:：]$/, "").length;
  return [respell(span(strong.start, inner.start), ""), substitute(span(textEnd, end), ending)];
}
