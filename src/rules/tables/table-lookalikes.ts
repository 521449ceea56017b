import { type Document, perDocument } from "../../document/document.ts";
import { replace } from "../../document/edit.ts";
import { contentLines, paragraphsMatching, rareCharactersOf } from "../../document/prose.ts";
import { matchesOf, spanOfMatch } from "../../document/span.ts";
import { isPipedRow, type Row, splitRow, type Table, tablesOf } from "../../document/tables.ts";
import type { Node } from "../../document/tree.ts";
import { type Exception, type FixEdit, repair, substitute, toMarkup, toTable } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { codePointName } from "../../engine/wording.ts";
import { asRows, pipedParagraphsOf } from "./intended-rows.ts";

export const tableLookalikes = defineRule({
  id: "table-lookalikes",
  severity: "error",
  cause: "other",
  fixes: ["repair"],
  summary: "Fullwidth pipes or Unicode dashes as table markup",
  why: "Only `|`, `-` and `:` make a table. Input methods and smart punctuation put look-alikes in their place.",
  advice: "Build tables from the ASCII `|` and `-`.",
  origin: "a table drawn with look-alikes of the pipe and the hyphen",
  examples: [
    { bad: "| Day | Open |\n|—|—|\n| Monday | no |\n", good: "| Day | Open |\n|---|---|\n| Monday | no |\n" },
    { bad: "｜名称｜数量｜\n｜---｜---｜\n｜茶｜2｜\n", good: "|名称|数量|\n|---|---|\n|茶|2|\n" },
  ],
  check({ document, target, report }) {
    for (const { edits, paragraphs, exceptions } of lookalikeTablesOf(document)) {
      const [first] = edits;
      if (!first) continue;
      const character = /[^-]/.exec(document.slice(first))?.[0] ?? "";
      const outcome = paragraphs.length > 0 ? "shows the table as a paragraph" : "does not split the row there";
      report({
        at: first,
        message: `"${character}" (${codePointName(character)}) only looks like table markup, so ${target.label} ${outcome}`,
        fix: repair("Use plain pipes and hyphens", [...edits, ...exceptions]),
      });
    }
  },
});

/** For character classes. */
const PIPES = "｜│┃∣¦";

const DASHES = "‐‑‒–—―−─━－ー";

const FALSE_PIPE = new RegExp(`[${PIPES}]`, "g");

const ANY_PIPE = new RegExp(String.raw`(?<!\\)[|${PIPES}]`, "g");

const FALSE_DELIMITER_PART = new RegExp(`[-${DASHES}]*[${DASHES}][-${DASHES}]*|[：\\u00A0\\u3000]`, "g");

const DELIMITER_CELL = new RegExp(String.raw`^\s*[:：]?[-${DASHES}]+[:：]?\s*$`);

/** A false pipe, or a false part of a delimiter row beside a plain pipe. */
const CANDIDATE = new RegExp(`[${PIPES}]|\\|[ :：-]{0,8}[${DASHES}：\\u00A0\\u3000]|[${DASHES}] ?\\|`, "g");

interface LookalikeTable {
  readonly edits: readonly FixEdit[];
  readonly exceptions: readonly Exception[];
  /** Empty when the table itself was recognised. */
  readonly paragraphs: readonly Node[];
}

export const lookalikeTablesOf = perDocument((document): readonly LookalikeTable[] => {
  const hasFalsePipes = rareCharactersOf(document).search(FALSE_PIPE) !== -1 || document.text.includes("¦");
  if (!hasFalsePipes && pipedParagraphsOf(document).length === 0) return [];
  return [
    ...paragraphsMatching(document, CANDIDATE).map((paragraph) => failedTable(document, paragraph)),
    ...(hasFalsePipes ? tablesOf(document).flatMap((table) => shortRows(document, table)) : []),
  ].filter(({ edits }) => edits.length > 0);
});

function failedTable(document: Document, paragraph: Node): LookalikeTable {
  const rows = contentLines(document, paragraph).map((line) => splitRow(line, ANY_PIPE));
  const edits = editsOfRows(document, rows);
  // The delimiter row's own hyphens and colons become markup with the look-alikes between them.
  const dashEdit = edits.find(({ named }) => !named);
  const isOnLineOfHyphens = ({ start }: FixEdit): boolean =>
    /^[^\p{L}\p{N}]*-[^\p{L}\p{N}]*$/u.test(document.lines.at(start).text);
  const inDelimiter = dashEdit ?? edits.find(isOnLineOfHyphens);
  const exceptions = [asRows(paragraph), ...(inDelimiter ? [toMarkup(document.lines.at(inDelimiter.start))] : [])];
  return { edits, exceptions, paragraphs: [paragraph] };
}

function editsOfRows(document: Document, rows: readonly Row[]): FixEdit[] {
  const index = rows.findIndex(
    ({ hasPipe, cells }) => hasPipe && cells.length > 0 && cells.every(({ text }) => DELIMITER_CELL.test(text)),
  );
  const delimiter = rows[index];
  if (!delimiter) return areFullwidthRows(rows) ? rows.flatMap((row) => pipeEdits(document, row)) : [];
  if (!rows[index - 1]?.hasPipe) return [];
  const end = rows.findIndex((row, at) => at > index && !row.hasPipe);
  // A row that is whole with its plain pipes has the others as content.
  const needsPipes = (row: Row): boolean => {
    const { hasPipe, cells } = splitRow(row);
    return !hasPipe || cells.length < delimiter.cells.length || row.text.search(FALSE_PIPE) === 0;
  };
  const faultyRows = rows.slice(index - 1, end === -1 ? undefined : end).filter(needsPipes);
  const edits = [...faultyRows.flatMap((row) => pipeEdits(document, row)), ...dashEdits(delimiter)];
  return edits.sort((a, b) => a.start - b.start);
}

/** Without a delimiter row, only `｜` makes a table. Lines of `│` are a drawing. */
function areFullwidthRows(rows: readonly Row[]): boolean {
  const width = rows[0]?.cells.length;
  return rows.length > 2 && rows.every((row) => isPipedRow(row) && row.text[0] === "｜" && row.cells.length === width);
}

function pipeEdits(document: Document, row: Row): FixEdit[] {
  return matchesOf(row.text, FALSE_PIPE)
    .map((match) => substitute(spanOfMatch(match, row.start), "|"))
    .filter(({ start }) => !document.isCode(start));
}

function dashEdits(delimiter: Row): FixEdit[] {
  const plain = (part: string): string => {
    if (part === "：") return ":";
    return part.trim() === "" ? " " : "-".repeat(Math.max(3, part.length));
  };
  const parts = matchesOf(delimiter.text, FALSE_DELIMITER_PART);
  return parts.map((part) => replace(spanOfMatch(part, delimiter.start), plain(part[0])));
}

/** The rows of a sound table that lack cells only because of a false pipe. */
function shortRows(document: Document, { header, body }: Table): LookalikeTable[] {
  const width = header.cells.length;
  return body
    .filter((row) => row.cells.length < width && splitRow(row, ANY_PIPE).cells.length === width)
    .map((row) => ({ edits: pipeEdits(document, row), exceptions: [toTable(row)], paragraphs: [] }));
}

export function hasFalsePipe({ text }: Row): boolean {
  return text.search(FALSE_PIPE) !== -1;
}
