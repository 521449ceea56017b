import { defineRule } from "../../engine/rule.ts";
import { counted } from "../../engine/wording.ts";
import { checkFile } from "./instruction-file.ts";

export const codexSizeLimit = defineRule({
  id: "codex-size-limit",
  severity: "warning",
  cause: "other",
  fixes: [],
  summary: "Text past the point where Codex stops reading",
  why: "The AGENTS.md files from the root down to a folder share 32 KiB, or the `project_doc_max_bytes` of `.codex/config.toml`. Codex cuts the file that crosses it, and drops those below. The example has a limit of 20 bytes.",
  examples: [
    {
      path: "AGENTS.md",
      files: { ".codex/config.toml": "project_doc_max_bytes = 20\n" },
      bad: "Be sure always to run the tests.\n",
      good: "Run the tests.\n",
    },
  ],
  check: checkFile(({ lines }, { codexCuts }) =>
    codexCuts.map(({ offset, lostBytes, budget, spentAbove }) => {
      const at = { start: offset, end: lines.at(offset).end };
      const limit = `its limit of ${describeBudget(budget)}`;
      if (spentAbove === budget)
        return { at, message: `Codex drops this whole file, since the files above it use up ${limit}` };
      const share = spentAbove > 0 ? `, of which the files above use ${counted(spentAbove, "byte")}` : "";
      return { at, message: `Codex stops reading here, at ${limit}${share}, and loses ${counted(lostBytes, "byte")}` };
    }),
  ),
});

export function describeBudget(bytes: number): string {
  return bytes % 1024 === 0 ? `${bytes / 1024} KiB` : counted(bytes, "byte");
}
