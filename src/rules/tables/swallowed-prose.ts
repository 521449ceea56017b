import type { Document } from "../../document/document.ts";
import { isDialectOnly } from "../../document/prose.ts";
import type { Row, Table } from "../../document/tables.ts";
import { intendedWidth } from "./failed-tables.ts";

/** The last rows of a table, if they are text that follows it without a blank line. */
export function swallowedProse(document: Document, { header, body }: Table): Row[] {
  if (header.cells.length < 2 && !header.opensWithPipe) return [];
  const isText = (row: Row): boolean =>
    !row.opensWithPipe &&
    !row.endsWithPipe &&
    (intendedWidth(document, row) === 1 || (header.opensWithPipe && !/ \| /.test(row.text))) &&
    !/[｜│]/.test(row.text);
  const tail = body.slice(body.findLastIndex((row) => !isText(row)) + 1);
  // Template tags and attribute lists belong where they stand.
  const first = tail.findIndex((row) => !isDialectOnly(row.text));
  return first === 0 ? tail : [];
}

/** A table's body without that text. */
export function intendedRows(document: Document, table: Table): Row[] {
  return table.body.slice(0, table.body.length - swallowedProse(document, table).length);
}
