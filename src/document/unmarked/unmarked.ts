import { type Document, perDocument } from "../document.ts";
import type { Edit } from "../edit.ts";
import { spanOfLines } from "../lines.ts";
import { mergeSpans, type Span, span, spanAt, spansWithin } from "../span.ts";
import { bareFormulasOf } from "./formulas.ts";
import { bareListingsOf } from "./listings.ts";
import { bareProgramsOf } from "./programs.ts";

/** Code and math that the parser reads as prose, for want of a fence or of delimiters that work. */
const unmarkedOf = perDocument((document): readonly Span[] => {
  return mergeSpans([
    ...bareProgramsOf(document).map(spanOfLines),
    ...bareListingsOf(document),
    ...bareFormulasOf(document),
  ]);
});

export function isUnmarked(document: Document, offset: number): boolean {
  return spanAt(unmarkedOf(document), offset) !== undefined;
}

/** Whether a fix reaches into such code or math. It may still move the whole, with the list item that holds it. */
export function editsUnmarked(document: Document, edits: readonly Edit[]): boolean {
  const firstEdit = edits[0]?.start ?? 0;
  return edits.some((edit) => {
    const isMargin = document.text[edit.start - 1] === "\n" && /^[ \t]*$/.test(document.slice(edit) + edit.text);
    const isBlankLineAbove = edit.start === edit.end && edit.text.endsWith("\n");
    const reached = span(edit.start, Math.max(edit.end, edit.start + 1));
    return spansWithin(unmarkedOf(document), reached).some(
      ({ start }) =>
        !(isMargin && firstEdit < document.lines.at(start).start) && !(isBlankLineAbove && edit.start === start),
    );
  });
}
