import type { Document } from "../../document/document.ts";
import { insert } from "../../document/edit.ts";
import { contentLines } from "../../document/prose.ts";
import { isDelimiterRow, rowsIn, splitRow, type Table, tablesOf } from "../../document/tables.ts";
import { nextSibling } from "../../document/tree.ts";
import { respell, unnested } from "../../engine/exceptions.ts";
import { repair } from "../../engine/fix.ts";
import { asRows, type BoundaryFault, type PipeRun } from "./failed-tables.ts";

/** Rows without an opening pipe whose first cell is "1." or "-". */
export function rowsAsList(document: Document): BoundaryFault[] {
  return tablesOf(document).flatMap(({ node, header }) => {
    const list = nextSibling(node);
    if (list?.type !== "list" || document.lines.numberAt(list.start) !== document.lines.numberAt(node.end) + 1)
      return [];
    const lines = rowsIn(document, list);
    const end = lines.findIndex((row) => !row.hasPipe || row.cells.length !== header.cells.length);
    const rows = lines.slice(0, end === -1 ? undefined : end).filter((row) => /^(?:[-*+]|\d+[.)])\s/.test(row.text));
    const [first] = rows;
    if (!first) return [];
    const fix = repair("Open the rows with a pipe", [
      ...rows.map(({ start }) => insert(start, "| ")),
      asRows(first, list),
      unnested(list),
    ]);
    return [
      {
        at: first,
        cause: "This row begins like a list item",
        outcome: "ends the table and starts a list",
        fix,
        paragraphs: list.children.flatMap(({ children }) => children),
      },
    ];
  });
}

/** "- | -" under a header. */
export function delimiterAsList(
  document: Document,
  { rows, paragraph, endsParagraph }: PipeRun,
): BoundaryFault | undefined {
  const list = endsParagraph ? nextSibling(paragraph) : undefined;
  const [line] = list?.type === "list" ? contentLines(document, list) : [];
  const [header, delimiter] = [rows.at(-1), line && splitRow(line)];
  if (!header || delimiter?.line.number !== header.line.number + 1 || !isDelimiterRow(delimiter)) return undefined;
  const fix = repair("Open the row with a pipe", [
    insert(delimiter.start, "| "),
    asRows(header, list),
    unnested(list ?? delimiter),
  ]);
  return {
    at: delimiter,
    cause: "The delimiter row begins like a list item",
    outcome: "shows a list and no table",
    fix,
    paragraphs: [paragraph, ...(list?.children[0]?.children ?? [])],
  };
}

/** A cell whose bullets stand on lines of their own. */
export function listInCell(document: Document, { node, header, body }: Table): BoundaryFault | undefined {
  const [last, list] = [body.at(-1), nextSibling(node)];
  if (!last?.opensWithPipe || last.endsWithPipe || !header.endsWithPipe || list?.type !== "list") return undefined;
  const lines = rowsIn(document, list);
  const rest = lines.slice(0, lines.findIndex(({ endsWithPipe }) => endsWithPipe) + 1);
  const [first] = rest;
  if (first?.line.number !== last.line.number + 1 || rest.some(({ text }) => text === "")) return undefined;
  const edits = rest.map((row, index) => respell({ start: (rest[index - 1] ?? last).end, end: row.start }, "<br>"));
  const fix = repair("Join the cell's lines with <br>", [...edits, asRows(last, list), unnested(list)]);
  return {
    at: first,
    cause: "A cell goes on in this line",
    outcome: "ends the table and starts a list",
    fix,
    paragraphs: list.children.flatMap(({ children }) => children),
  };
}
