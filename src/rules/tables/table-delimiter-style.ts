import type { AlignType } from "mdast";
import { replace } from "../../document/edit.ts";
import { isAligned, isRegular } from "../../document/table-layout.ts";
import { tablesOf } from "../../document/tables.ts";
import { displayWidth } from "../../document/width.ts";
import { layout, restyle } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { oneOf } from "../../engine/rule-options.ts";
import { withoutTrait } from "../restylings.ts";
import { tableStyleOption } from "./table-padding.ts";

const anyAlignment = withoutTrait("table", "align");

export const tableDelimiterStyle = defineRule({
  id: "table-delimiter-style",
  aliases: ["MD060", "table-column-style", "table-syntax", "simple-tables"],
  severity: "error",
  cause: "other",
  fixes: ["layout", "restyle"],
  concerns: "style",
  summary: "A delimiter row that does not match the table's style",
  why: "In a padded table its pipes line up with the others, and in any other each cell has three hyphens. With `table_delimiter: minimal` it is `|---|---|`, and alignment is dropped.",
  options: {
    tableStyle: tableStyleOption,
    tableDelimiter: oneOf(
      "A delimiter row that matches the table's style, or |---| with no alignment",
      ["matching", "minimal"],
      { default: "matching" },
    ),
  },
  examples: [
    {
      style: { tableStyle: "compact", tableDelimiter: "minimal" },
      bad: "| Tea | Cups |\n|:------|-----:|\n| green | 2 |\n",
      good: "| Tea | Cups |\n|---|---|\n| green | 2 |\n",
    },
  ],
  check({ document, options, report }) {
    for (const table of tablesOf(document)) {
      const { node, header, delimiter } = table;
      const alignOf = (column: number): AlignType | undefined => node.align?.[column];
      if (options.tableDelimiter === "minimal") {
        if (delimiter.cells.every(({ text }) => text.trim() === "---") && !delimiter.text.includes("  ")) continue;
        const edit = replace(delimiter, `|${"---|".repeat(header.cells.length)}`);
        const isAlignedColumn = delimiter.text.includes(":");
        report({
          at: delimiter,
          message: `${isAlignedColumn ? "Alignment colons" : "Long runs of hyphens"} spend tokens on looks`,
          fix: isAlignedColumn
            ? restyle("Write |---|, with no alignment", edit, anyAlignment)
            : layout("Write |---|", edit),
        });
      } else if (options.tableStyle !== "padded") {
        const row = `|${header.cells.map((_, column) => ` ${hyphens(3, alignOf(column), true)} |`).join("")}`;
        const isCompact = options.tableStyle === "compact";
        if (isCompact ? delimiter.cells.every(({ text }) => /^ ?:?-{1,3}:? ?$/.test(text)) : delimiter.text === row)
          continue;
        report({
          at: delimiter,
          message: isCompact
            ? "This delimiter row is padded, and the house style is compact"
            : "This delimiter row is not written as | --- |",
          fix: layout("Keep three hyphens a cell", replace(delimiter, row)),
        });
      } else if (
        header.opensWithPipe &&
        header.endsWithPipe &&
        isRegular(table) &&
        isAligned(document, table) &&
        !isAligned(document, table, [delimiter])
      ) {
        const widths = header.cells.map((cell) => displayWidth(document.slice(cell)));
        const cells = widths.map((width, column) =>
          width >= 5 ? ` ${hyphens(width - 2, alignOf(column))} ` : hyphens(width, alignOf(column)),
        );
        if (cells.some((cell, column) => cell.length !== widths[column])) continue;
        report({
          at: delimiter,
          message: "The pipes of this delimiter row do not line up",
          fix: layout("Pad it to the columns", replace(delimiter, `|${cells.join("|")}|`)),
        });
      }
    }
  },
});

/** `width` takes in the colons, unless they are `extra`. */
function hyphens(width: number, align: AlignType | undefined, extra = false): string {
  const [left, right] = [
    align === "left" || align === "center" ? ":" : "",
    align === "right" || align === "center" ? ":" : "",
  ];
  return left + "-".repeat(extra ? width : Math.max(1, width - left.length - right.length)) + right;
}
