import { tablesOf } from "../../document/tables.ts";
import { defineRule } from "../../engine/rule.ts";

const MOST_COLUMNS = 6;
const BLOCK_CONTENT = /<(?:ul|ol|table|pre|p|div|blockquote|details|h[1-6])[\s>]|<br ?\/?> *(?:[-*•]|\d+\.) /gi;

export const complexTable = defineRule({
  id: "complex-table",
  aliases: ["simple-table-syntax", "simple-tables"],
  severity: "error",
  cause: "other",
  fixes: [],
  concerns: "style",
  summary: "A table of more than six columns, or with block content in a cell",
  why: "A model must count pipes to match a value with its header, and miscounts in wide or nested tables. Split the table, or use a list.",
  examples: [
    {
      bad: "| Step | Needs |\n|---|---|\n| pack | <ul><li>cups</li></ul> |\n",
      good: "| Step | Needs |\n|---|---|\n| pack | cups |\n",
    },
  ],
  check({ document, report }) {
    for (const { header, body } of tablesOf(document)) {
      if (header.cells.length > MOST_COLUMNS) {
        report({
          at: header,
          message: `This table has ${header.cells.length} columns; past ${MOST_COLUMNS}, a model loses track of them`,
        });
      }
      for (const cell of body.flatMap(({ cells }) => cells)) {
        const holdsBlock = [...cell.text.matchAll(BLOCK_CONTENT)].some(
          ({ index }) => !document.isCode(cell.start + index),
        );
        if (holdsBlock)
          report({
            at: cell,
            message: "This cell holds a list or another block, which is easier to read outside the table",
          });
      }
    }
  },
});
