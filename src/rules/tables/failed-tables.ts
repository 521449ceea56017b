import { type Document, perDocument } from "../../document/document.ts";
import { paragraphsMatching } from "../../document/prose.ts";
import type { Span } from "../../document/span.ts";
import { span } from "../../document/span.ts";
import { isFencedRow, type Row, rowsIn } from "../../document/tables.ts";
import type { Node, NodeOf } from "../../document/tree.ts";
import type { Exception } from "../../engine/exceptions.ts";
import { toTable } from "../../engine/exceptions.ts";
import type { Fix } from "../../engine/fix.ts";

/** Lines with pipes, one below the other, that the parser left in a paragraph. */
export interface PipeRun {
  readonly paragraph: NodeOf<"paragraph">;
  readonly rows: readonly [Row, ...Row[]];
  readonly opensParagraph: boolean;
  readonly endsParagraph: boolean;
}

/** A table, or part of one, that the parser read as something else because of what stands around its rows. */
export interface BoundaryFault {
  readonly at: Span;
  /** Completes "… so GitHub …". */
  readonly cause: string;
  readonly outcome: string;
  readonly fix: Fix;
  /** The paragraphs of pipes that it accounts for. */
  readonly paragraphs: readonly Node[];
}

export const pipedParagraphsOf = perDocument((document) =>
  document.masked.includes("|") ? paragraphsMatching(document, /\|/g) : [],
);

export const pipeRunsOf = perDocument((document): readonly PipeRun[] =>
  pipedParagraphsOf(document).flatMap((paragraph) => {
    const lines = rowsIn(document, paragraph);
    const runs: PipeRun[] = [];
    for (let from = 0; from < lines.length; from++) {
      let to = from;
      while (lines[to]?.hasPipe) to++;
      const [first, ...others] = lines.slice(from, to);
      if (first)
        runs.push({
          paragraph,
          rows: [first, ...others],
          opensParagraph: from === 0,
          endsParagraph: to === lines.length,
        });
      from = to;
    }
    return runs;
  }),
);

/** Meant as the row under a header, valid or not. */
export function resemblesDelimiter({ text, hasPipe }: Row): boolean {
  return hasPipe && /^[|:+=_~ \t.-]+$/.test(text) && /[-=_~]{2}|:-|-:|^\|(?: *[-:] *\|)+$/.test(text);
}

/** The pipes of a row that its author meant as content: those in code spans and math. */
export function protectedPipes(document: Document, row: Row): number[] {
  const pipes: number[] = [];
  const collect = (start: number, end: number): void => {
    for (const pipe of document.masked.slice(start, end).matchAll(/(?<!\\)\|/g)) pipes.push(start + pipe.index);
  };
  for (const code of row.text.matchAll(/\\.|(?<!`)(`+)(?!`)(.{1,500}?)(?<!`)\1(?!`)/g)) {
    // One stray backtick in each of two cells is no code span.
    const straddlesCells =
      /^\S* *\| .* \| *\S*$|^\s*\|\s+\S|\S\s+\|\s*$/.test(code[2] ?? "") && /^\s|\s$/.test(code[2] ?? "");
    if (code[1] && !straddlesCells) collect(row.start + code.index, row.start + code.index + code[0].length);
  }
  for (const pipe of row.text.matchAll(/(?<!\\)\|/g)) {
    const at = row.start + pipe.index;
    if (document.hasDialect({ start: at, end: at + 1 })) pipes.push(at);
  }
  return [...new Set(pipes)].sort((a, b) => a - b);
}

/** How many cells the author meant the row to have. */
export function intendedWidth(document: Document, row: Row): number {
  return row.cells.length - (/[`\u2E2E]/.test(row.text) ? protectedPipes(document, row).length : 0);
}

/** Every line of the run is a row beyond doubt, but for a last one that was cut off. */
export function isAllRows(document: Document, { rows }: PipeRun): boolean {
  return rows.every((row, index) => {
    const isCutOff = index > 1 && index === rows.length - 1 && row.opensWithPipe;
    return (isFencedRow(row) || isCutOff) && document.isProse(row.start);
  });
}

/** Names the lines from `first` to `last`, which are read as a table once the fix is made. */
export function asRows(first: Span, last = first): Exception {
  return toTable(span(first.start, last.end));
}
