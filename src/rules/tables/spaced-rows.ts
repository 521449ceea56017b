import type { Document } from "../../document/document.ts";
import { remove } from "../../document/edit.ts";
import { type Row, tablesOf } from "../../document/tables.ts";
import { type Node, nextSibling } from "../../document/tree.ts";
import { guess, repair } from "../../engine/fix.ts";
import { asRows, type BoundaryFault, intendedWidth, type PipeRun, resemblesDelimiter } from "./failed-tables.ts";

/** Rows with blank lines between them. */
export function spacedRows(document: Document, runs: readonly PipeRun[]): BoundaryFault[] {
  if (runs.length === 0) return [];
  const opening = new Map<Node | undefined, PipeRun>(
    runs.flatMap((run) => (run.opensParagraph ? [[run.paragraph, run]] : [])),
  );
  const heads = [
    ...tablesOf(document).map(({ node, header, delimiter, body }) => ({
      node: node as Node,
      rows: [header, delimiter, ...body],
    })),
    ...runs.flatMap(({ paragraph, rows, endsParagraph }) =>
      endsParagraph && rows.length === 1 ? [{ node: paragraph as Node, rows }] : [],
    ),
  ];
  const taken = new Set<Node>();
  return heads.flatMap(({ node, rows: [header, ...below] }) => {
    if (!header || taken.has(node)) return [];
    const isTable = node.type === "table";
    const parts: PipeRun[] = [];
    for (
      let part = opening.get(nextSibling(node));
      part;
      part = part.endsParagraph ? opening.get(nextSibling(part.paragraph)) : undefined
    ) {
      const expectsDelimiter = !isTable && parts.length === 0;
      const [first, second] = part.rows;
      const isNextHeader = second
        ? resemblesDelimiter(second)
        : resemblesDelimiter(opening.get(nextSibling(part.paragraph))?.rows[0] ?? header);
      const continues = isRowOf(document, first, header) && !resemblesDelimiter(first) && !isNextHeader;
      if (!(expectsDelimiter ? resemblesDelimiter(first) : continues)) break;
      parts.push(part);
    }
    const [first] = parts;
    if (!first) return [];
    let above = below.at(-1) ?? header;
    const edits = parts.map(({ rows }) => {
      const gap = remove(document.lines.whole(above.line.number + 1, rows[0].line.number - 1));
      above = rows.at(-1) ?? above;
      return gap;
    });
    const paragraphs = [node, ...parts.map(({ paragraph }) => paragraph)];
    for (const paragraph of paragraphs) taken.add(paragraph);
    // Rows of words under a finished table may be a second one that lacks its delimiter row.
    const mayBeSecondTable =
      below.length > 1 &&
      first.rows.length > 1 &&
      first.rows[0].cells.every(({ text }) => /^[\s*_]*\p{L}[\p{L}\s*_]*$/u.test(text));
    const outcome = isTable
      ? "ends the table there and shows the remaining rows as text"
      : "shows each row as a paragraph of pipes";
    return [
      {
        at: first.rows[0],
        cause: "A blank line stands above this row",
        outcome,
        paragraphs,
        fix: (mayBeSecondTable ? guess : repair)("Remove the blank lines between the rows", [
          ...edits,
          asRows(header, parts.at(-1)?.paragraph),
        ]),
      },
    ];
  });
}

function isRowOf(document: Document, row: Row, header: Row): boolean {
  const isAsWide = intendedWidth(document, row) === header.cells.length;
  if (!header.opensWithPipe) return isAsWide && header.cells.length > 2;
  return (
    row.opensWithPipe &&
    row.endsWithPipe &&
    (isAsWide || Math.abs(row.cells.length - header.cells.length) < header.cells.length / 2)
  );
}
