import { type Document, perDocument } from "../../document/document.ts";
import { replace } from "../../document/edit.ts";
import { type ContentLine, contentLines, paragraphsMatching } from "../../document/prose.ts";
import { rareCharactersOf } from "../../document/rare-characters.ts";
import { spanOfMatch } from "../../document/span.ts";
import { isFencedRow, type Row, splitRow, tablesOf } from "../../document/tables.ts";
import type { Node } from "../../document/tree.ts";
import type { Exception, FixEdit } from "../../engine/exceptions.ts";
import { substitute, toMarkup, toTable } from "../../engine/exceptions.ts";
import { repair } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { codePointName } from "../../engine/wording.ts";
import { asRows, pipedParagraphsOf } from "./failed-tables.ts";

/** For character classes. */
const PIPES = "｜│┃∣¦";
const DASHES = "‐‑‒–—―−─━－ー";

const FALSE_PIPE = new RegExp(`[${PIPES}]`, "g");
const ANY_PIPE = new RegExp(String.raw`(?<!\\)[|${PIPES}]`, "g");
const FALSE_DELIMITER_PART = new RegExp(`[-${DASHES}]*[${DASHES}][-${DASHES}]*|[：\\u00A0\\u3000]`, "g");
const DELIMITER_CELL = new RegExp(String.raw`^\s*[:：]?[-${DASHES}]+[:：]?\s*$`);
const CANDIDATE = new RegExp(`[${PIPES}]|\\|[ :：-]{0,8}[${DASHES}：\\u00A0\\u3000]|[${DASHES}] ?\\|`, "g");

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

interface LookalikeTable {
  readonly edits: readonly FixEdit[];
  readonly exceptions: readonly Exception[];
  /** Empty when the table itself was recognised. */
  readonly paragraphs: readonly Node[];
}

export const lookalikeTablesOf = perDocument((document): readonly LookalikeTable[] => {
  const hasFalsePipes = rareCharactersOf(document).search(FALSE_PIPE) !== -1 || document.text.includes("¦");
  const candidates =
    hasFalsePipes || pipedParagraphsOf(document).length > 0 ? paragraphsMatching(document, CANDIDATE) : [];
  const failed = candidates.map((paragraph) => {
    const edits = editsInParagraph(document, contentLines(document, paragraph));
    // The delimiter row's own hyphens and colons become markup with the look-alikes between them.
    const delimiter =
      edits.find(({ named }) => !named) ??
      edits.find(({ start }) => /^[^\p{L}\p{N}]*-[^\p{L}\p{N}]*$/u.test(document.lines.at(start).text));
    const exceptions = [asRows(paragraph), ...(delimiter ? [toMarkup(document.lines.at(delimiter.start))] : [])];
    return { edits, exceptions, paragraphs: [paragraph] };
  });
  const partial = (hasFalsePipes ? tablesOf(document) : []).flatMap(({ header, body }) =>
    body.flatMap((row) => {
      if (row.cells.length >= header.cells.length) return [];
      const isWholeOtherwise = splitRow(row, ANY_PIPE).cells.length === header.cells.length;
      return isWholeOtherwise ? [{ edits: pipeEdits(document, row), exceptions: [toTable(row)], paragraphs: [] }] : [];
    }),
  );
  return [...failed, ...partial].filter(({ edits }) => edits.length > 0);
});

function editsInParagraph(document: Document, lines: readonly ContentLine[]): FixEdit[] {
  const rows = lines.map((line) => splitRow(line, ANY_PIPE));
  const isDelimiter = (row: Row): boolean =>
    row.hasPipe && row.cells.length > 0 && row.cells.every(({ text }) => DELIMITER_CELL.test(text));
  const index = rows.findIndex(isDelimiter);
  const delimiter = rows[index];
  if (!delimiter) {
    // Box-drawing lines without a delimiter row are a drawing.
    const isTable =
      rows.length > 2 &&
      rows.every((row) => isFencedRow(row) && row.text.startsWith("｜") && row.cells.length === rows[0]?.cells.length);
    return isTable ? rows.flatMap((row) => pipeEdits(document, row)) : [];
  }
  if (!rows[index - 1]?.hasPipe) return [];
  const end = rows.findIndex((row, at) => at > index && !row.hasPipe);
  const width = delimiter.cells.length;
  const dashEdits = [...delimiter.text.matchAll(FALSE_DELIMITER_PART)].map((match) => {
    const plain = match[0] === "：" ? ":" : match[0].trim() === "" ? " " : "-".repeat(Math.max(3, match[0].length));
    return replace(spanOfMatch(match, delimiter.start), plain);
  });
  // A row that is whole with its plain pipes has the others as content.
  const needsPipes = (row: Row): boolean =>
    !splitRow(row).hasPipe || splitRow(row).cells.length < width || row.text.search(FALSE_PIPE) === 0;
  const tableRows = rows.slice(index - 1, end === -1 ? undefined : end);
  return [...tableRows.filter(needsPipes).flatMap((row) => pipeEdits(document, row)), ...dashEdits].sort(
    (a, b) => a.start - b.start,
  );
}

export function hasFalsePipe({ text }: Row): boolean {
  return text.search(FALSE_PIPE) !== -1;
}

function pipeEdits(document: Document, row: Row): FixEdit[] {
  return [...row.text.matchAll(FALSE_PIPE)]
    .map((match) => substitute(spanOfMatch(match, row.start), "|"))
    .filter(({ start }) => !document.isCode(start));
}
