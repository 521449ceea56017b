import { replace } from "../../document/edit.ts";
import { previousSibling } from "../../document/tree.ts";
import { restyle } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { withText } from "../restylings.ts";

const anyColon = withText("paragraph", (text) => text.replaceAll("：", ":"));

export const tableIntroColon = defineRule({
  id: "table-intro-colon",
  severity: "warning",
  cause: "other",
  fixes: ["restyle"],
  concerns: "style",
  summary: "A fullwidth colon on the line that introduces a table",
  why: "Some house styles keep fullwidth punctuation away from table markup. Such characters within cells are left alone.",
  advice: "End the line above a table with an ASCII colon.",
  examples: [{ bad: "价格如下：\n\n| a | b |\n| - | - |\n", good: "价格如下:\n\n| a | b |\n| - | - |\n" }],
  check({ document, report }) {
    for (const table of document.nodes("table")) {
      const intro = previousSibling(table);
      const ending =
        intro?.type === "paragraph"
          ? /：[*_]*$/.exec(document.text.slice(Math.max(intro.start, intro.end - 4), intro.end))?.[0]
          : undefined;
      if (!intro || !ending) continue;
      const at = { start: intro.end - ending.length, end: intro.end - ending.length + 1 };
      report({
        at,
        message: "A fullwidth colon introduces this table",
        fix: restyle("Use a plain colon", replace(at, ":"), anyColon),
      });
    }
  },
});
