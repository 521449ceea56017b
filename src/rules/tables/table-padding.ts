import type { Document } from "../../document/document.ts";
import { type Edit, replace } from "../../document/edit.ts";
import { contentOf, isAligned, isCompact, isRegular, rowsOf } from "../../document/table-layout.ts";
import { type Row, type Table, tablesOf } from "../../document/tables.ts";
import { displayWidth } from "../../document/width.ts";
import { layout } from "../../engine/fix.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import { mostCommon, oneOf } from "../../engine/rule-options.ts";

const NARROWEST_COLUMN = "---".length;

/** `compact` allows one space at most around a cell's text, and `spaced` asks for exactly one and outer pipes. */
export const tableStyleOption = oneOf(
  "Cells padded so that the pipes line up, with one space at most, or with exactly one",
  ["padded", "compact", "spaced"],
  { default: "padded", observe: commonestStyle },
);

export const tablePadding = defineRule({
  id: "table-padding",
  aliases: ["MD060", "table-column-style", "table-trailing-spaces"],
  severity: "error",
  cause: "other",
  fixes: ["layout"],
  concerns: "style",
  summary: "Cells that are not padded as `table_style` says",
  why: "`padded` lines the pipes up by display width, which is easier to read as source. `compact` keeps one space at most, which is fewer tokens and smaller diffs. `spaced` asks for outer pipes, and warns of any spacing but one space.",
  options: { tableStyle: tableStyleOption },
  examples: [
    {
      style: { tableStyle: "compact" },
      bad: "| Tea   | Cups |\n| --- | --- |\n| green | 2    |\n",
      good: "| Tea | Cups |\n| --- | --- |\n| green | 2 |\n",
    },
  ],
  check({ document, options, report }) {
    for (const table of tablesOf(document)) {
      if (options.tableStyle === "spaced") {
        checkSpaced(document, table, report);
        continue;
      }
      const isPadded = options.tableStyle === "padded";
      if (isPadded ? !isRegular(table) || isAligned(document, table) : isCompact(table)) continue;
      const widths = isPadded ? columnWidths(document, table) : undefined;
      const edits = rowsOf(table).flatMap((row) => (row.hasPipe ? padded(document, table, row, widths) : []));
      report({
        at: table.header,
        message: isPadded ? "The pipes of this table do not line up" : "This table's cells are padded with spaces",
        fix: layout(
          isPadded ? "Pad the cells" : "Trim the cells",
          edits.filter((edit) => document.slice(edit) !== edit.text),
        ),
      });
    }
  },
});

function checkSpaced(document: Document, table: Table, report: RuleContext["report"]): void {
  const rows = rowsOf(table).filter((row) => row.hasPipe);
  const edits = rows
    .flatMap((row) => padded(document, table, row, []))
    .filter((edit) => document.slice(edit) !== edit.text);
  if (edits.length === 0) return;
  const open = rows.find((row) => !row.opensWithPipe || !row.endsWithPipe);
  report({
    at: open ?? table.header,
    severity: open ? "error" : "warning",
    message: open ? "This row lacks an outer pipe" : "This table's cells do not have one space on each side",
    fix: layout(open ? "Add the outer pipes" : "Leave one space", edits),
  });
}

function columnWidths(document: Document, table: Table): number[] {
  const widths = table.header.cells.map(() => NARROWEST_COLUMN);
  for (const { cells } of rowsOf(table)) {
    for (const [column, cell] of cells.entries())
      widths[column] = Math.max(widths[column] ?? 0, displayWidth(document.slice(contentOf(cell))));
  }
  return widths;
}

/** Edits only the spaces around each cell's content, and leaves at least one. With widths it adds outer pipes. */
function padded(document: Document, { node }: Table, row: Row, widths: readonly number[] | undefined): Edit[] {
  return row.cells.flatMap((cell, column) => {
    const content = contentOf(cell);
    const width = widths?.[column];
    const spare = width === undefined ? 0 : width - displayWidth(document.slice(content));
    const align = node.align?.[column];
    const leftSpare = align === "right" ? spare : align === "center" ? spare >> 1 : 0;
    const lacksOpening = column === 0 && !row.opensWithPipe;
    const lacksClosing = column === row.cells.length - 1 && !row.endsWithPipe;
    const left = lacksOpening && !widths ? "" : `${lacksOpening ? "|" : ""}${" ".repeat(1 + leftSpare)}`;
    const right = lacksClosing && !widths ? "" : `${" ".repeat(1 + spare - leftSpare)}${lacksClosing ? "|" : ""}`;
    if (content.start === content.end) return replace(cell, width === undefined ? " " : left + right);
    return [
      replace({ start: cell.start, end: content.start }, left),
      replace({ start: content.end, end: cell.end }, right),
    ];
  });
}

function commonestStyle(document: Document): "padded" | "compact" | undefined {
  const styles = tablesOf(document).flatMap((table): ("padded" | "compact")[] => {
    if (!isCompact(table)) return ["padded"];
    // Narrow cells can be both aligned and compact, which shows nothing.
    return isAligned(document, table) ? [] : ["compact"];
  });
  return mostCommon(styles);
}
