import { blankLineAbove, CODE_INDENT, prefixOf } from "../../document/containers.ts";
import { type Document, perDocument } from "../../document/document.ts";
import { type Edit, insert, remove, replace, rewrite } from "../../document/edit.ts";
import { isBlank, marginOf } from "../../document/lines.ts";
import { contentLines } from "../../document/prose.ts";
import type { Span } from "../../document/span.ts";
import {
  isDelimiterCell,
  isDelimiterRow,
  isFencedRow,
  type Row,
  rowsIn,
  splitRow,
  type Table,
  tablesOf,
} from "../../document/tables.ts";
import { closest, type Node, nextSibling, previousSibling } from "../../document/tree.ts";
import { type Fix, repair } from "../fix.ts";
import {
  intendedWidth,
  MAKES_TABLE,
  type PipeRun,
  pipeRunsOf,
  REGROUPS_LINES,
  resemblesDelimiter,
} from "./failed-tables.ts";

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

const AS_PARAGRAPH = "shows the table as a paragraph of pipes";

export const boundaryFaultsOf = perDocument((document): readonly BoundaryFault[] => {
  const runs = pipeRunsOf(document);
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

function spacedRows(document: Document, runs: readonly PipeRun[]): BoundaryFault[] {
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
    const outcome = isTable
      ? "ends the table there and shows the remaining rows as text"
      : "shows each row as a paragraph of pipes";
    return [
      {
        at: first.rows[0],
        cause: "A blank line stands above this row",
        outcome,
        paragraphs,
        fix: repair("Remove the blank lines between the rows", edits, MAKES_TABLE),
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

/** A sound header and delimiter row, which only their place keeps from being a table. */
function swallowedTable(document: Document, { rows, paragraph }: PipeRun): BoundaryFault | undefined {
  const index = rows.findIndex(isDelimiterRow);
  const [header, delimiter] = [rows[index - 1], rows[index]];
  if (!header || header.cells.length !== delimiter?.cells.length) return undefined;
  const prefix = prefixOf(document, paragraph);
  const table = rows.slice(index - 1);
  const fault = { at: header, outcome: AS_PARAGRAPH, paragraphs: [paragraph] };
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
      fix: repair("Align the rows with the text above", realign(prefix), MAKES_TABLE),
    };
  }
  if (!container || delimiter.column >= prefix.length) return undefined;
  const outerPrefix = prefixOf(document, container);
  const cause = `The rows continue the ${container.type === "listItem" ? "list item" : "quote"} above`;
  if (header.start === paragraph.start || header.column > outerPrefix.length) {
    return { ...fault, cause, fix: repair("Indent the rows to the item's text", realign(prefix), MAKES_TABLE) };
  }
  return {
    ...fault,
    cause,
    fix: repair(
      "Add a blank line above the table",
      blankLineAbove(header.line, marginOf(header.line.text)),
      REGROUPS_LINES,
    ),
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
  const fix = repair(
    "Start the table on a line of its own",
    replace(gap, `\n${prefix.trimEnd()}\n${prefix}`),
    MAKES_TABLE,
  );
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
  const fix = repair("Open the row with a pipe", insert(header.start, "| "), MAKES_TABLE);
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
  const fix = repair(
    "Put each row on a line of its own",
    joints.map((joint) => replace(joint, `\n${prefixOf(document, paragraph)}`)),
    MAKES_TABLE,
  );
  return { at: row, cause: "All rows stand on one line", outcome: AS_PARAGRAPH, fix, paragraphs: [paragraph] };
}

/** Rows without an opening pipe whose first cell is "1." or "-". */
function rowsAsList(document: Document): BoundaryFault[] {
  return tablesOf(document).flatMap(({ node, header }) => {
    const list = nextSibling(node);
    if (list?.type !== "list" || document.lines.numberAt(list.start) !== document.lines.numberAt(node.end) + 1)
      return [];
    const lines = rowsIn(document, list);
    const end = lines.findIndex((row) => !row.hasPipe || row.cells.length !== header.cells.length);
    const rows = lines.slice(0, end === -1 ? undefined : end).filter((row) => /^(?:[-*+]|\d+[.)])\s/.test(row.text));
    const [first] = rows;
    if (!first) return [];
    const fix = repair(
      "Open the rows with a pipe",
      rows.map(({ start }) => insert(start, "| ")),
      REGROUPS_LINES,
    );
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
function delimiterAsList(document: Document, { rows, paragraph, endsParagraph }: PipeRun): BoundaryFault | undefined {
  const list = endsParagraph ? nextSibling(paragraph) : undefined;
  const [line] = list?.type === "list" ? contentLines(document, list) : [];
  const [header, delimiter] = [rows.at(-1), line && splitRow(line)];
  if (!header || delimiter?.line.number !== header.line.number + 1 || !isDelimiterRow(delimiter)) return undefined;
  const fix = repair("Open the row with a pipe", insert(delimiter.start, "| "), REGROUPS_LINES);
  return {
    at: delimiter,
    cause: "The delimiter row begins like a list item",
    outcome: "shows a list and no table",
    fix,
    paragraphs: [paragraph, ...(list?.children[0]?.children ?? [])],
  };
}

/** A cell whose bullets stand on lines of their own. */
function listInCell(document: Document, { node, header, body }: Table): BoundaryFault | undefined {
  const [last, list] = [body.at(-1), nextSibling(node)];
  if (!last?.opensWithPipe || last.endsWithPipe || !header.endsWithPipe || list?.type !== "list") return undefined;
  const lines = rowsIn(document, list);
  const rest = lines.slice(0, lines.findIndex(({ endsWithPipe }) => endsWithPipe) + 1);
  const [first] = rest;
  if (first?.line.number !== last.line.number + 1 || rest.some(({ text }) => text === "")) return undefined;
  const edits = rest.map((row, index) => rewrite({ start: (rest[index - 1] ?? last).end, end: row.start }, "<br>"));
  const fix = repair("Join the cell's lines with <br>", edits, { alters: [...REGROUPS_LINES.alters, "html"] });
  return {
    at: first,
    cause: "A cell goes on in this line",
    outcome: "ends the table and starts a list",
    fix,
    paragraphs: list.children.flatMap(({ children }) => children),
  };
}
