import { blankLineAbove, CODE_INDENT, prefixOf } from "../../document/containers.ts";
import { type Document, perDocument } from "../../document/document.ts";
import { type Edit, insert, replace } from "../../document/edit.ts";
import { isBlank, marginOf } from "../../document/lines.ts";
import { contentLines } from "../../document/prose.ts";
import { span } from "../../document/span.ts";
import { isDelimiterCell, isDelimiterRow, isFencedRow, type Row, splitRow, tablesOf } from "../../document/tables.ts";
import { closest, type Node, previousSibling } from "../../document/tree.ts";
import { unnested } from "../../engine/exceptions.ts";
import { repair } from "../../engine/fix.ts";
import { asRows, type BoundaryFault, type PipeRun, pipeRunsOf } from "./failed-tables.ts";
import { delimiterAsList, listInCell, rowsAsList } from "./rows-as-lists.ts";
import { spacedRows } from "./spaced-rows.ts";

const AS_PARAGRAPH = "shows the table as a paragraph of pipes";

export const boundaryFaultsOf = perDocument((document): readonly BoundaryFault[] => {
  const runs = pipeRunsOf(document);
  if (runs.length === 0 && document.nodes("table").length === 0) return [];
  return [
    ...spacedRows(document, runs),
    ...runs.flatMap(
      (run) => swallowedTable(document, run) ?? gluedHeader(document, run) ?? headerAsHeading(document, run) ?? [],
    ),
    ...runs.flatMap(({ rows, paragraph }) => rows.flatMap((row) => tableOnOneLine(document, row, paragraph) ?? [])),
    ...rowsAsList(document),
    ...runs.flatMap((run) => delimiterAsList(document, run) ?? []),
    ...tablesOf(document).flatMap((table) => listInCell(document, table) ?? []),
  ];
});

/** A sound header and delimiter row, which only their place keeps from being a table. */
function swallowedTable(document: Document, { rows, paragraph }: PipeRun): BoundaryFault | undefined {
  const index = rows.findIndex(isDelimiterRow);
  const [header, delimiter] = [rows[index - 1], rows[index]];
  if (!header || header.cells.length !== delimiter?.cells.length) return undefined;
  const prefix = prefixOf(document, paragraph);
  const table = rows.slice(index - 1);
  const fault = { at: header, outcome: AS_PARAGRAPH, paragraphs: [paragraph] };
  const asTable = asRows(header, paragraph);
  const container = closest(paragraph, "listItem", "blockquote");
  const realign = (margin: string): Edit[] =>
    table.flatMap(({ line, start }) =>
      start > paragraph.start && marginOf(line.text) !== margin
        ? [replace({ start: line.start, end: start }, margin)]
        : [],
    );

  if (delimiter.column >= prefix.length + CODE_INDENT || header.column >= prefix.length + CODE_INDENT) {
    return {
      ...fault,
      cause: "The rows are indented too far",
      fix: repair("Align the rows with the text above", [...realign(prefix), asTable]),
    };
  }
  if (!container || delimiter.column >= prefix.length) return undefined;
  const outerPrefix = prefixOf(document, container);
  const cause = `The rows continue the ${container.type === "listItem" ? "list item" : "quote"} above`;
  if (header.start === paragraph.start || header.column > outerPrefix.length) {
    return { ...fault, cause, fix: repair("Indent the rows to the item's text", [...realign(prefix), asTable]) };
  }
  return {
    ...fault,
    cause,
    fix: repair("Add a blank line above the table", [
      blankLineAbove(header.line, marginOf(header.line.text)),
      asTable,
      unnested(span(header.start, paragraph.end)),
    ]),
  };
}

/** "Prices: | Item | Cost |" over a delimiter row of two cells. */
function gluedHeader(document: Document, { rows, paragraph }: PipeRun): BoundaryFault | undefined {
  const index = rows.findIndex(isDelimiterRow);
  const delimiter = rows[index];
  const header = rows[index - 1] ?? (index === 0 ? headingAbove(document, paragraph) : undefined);
  const lead = header?.cells[0];
  if (!delimiter?.opensWithPipe || !header || !lead || header.opensWithPipe || !header.endsWithPipe) return undefined;
  if (
    header.cells.length !== delimiter.cells.length + 1 ||
    (rows[index + 1]?.cells.length ?? 0) > delimiter.cells.length
  )
    return undefined;
  const prefix = prefixOf(document, paragraph);
  const gap = { start: lead.start + lead.text.trimEnd().length, end: lead.end };
  const fix = repair("Start the table on a line of its own", [
    replace(gap, `\n${prefix.trimEnd()}\n${prefix}`),
    asRows(span(lead.end, paragraph.end)),
  ]);
  return {
    at: { start: lead.end, end: header.end },
    cause: "The header follows text on its line",
    outcome: AS_PARAGRAPH,
    fix,
    paragraphs: [paragraph],
  };
}

function headingAbove(document: Document, paragraph: Node): Row | undefined {
  const heading = previousSibling(paragraph);
  const [line] = heading?.type === "heading" ? contentLines(document, heading) : [];
  return line?.line.number === document.lines.numberAt(paragraph.start) - 1 ? splitRow(line) : undefined;
}

/** "# | Name" over a delimiter row. */
function headerAsHeading(
  document: Document,
  { rows: [delimiter], paragraph, opensParagraph }: PipeRun,
): BoundaryFault | undefined {
  const header = opensParagraph && isDelimiterRow(delimiter) ? headingAbove(document, paragraph) : undefined;
  if (header?.cells.length !== delimiter.cells.length || !/^# +\|/.test(header.text)) return undefined;
  const fix = repair("Open the row with a pipe", [insert(header.start, "| "), asRows(header, paragraph)]);
  return {
    at: header,
    cause: 'The header begins with "#"',
    outcome: "shows it as a heading and the rows as a paragraph",
    fix,
    paragraphs: [paragraph],
  };
}

/** A table whose line breaks were lost: "| a | b | |---|---| | 1 | 2 |". */
function tableOnOneLine(document: Document, row: Row, paragraph: Node): BoundaryFault | undefined {
  const first = row.cells.findIndex(({ text }) => /^\s*:?-{2,}:?\s*$/.test(text));
  const width = row.cells.slice(first).findIndex(({ text }) => !isDelimiterCell(text));
  if (first === -1 || width < 2 || first !== width + 1 || !isFencedRow(row) || (row.cells.length + 1) % first !== 0)
    return undefined;
  const joints = row.cells.filter((_, index) => index % first === width);
  if (!joints.every(({ text }) => isBlank(text))) return undefined;
  const fix = repair("Put each row on a line of its own", [
    ...joints.map((joint) => replace(joint, `\n${prefixOf(document, paragraph)}`)),

    asRows(row, paragraph),
  ]);
  return { at: row, cause: "All rows stand on one line", outcome: AS_PARAGRAPH, fix, paragraphs: [paragraph] };
}
