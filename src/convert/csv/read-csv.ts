import type { PhrasingContent, RootContent, TableRow } from "mdast";
import { SourceText } from "../../document/source-text.ts";
import { OptionError } from "../../engine/option-error.ts";
import { counted, quoted } from "../../engine/wording.ts";
import type { Imported } from "../imported.ts";
import type { Loss } from "../loss.ts";
import { HTML_BREAK, MAX_PADDED_CELLS, serialise } from "../markdown/serialise.ts";
import { type CsvRecord, guessDelimiter, isEmpty, parseRecords } from "./records.ts";

export interface CsvOptions {
  /** The character between cells. By default a `sep=` line names it, or it is detected. */
  readonly delimiter?: string | undefined;
  /** False if the first row is data. The table then has an empty header. */
  readonly header?: boolean | undefined;
}

export function readCsv(raw: string, format: "csv" | "tsv", options: CsvOptions): Imported {
  const losses: Loss[] = [];
  const lose = ({ line }: CsvRecord, message: string): void => void losses.push({ line, message });
  const records = recordsOf(withoutFence(new SourceText(raw).text), format, options.delimiter);
  for (const record of records.filter(({ strayQuote }) => strayQuote === "unclosed"))
    lose(record, "A quote in this row is never closed, so it was read as text");

  const filled = records.filter((record) => !isEmpty(record));
  const titles = options.header === false ? [] : titlesAbove(filled);
  const rows = filled.slice(titles.length);
  const [first] = rows;
  if (!first) return { markdown: "", losses, inputLineOf: () => 1 };
  const lastLine = rows.at(-1)?.line ?? 0;
  for (const record of records)
    if (record.line > first.line && record.line < lastLine && isEmpty(record))
      lose(record, "The empty row was left out");
  for (const row of rows.filter((row) => widthOf(row) > first.cells.length))
    lose(
      row,
      `This row has ${counted(widthOf(row), "cell")} and the first has ${first.cells.length}, so the table was widened`,
    );

  const width = rows.reduce((widest, row) => Math.max(widest, widthOf(row)), 0);
  const padded = Math.min(width, MAX_PADDED_CELLS);
  const tableRows = options.header === false ? [{ ...first, cells: [] }, ...rows] : rows;
  const children: RootContent[] = [
    ...titles.map(({ cells }): RootContent => ({ type: "paragraph", children: phrasing(cells[0] ?? "") })),
    {
      type: "table",
      children: tableRows.map((row, index) => tableRow(row, index === 0 ? width : Math.max(widthOf(row), padded))),
    },
  ];
  // A title takes a blank line with it, and the header its delimiter row.
  const origins = [...titles.flatMap((title) => [title, title]), first, ...tableRows];
  return {
    markdown: serialise({ type: "root", children }).markdown,
    losses,
    inputLineOf: (line) => origins[line - 1]?.line ?? lastLine,
  };
}

/** A chatbot hands over CSV in a code block. Its lines stay, so that the others keep their numbers. */
function withoutFence(text: string): string {
  const opening = /^(\n*)```(?:[ct]sv|text)?\n/i.exec(text);
  const body = text.trimEnd();
  return opening && body.endsWith("\n```") ? `${opening[1]}\n${body.slice(opening[0].length, -3)}` : text;
}

function recordsOf(text: string, format: "csv" | "tsv", chosen: string | undefined): CsvRecord[] {
  const named = chosen === "tab" || chosen === "\\t" ? "\t" : chosen;
  if (named !== undefined && !/^[^"\r\n\uFEFF]$/u.test(named))
    throw new OptionError(`the delimiter must be one character other than a quote, or "tab", not ${quoted(named)}.`);
  const [hint = "", hinted] = /^"?sep=([^"\n])"?[,;\t]*(?=\n|$)/i.exec(text) ?? [];
  const body = text.slice(hint.length);
  return parseRecords(body, named ?? hinted ?? (format === "tsv" ? "\t" : guessDelimiter(body)));
}

/** Without the empty cells at its end, which spreadsheets save for any column that was ever formatted. */
function widthOf({ cells }: CsvRecord): number {
  return cells.findLastIndex((cell) => cell.trim() !== "") + 1;
}

const MAX_TITLES = 5;

/** The rows of one cell above the first row that looks like a header. */
function titlesAbove(records: readonly CsvRecord[]): CsvRecord[] {
  const count = records.findIndex((record) => widthOf(record) > 1);
  const [first] = records;
  const [last, header, next] = [records[count - 1], records[count], records[count + 1]];
  if (!first || !last || !header || !next || count > MAX_TITLES) return [];
  const isHeader = widthOf(header) >= widthOf(next) && !header.cells.some((cell) => /^[\d\s.,%+-]*\d%?$/.test(cell));
  const isSetApart = header.line > last.line + last.cells.join("").split("\n").length;
  return isSetApart || (isHeader && widthOf(next) > 1) ? records.slice(0, count) : [];
}

function tableRow({ cells }: CsvRecord, length: number): TableRow {
  return {
    type: "tableRow",
    children: Array.from({ length }, (_, column) => ({ type: "tableCell", children: phrasing(cells[column] ?? "") })),
  };
}

function phrasing(cell: string): PhrasingContent[] {
  if (cell === "") return [];
  const lines = cell.trim().split(/[\n\v]/);
  return lines.flatMap((line): PhrasingContent[] => [HTML_BREAK, { type: "text", value: line.trim() }]).slice(1);
}
