import { replace } from "../../document/edit.ts";
import { span } from "../../document/span.ts";
import { previousSibling } from "../../document/tree.ts";
import { restyle } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { withText } from "../restylings.ts";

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
    for (const intro of document.nodes("table").map(previousSibling)) {
      if (intro?.type !== "paragraph") continue;
      const ending = /：[*_]{0,3}$/.exec(document.slice(intro).slice(-4))?.[0];
      if (!ending) continue;
      const colon = intro.end - ending.length;
      const at = span(colon, colon + 1);
      const fix = restyle("Use a plain colon", replace(at, ":"), anyColon);
      report({ at, message: "A fullwidth colon introduces this table", fix });
    }
  },
});

const anyColon = withText("paragraph", (text) => text.replaceAll("：", ":"));
