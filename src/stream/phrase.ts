import { type Document, perDocument } from "../document/document.ts";
import type { Span } from "../document/span.ts";
import { arrivingLine, lastBlock } from "./draft.ts";
import { pendingHeader } from "./steps/table.ts";

/** The running text to which the next chunk may add, without the white space behind it. */
export interface Phrase extends Span {
  /** What the parser left as text, although it could be markup. Escaped characters are not among them. */
  readonly marks: readonly Mark[];
}

export interface Mark extends Span {
  readonly text: string;
  /** The characters on either side; empty at the ends of the phrase. */
  readonly before: string;
  readonly after: string;
}

const MARK = /\\[()[\]]|(\\[^\n])|`+|\*+|_+|~+|\$+|!?\[|[\]<&\\]/g;

export const openPhrase = perDocument((draft): Phrase | undefined => {
  const start = phraseStart(draft);
  const end = draft.text.trimEnd().length;
  return start === undefined || start >= end ? undefined : { start, end, marks: marksWithin(draft, { start, end }) };
});

function phraseStart(draft: Document): number | undefined {
  const block = lastBlock(draft);
  const line = arrivingLine(draft);
  const isArriving = block.end > line.start;
  if (block.type === "heading") return block.start >= line.start ? block.children[0]?.start : undefined;
  if (block.type === "table") return isArriving && block.children.length > 1 ? lastCellStart(draft) : undefined;
  if (block.type !== "paragraph") return undefined;
  if (pendingHeader(draft)) return isArriving ? lastCellStart(draft) : undefined;
  const endsAbove = line.text === "" && draft.lines.numberAt(block.end - 1) === line.number - 1;
  return isArriving || endsAbove ? block.start : undefined;
}

function lastCellStart(draft: Document): number {
  const line = arrivingLine(draft);
  return line.start + ([...line.text.matchAll(/(?<!\\)\|/g)].at(-1)?.index ?? -1) + 1;
}

function marksWithin(draft: Document, phrase: Span): Mark[] {
  const source = draft.masked.slice(phrase.start, phrase.end);
  const marks: Mark[] = [];
  for (const { 0: run, 1: escaped, index } of source.matchAll(MARK)) {
    if (escaped) continue;
    let start = phrase.start + index;
    let end = start + run.length;
    if (/[*_~]/.test(run)) {
      // The parser may have used a part of the run.
      while (start < end && !draft.isProse(start)) start++;
      while (start < end && !draft.isProse(end - 1)) end--;
    }
    if (start === end || !draft.isProse(end - 1)) continue;
    const [before, after] = [source.charAt(index - 1), source.charAt(index + run.length)];
    marks.push({ start, end, text: draft.text.slice(start, end), before, after });
  }
  return marks;
}

/** The text with `ending` in the place of the phrase from `offset` on. The white space behind the phrase stays. */
export function endPhrase(draft: Document, phrase: Phrase, offset: number, ending: string): string {
  return draft.text.slice(0, offset) + ending + draft.text.slice(phrase.end);
}
