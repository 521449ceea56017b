import type { PhrasingContent, RootContent, TableRow } from "mdast";
import Papa from "papaparse";
import { SourceText } from "../document/source-text.ts";
import { firstIndexWhere } from "../document/span.ts";
import { OptionError } from "../engine/option-error.ts";
import { counted, quoted } from "../engine/wording.ts";
import type { Imported, Loss } from "./loss.ts";
import { HTML_BREAK, MAX_PADDED_CELLS, serialise } from "./markdown.ts";

export interface CsvOptions {
  /** The character between cells. By default a `sep=` line names it, or it is detected. */
  readonly delimiter?: string | undefined;
  /** False if the first row is data. The table then has an empty header. */
  readonly header?: boolean | undefined;
}

interface CsvRecord {
  readonly cells: readonly string[];
  /** Where it begins. A quoted cell may span lines. */
  readonly line: number;
  /** A cell opens with a quote that is only text: `"Tides" (live)` is paired, and `"Tides` unclosed. */
  readonly strayQuote?: "paired" | "unclosed" | undefined;
}

export function readCsv(raw: string, format: "csv" | "tsv", options: CsvOptions): Imported {
  const losses: Loss[] = [];
  const lose = ({ line }: CsvRecord, message: string): void => void losses.push({ line, message });
  const records = recordsOf(withoutFence(new SourceText(raw).text), format, options.delimiter);
  for (const record of records)
    if (record.strayQuote === "unclosed") lose(record, "A quote in this row is never closed, so it was read as text");

  const filled = records.filter((record) => !isEmpty(record));
  const titles = options.header === false ? [] : titlesAbove(filled);
  const rows = filled.slice(titles.length);
  const [first] = rows;
  if (!first) return { markdown: "", losses, inputLineOf: () => 1 };
  const lastLine = rows.at(-1)?.line ?? 0;
  for (const record of records)
    if (record.line > first.line && record.line < lastLine && isEmpty(record))
      lose(record, "The empty row was left out");
  for (const row of rows.filter((row) => widthOf(row) > first.cells.length)) {
    const cells = counted(widthOf(row), "cell");
    lose(row, `This row has ${cells} and the first has ${first.cells.length}, so the table was widened`);
  }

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

function recordsOf(text: string, format: "csv" | "tsv", chosen: string | undefined): CsvRecord[] {
  const named = chosen === "tab" || chosen === "\\t" ? "\t" : chosen;
  if (named !== undefined && !/^[^"\r\n\uFEFF]$/u.test(named))
    throw new OptionError(`the delimiter must be one character other than a quote, or "tab", not ${quoted(named)}.`);
  const [hint = "", hinted] = /^"?sep=([^"\n])"?[,;\t]*(?=\n|$)/i.exec(text) ?? [];
  const body = text.slice(hint.length);
  return parseRecords(body, named ?? hinted ?? (format === "tsv" ? "\t" : guessDelimiter(body)));
}

/** Line ends are all `\n`. Stops after `limit` records, if that is given. */
function parseRecords(text: string, delimiter: string, limit = 0): CsvRecord[] {
  const records: CsvRecord[] = [];
  const { regular, strays } = quoteStrayCells(text, delimiter);
  let line = 1;
  let passed = 0;
  Papa.parse<string[]>(regular, {
    delimiter,
    newline: "\n",
    preview: limit,
    step({ data: cells, meta }) {
      const own = strays.slice(
        passed,
        firstIndexWhere(strays, ({ offset }) => offset >= meta.cursor),
      );
      passed += own.length;
      records.push({ cells, line, strayQuote: (own.find(({ kind }) => kind === "unclosed") ?? own[0])?.kind });
      line += cells.join("").split("\n").length;
    },
  });
  return records;
}

interface Stray {
  /** In the text as it is after quoting. */
  readonly offset: number;
  readonly kind: CsvRecord["strayQuote"];
}

/**
 * To a spreadsheet, `"Tides" (live)` is a cell that ends at the next delimiter. Papa Parse looks on for a closing quote,
 * through every later row, so such a cell is first quoted as a whole.
 */
function quoteStrayCells(text: string, delimiter: string): { regular: string; strays: Stray[] } {
  const between = `\\u{${delimiter.codePointAt(0)?.toString(16)}}\\n`;
  const wellQuoted = `"[^"]*(?:""[^"]*)*"(?=[ \\t]*(?:[${between}]|$))`;
  const pairInLine = `"[^"\\n]*(?:""[^"\\n]*)*"(?!")`;
  const quotedCell = new RegExp(`(?<![^${between}])(?:(${wellQuoted})|(?:(${pairInLine})|")[^${between}]*)`, "gu");
  const strays: Stray[] = [];
  let added = 0;
  // The last line end lets Papa Parse step over spaces behind the last quote.
  const regular = `${text}\n`.replace(
    quotedCell,
    (cell, sound: string | undefined, pair: string | undefined, at: number) => {
      if (sound) return cell;
      const whole = `"${cell.replaceAll('"', '""')}"`;
      strays.push({ offset: at + added, kind: pair || cell.includes('"', 1) ? "paired" : "unclosed" });
      added += whole.length - cell.length;
      return whole;
    },
  );
  return { regular, strays };
}

const SAMPLE_RECORDS = 200;
/** The wrong delimiter makes stray quotes too, so such a record counts for less. */
const STRAY_WEIGHT = 0.25;

/**
 * The one that splits most records into the same number of cells. Papa Parse's own guess goes by the average count,
 * which decimal commas and a title above the header mislead.
 */
function guessDelimiter(text: string): string {
  const score = (delimiter: string): [agreeing: number, width: number] => {
    const counts = new Map<number, number>();
    for (const { cells, strayQuote } of parseRecords(text, delimiter, SAMPLE_RECORDS))
      counts.set(cells.length, (counts.get(cells.length) ?? 0) + (strayQuote ? STRAY_WEIGHT : 1));
    counts.delete(1);
    const [width = 0, agreeing = 0] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
    return [agreeing, width];
  };
  const scored = ["\t", ";", ",", "|"].map((delimiter) => ({ delimiter, score: score(delimiter) }));
  const [best] = scored.sort((a, b) => b.score[0] - a.score[0] || b.score[1] - a.score[1]);
  return best?.score[0] ? best.delimiter : ",";
}

/** A chatbot hands over CSV in a code block. Its lines stay, so that the others keep their numbers. */
function withoutFence(text: string): string {
  const opening = /^(\n*)```(?:[ct]sv|text)?\n/i.exec(text);
  const body = text.trimEnd();
  return opening && body.endsWith("\n```") ? `${opening[1]}\n${body.slice(opening[0].length, -3)}` : text;
}

function isEmpty({ cells }: CsvRecord): boolean {
  return cells.every((cell) => cell.trim() === "");
}

const MAX_TITLES = 5;

/** The rows of one cell, such as "Sales 2024", that stand above the header. */
function titlesAbove(records: readonly CsvRecord[]): CsvRecord[] {
  const count = records.findIndex((record) => widthOf(record) > 1);
  const [first] = records;
  const [last, header, next] = [records[count - 1], records[count], records[count + 1]];
  if (!first || !last || !header || !next || count > MAX_TITLES) return [];
  const hasNumber = header.cells.some((cell) => /^[\d\s.,%+-]*\d%?$/.test(cell));
  const isHeader = !hasNumber && widthOf(next) > 1 && widthOf(header) >= widthOf(next);
  const followsBlankLine = header.line > last.line + last.cells.join("").split("\n").length;
  return followsBlankLine || isHeader ? records.slice(0, count) : [];
}

/** Without the empty cells at its end, which spreadsheets save for any column that was ever formatted. */
function widthOf({ cells }: CsvRecord): number {
  return cells.findLastIndex((cell) => cell.trim() !== "") + 1;
}

function phrasing(cell: string): PhrasingContent[] {
  if (cell === "") return [];
  const lines = cell.trim().split(/[\n\v]/);
  return lines.flatMap((line): PhrasingContent[] => [HTML_BREAK, { type: "text", value: line.trim() }]).slice(1);
}

function tableRow({ cells }: CsvRecord, length: number): TableRow {
  return {
    type: "tableRow",
    children: Array.from({ length }, (_, column) => ({ type: "tableCell", children: phrasing(cells[column] ?? "") })),
  };
}
