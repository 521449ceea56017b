import type { Document } from "./document.ts";
import type { Span } from "./span.ts";
import type { Cell, Row, Table } from "./tables.ts";
import { displayWidth } from "./width.ts";

export function rowsOf({ header, body }: Table): Row[] {
  return [header, ...body];
}

/** Only a table whose rows all have the header's cells can be laid out in columns. */
export function isRegular(table: Table): boolean {
  return rowsOf(table).every((row) => row.hasPipe && row.cells.length === table.header.cells.length);
}

/** A cell without its padding. */
export function contentOf({ start, text }: Cell): Span {
  const from = text.search(/[^ \t]|$/);
  let to = text.length;
  while (to > from && " \t".includes(text.charAt(to - 1))) to--;
  return { start: start + from, end: start + to };
}

/** Whether the pipes of `rows` stand under those of the header. */
export function isAligned(document: Document, table: Table, rows: readonly Row[] = table.body): boolean {
  const { header } = table;
  const widths = (row: Row): string =>
    row.cells
      .slice(0, row.endsWithPipe ? undefined : -1)
      .map((cell) => displayWidth(document.slice(cell)))
      .join();
  const wanted = widths(header);
  return rows.every((row) => row.opensWithPipe === header.opensWithPipe && widths(row) === wanted);
}

/** Whether no cell is padded with a tab or with more than one space. */
export function isCompact(table: Table): boolean {
  const isPadded = ({ text }: Cell): boolean => /^(?:\t| [ \t])/.test(text) || /\t$|[ \t] $/.test(text.slice(-2));
  return !rowsOf(table).some(({ cells }) => cells.some(isPadded));
}
