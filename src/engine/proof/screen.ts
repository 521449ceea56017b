import { FILLER } from "../../document/dialect/mask.ts";
import type { Document } from "../../document/document.ts";
import { type Edit, editedSlice } from "../../document/edit.ts";
import type { Span } from "../../document/span.ts";
import type { Fix } from "../../rules/fix.ts";

/** From a fix's first edit to its last. */
export function extentOf({ edits }: Fix): Span {
  return { start: edits[0]?.start ?? 0, end: edits.at(-1)?.end ?? 0 };
}

/** The part of the proof that needs no second parse. Returns the objection, if there is one. */
export function screen(fix: Fix, document: Document): string | undefined {
  const { edits, alters, kind } = fix;
  const isMalformed = edits.some(
    ({ start, end }, index) => start < (edits[index - 1]?.end ?? 0) || end < start || end > document.text.length,
  );
  if (isMalformed) return "its edits overlap";
  if (edits.every((edit) => document.slice(edit) === edit.text)) return "it changes nothing";
  if (!alters.includes("dialect") && edits.some((edit) => cutsDialect(edit, document)))
    return "it would edit template or math syntax";

  if (!alters.includes("front-matter") && edits.some(({ start }) => start < document.contentStart))
    return "it would edit the front matter";
  // Layout and restyle fixes answer to the whole tree instead, and may rewrite markup such as `<br>`.
  if (kind === "layout" || kind === "restyle") return undefined;
  if (!keepsLetters(fix, document)) return "it would change the words";
  return edits.some((edit) => changesCode(edit, fix, document)) ? "it would alter code" : undefined;
}

function cutsDialect({ start, end }: Edit, document: Document): boolean {
  const reached = start === end ? { start: start - 1, end: end + 1 } : { start, end };
  const masked = document.masked.slice(reached.start, reached.end);
  return (start === end ? masked === FILLER + FILLER : masked.includes(FILLER)) && document.hasDialect(reached);
}

function keepsLetters(fix: Fix, document: Document): boolean {
  const { edits } = fix;
  const letters = (applied: readonly Edit[]): string =>
    editedSlice(document.text, extentOf(fix), applied).replace(/[^\p{L}\p{N}]+/gu, "");
  return letters(edits) === letters(edits.filter(({ declared }) => declared));
}

/** Fences, backticks, escapes and margins say where code is. Everything else in it is the code itself. */
function changesCode(edit: Edit, { alters }: Fix, document: Document): boolean {
  if (edit.declared && (alters.includes("code-text") || alters.includes("code-blocks"))) return false;
  const isInCode = document
    .leavesWithin({ start: edit.start - 1, end: edit.end + 1 })
    .some(({ type, start, end }) => (type === "code" || type === "inlineCode") && start < edit.end && edit.start < end);
  const substance = (text: string): string => text.replace(/^[ \t>]+$|\n[ \t>]*|[\s`~\\]/g, "");
  return isInCode && substance(document.slice(edit)) !== substance(edit.text.replace(/^[ \t>]+(?=[`~\n])/, ""));
}
