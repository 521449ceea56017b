import { FILLER } from "../../document/dialect/mask.ts";
import type { Document } from "../../document/document.ts";
import type { Edit } from "../../document/edit.ts";
import type { Span } from "../../document/span.ts";
import type { Fix } from "../fix.ts";
import { changesTree } from "../fix.ts";

/** From a fix's first edit to its last. */
export function extentOf({ edits }: Fix): Span {
  return { start: edits[0]?.start ?? 0, end: edits.at(-1)?.end ?? 0 };
}

/** The part of the proof that needs no second parse. Returns the objection, if there is one. */
export function screen(fix: Fix, document: Document): string | undefined {
  const { edits } = fix;
  const isMalformed = edits.some(
    ({ start, end }, index) => start < (edits[index - 1]?.end ?? 0) || end < start || end > document.text.length,
  );
  if (isMalformed) return "its edits overlap";
  if (edits.every((edit) => document.slice(edit) === edit.text)) return "it changes nothing";
  // The trees that a layout fix or a restyle is proven by have such syntax as text, with its white space collapsed.

  return !changesTree(fix) && edits.some((edit) => cutsDialect(edit, document))
    ? "it would edit template or math syntax"
    : undefined;
}

function cutsDialect({ start, end }: Edit, document: Document): boolean {
  const reached = start === end ? { start: start - 1, end: end + 1 } : { start, end };
  const masked = document.masked.slice(reached.start, reached.end);
  return (start === end ? masked === FILLER + FILLER : masked.includes(FILLER)) && document.hasDialect(reached);
}
