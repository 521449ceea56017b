import { blankLineAbove, prefixOf } from "../../document/containers.ts";
import { contentLines, isDialectOnly } from "../../document/prose.ts";
import { span } from "../../document/span.ts";
import { tablesOf } from "../../document/tables.ts";
import { previousSibling } from "../../document/tree.ts";
import { reparsed, toText } from "../../engine/exceptions.ts";
import { layout, repair } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { boundaryFaultsOf } from "./boundary-faults.ts";
import { swallowedProse } from "./swallowed-prose.ts";

export const tableBoundary = defineRule({
  id: "table-boundary",
  counterparts: { MD058: ["blanks-around-tables"] },
  severity: "error",
  cause: "block-boundary",
  fixes: ["repair", "guess", "layout"],
  summary: "A table that begins or ends in the wrong place",
  why: "A blank line ends a table, and nothing else does. So blank lines between rows break it up, prose directly below becomes a row, and a table directly below a list item becomes that item's text. A table directly below a paragraph works on GitHub but not on MkDocs, Jekyll or pandoc, which is a warning unless one of them is a target.",
  advice: "Leave a blank line above and below a table, and none between its rows.",
  examples: [
    {
      bad: "| Room | Colour |\n\n| --- | --- |\n\n| hall | cream |\n",
      good: "| Room | Colour |\n| --- | --- |\n| hall | cream |\n",
    },
    {
      bad: "| Room | Colour |\n| --- | --- |\n| hall | cream |\nGive each wall two coats.\n",
      good: "| Room | Colour |\n| --- | --- |\n| hall | cream |\n\nGive each wall two coats.\n",
    },
  ],
  check({ document, target, targets, report }) {
    if (!targets.having("table")) return;
    for (const { at, cause, outcome, fix } of boundaryFaultsOf(document)) {
      report({ at, fix, message: `${cause}, so ${target.label} ${outcome}` });
    }
    for (const table of tablesOf(document)) {
      const { node, header } = table;
      const [prose] = swallowedProse(document, table);
      const swallowing = targets.lacking("text-under-table");
      if (prose && swallowing) {
        report({
          at: prose,
          counterpart: "MD058",
          message: `No blank line ends the table, so ${swallowing.label} ${swallowing.features.has("pipe-line-table") ? "makes no table of it" : "shows this text as another row"}`,
          fix: repair("Add a blank line below the table", [
            blankLineAbove(prose.line, prefixOf(document, node)),
            toText(span(prose.start, node.end)),
            reparsed(span(prose.start, node.end)),
          ]),
        });
      }
      const above = previousSibling(node);
      const failing = targets.lacking("table-under-text");
      const lastLine =
        above?.type === "paragraph" && (failing || node.parent?.type === "root")
          ? contentLines(document, above).at(-1)
          : undefined;
      if (lastLine?.line.number === header.line.number - 1 && !isDialectOnly(lastLine.text)) {
        report({
          at: header,
          severity: failing ? "error" : "warning",
          counterpart: "MD058",
          message: `No blank line stands above this table, so ${failing ? `${failing.label} shows` : "MkDocs, Jekyll and pandoc show"} it as a paragraph of pipes`,
          fix: layout("Add a blank line above the table", blankLineAbove(header.line, prefixOf(document, node))),
        });
      }
    }
  },
});
