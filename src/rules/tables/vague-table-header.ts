import { tablesOf } from "../../document/tables.ts";
import { defineRule } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";

export const vagueTableHeader = defineRule({
  id: "vague-table-header",
  severity: "warning",
  cause: "other",
  fixes: [],
  concerns: "style",
  summary: "An empty header, or a lone generic word",
  why: "It does not say what the column holds: the difference of what from what, and in which unit. An empty corner above the row labels is fine.",
  advice: "Say in each header what the column holds, with its unit or direction.",
  examples: [
    {
      bad: "| Run | Diff |\n| --- | ---- |\n| new | 12   |\n",
      good: "| Run | ms saved |\n| --- | -------- |\n| new | 12       |\n",
    },
  ],
  check({ document, report }) {
    for (const { header } of tablesOf(document)) {
      const names = header.cells.map(({ text }) => text.replace(/[*_]/g, "").trim());
      if (names.every((name) => name === "")) {
        report({ at: header, message: "This table's header is empty, so nothing says what its columns hold" });
        continue;
      }
      for (const [column, cell] of header.cells.entries()) {
        const name = names[column] ?? "";
        if (name === "" && column > 0)
          report({ at: cell, message: "This header is empty, so nothing says what its column holds" });
        else if (GENERIC.test(name))
          report({ at: cell, message: `${quoted(name)} does not say what this column holds` });
      }
    }
  },
});

const GENERIC =
  /^(?:diff|difference|delta|gap|Δ|misc|other|stuff|data|info|thing|(?:col|column|header) ?\d+|差距|差异|差異|差值|差分|其他|数据|차이)$/i;
