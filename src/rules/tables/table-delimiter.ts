import { CODE_INDENT, prefixOf } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { type Edit, insert, replace } from "../../document/edit.ts";
import { contentLines } from "../../document/prose.ts";
import type { Span } from "../../document/span.ts";
import { span } from "../../document/span.ts";
import { isDelimiterCell, isDelimiterRow, isFencedRow, type Row, rowsIn, splitRow } from "../../document/tables.ts";
import { nextSibling, previousSibling } from "../../document/tree.ts";
import { toMarkup } from "../../engine/exceptions.ts";
import { guess, repair } from "../../engine/fix.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import { counted } from "../../engine/wording.ts";
import { isDrawing } from "../blocks/drawings.ts";
import { boundaryFaultsOf } from "./boundary-faults.ts";
import { asRows, intendedWidth, isAllRows, type PipeRun, pipeRunsOf, resemblesDelimiter } from "./failed-tables.ts";
import { lookalikeTablesOf } from "./table-lookalikes.ts";

export const tableDelimiter = defineRule({
  id: "table-delimiter",
  severity: "error",
  cause: "other",
  fixes: ["repair", "guess"],
  summary: "A delimiter row that is missing, malformed or of the wrong width",
  why: "Without a row of dashes exactly as wide as the header there is no table at all, only a paragraph of pipes.",
  advice: "Put a delimiter row under the header, with one `---` for each column.",
  origin: "a delimiter row that was left out, or not kept in step with the header",
  examples: [
    { bad: "| Tea | Minutes |\n|---|\n| green | 2 |\n", good: "| Tea | Minutes |\n|---|---|\n| green | 2 |\n" },
    { bad: "| Tea | Minutes |\n| green | 2 |\n", good: "| Tea | Minutes |\n| --- | --- |\n| green | 2 |\n" },
  ],
  check(context) {
    const { document } = context;
    const explained = new Set(
      [...boundaryFaultsOf(document), ...lookalikeTablesOf(document)].flatMap(({ paragraphs }) => paragraphs),
    );
    for (const run of pipeRunsOf(document)) {
      if (explained.has(run.paragraph)) continue;
      const index = run.rows.findIndex(resemblesDelimiter);
      if (index === -1) checkMissing(context, run);
      else if (index === 0) checkHeadless(context, run);
      else checkFaulty(context, run.rows.slice(index - 1), run.paragraph);
    }
    checkUnderlined(context);
  },
});

function delimiterRow(width: number): string {
  return `|${" --- |".repeat(width)}`;
}

function checkMissing({ document, target, report }: RuleContext, run: PipeRun): void {
  const [header, ...body] = run.rows;
  const width = intendedWidth(document, header);
  const matching = body.filter((row) => intendedWidth(document, row) === width);
  if (body.length === 0 || width < 2 || matching.length * 2 <= body.length || !isAllRows(document, run)) return;
  if (!/[\p{L}\p{N}]/u.test(header.text) || hasOtherBars(document, run)) return;
  const prefix = prefixOf(document, run.paragraph);
  const isTooDeep = header.column >= prefix.length + CODE_INDENT;
  const margin = isTooDeep ? prefix : document.text.slice(header.line.start, header.start).replace(/[^\s>]/g, " ");
  const edits = [
    insert(header.line.end, `\n${margin}${delimiterRow(header.cells.length)}`),
    ...(isTooDeep ? run.rows.map(({ line, start }) => replace(span(line.start, start), prefix)) : []),
  ];
  // Rows that follow a table may be the rest of it, cut off by something else.
  const isEvident = !run.opensParagraph
    ? /[:：][^\w:：]*$/.test(document.lines.get(header.line.number - 1).text)
    : previousSibling(run.paragraph)?.type !== "html";
  report({
    at: header,
    message: `No row of dashes follows this header, so ${target.label} shows the table as a paragraph of pipes`,
    fix: (isEvident ? repair : guess)("Add the delimiter row", [...edits, asRows(header, run.paragraph)]),
  });
}

/** Absolute values, as in `|a| + |b|`, the strings of a guitar, or the sides of a drawn box. */
function hasOtherBars(document: Document, { rows }: PipeRun): boolean {
  const joinsValues = ({ cells }: Row): boolean =>
    cells.length % 2 === 1 &&
    cells.every(({ text }, index) => (index % 2 === 0 ? text === text.trim() : /^\s*[-+–=<>≤≥≠·×*/]/.test(text)));
  const isDrawn = ({ text }: Row): boolean => /--\w|\w--|[=#]{3}/.test(text) && !/\p{L}{3}/u.test(text);
  const around = document.lines.range(rows[0].line.number - 1, rows[0].line.number + rows.length);
  return rows.every(joinsValues) || rows.every(isDrawn) || isDrawing(around.map(({ text }) => text));
}

function checkHeadless({ document, target, report }: RuleContext, run: PipeRun): void {
  const [delimiter, first] = run.rows;
  if (
    !first ||
    !isDelimiterRow(delimiter) ||
    !isAllRows(document, run) ||
    first.cells.length !== delimiter.cells.length
  )
    return;
  const header = `|${" |".repeat(delimiter.cells.length)}\n${prefixOf(document, run.paragraph)}`;
  report({
    at: delimiter,
    message: `No header stands above this delimiter row, so ${target.label} shows the table as a paragraph of pipes`,
    fix: guess("Add an empty header", [insert(delimiter.start, header), asRows(delimiter, run.paragraph)]),
  });
}

function checkFaulty(
  { document, target, report }: RuleContext,
  [header, delimiter, ...body]: readonly Row[],
  paragraph: Span,
): void {
  if (!header || !delimiter || resemblesDelimiter(header)) return;
  const width = intendedWidth(document, header);
  const isWellFormed = isDelimiterRow(delimiter);
  // A header that is only too wide by a pipe in code has its own rule.
  if (isWellFormed && delimiter.cells.length === width) return;
  if (!isWellFormed && body.length === 0 && !isFencedRow(header)) return;
  const outcome = `so ${target.label} shows the table as a paragraph of pipes`;
  const missing = delimiter.cells.length - width;
  if (
    isWellFormed &&
    missing > 0 &&
    body.length > 0 &&
    body.every((row) => row.cells.length === delimiter.cells.length)
  ) {
    const edit = insert(header.start, `${header.opensWithPipe ? "" : "| "}${"| ".repeat(missing)}`);
    const message = `The header has ${counted(width, "cell")} and the other rows have ${delimiter.cells.length}, ${outcome}`;
    report({
      at: header,
      message,
      fix: guess("Begin the header with an empty cell", [edit, asRows(header, paragraph)]),
    });
    return;
  }
  report({
    at: delimiter,
    message: isWellFormed
      ? `This delimiter row has ${counted(delimiter.cells.length, "cell")} and the header has ${width}, ${outcome}`
      : `Each cell of a delimiter row must be hyphens with a colon at either end at most, ${outcome}`,
    fix: repair(`Give the delimiter row ${counted(width, "cell")} of hyphens`, [
      rebuilt(delimiter, width),
      toMarkup(delimiter),
      asRows(header, paragraph),
    ]),
  });
}

/** Keeps the alignment and the spacing of the cells that are there. */
function rebuilt(delimiter: Row, width: number): Edit {
  const cells = splitRow(delimiter, /[|+]/g)
    .cells.slice(0, width)
    .map(({ text }) => {
      if (isDelimiterCell(text)) return text;
      const [left, right] = [/^\s*:/.test(text), /[^\s:]\s*:+\s*$/.test(text)];
      const padding = text.startsWith(" ") ? " " : "";
      return `${padding}${left ? ":" : ""}---${right ? ":" : ""}${padding}`;
    });
  const filler = cells.at(-1)?.startsWith(" ") ? " --- " : "---";
  while (cells.length < width) cells.push(filler);
  return replace(delimiter, `|${cells.join("|")}|`);
}

/** A header over a plain line of dashes is a setext heading. */
function checkUnderlined({ document, target, report }: RuleContext): void {
  for (const heading of document.nodes("heading")) {
    const below = nextSibling(heading);
    if (document.text[heading.start] === "#" || below?.type !== "paragraph") continue;
    const [header, underline] = rowsIn(document, heading).slice(-2);
    const first = firstRow(document, below);
    if (!header || !underline || header.cells.length < 2 || first?.cells.length !== header.cells.length) continue;
    if (first.line.number !== underline.line.number + 1) continue;
    report({
      at: underline,
      message: `This line has no pipes, so ${target.label} shows the table's header as a heading and its rows as a paragraph`,
      fix: repair("Make it a delimiter row", [
        replace(underline, delimiterRow(header.cells.length)),
        toMarkup(underline),
        asRows(header, below),
      ]),
      garbles: below,
    });
  }
}

function firstRow(document: Document, paragraph: PipeRun["paragraph"]): Row | undefined {
  const [line] = contentLines(document, paragraph);
  return line && splitRow(line);
}
