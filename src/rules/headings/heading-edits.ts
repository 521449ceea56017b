import type { Document } from "../../document/document.ts";
import { insert, replace } from "../../document/edit.ts";
import type { Line } from "../../document/lines.ts";
import type { NodeOf } from "../../document/tree.ts";
import type { FixEdit } from "../../engine/exceptions.ts";
import { respell } from "../../engine/exceptions.ts";

export type Heading = NodeOf<"heading">;

export const DEEPEST = 6;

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
