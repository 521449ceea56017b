import { CODE_INDENT, prefixOf, quoteDepthOf, shiftLines } from "../../document/containers.ts";
import { isIndentedCode } from "../../document/fences.ts";
import { contentLines, firstLineOf, paragraphsMatching } from "../../document/prose.ts";
import { previousSibling } from "../../document/tree.ts";
import { isSentence, proseScore } from "../../document/unmarked/prose-or-code.ts";
import { reparsed } from "../../engine/exceptions.ts";
import { guess, layout } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { continuesDefinition } from "../fences/indented-code.ts";
import { isPreformatted, isVerbatim } from "./verbatim.ts";

const MOST_INDENT = 2;
/** Without its indentation such a line would open a block. */
const OPENS_BLOCK = /^(?:[-*+]\s|\d+[.)]\s|[#>|<]|```|~~~|[-=_*\s]+$)/;

export const textIndent = defineRule({
  id: "text-indent",
  aliases: ["space-indentation"],
  severity: "error",
  cause: "indentation",
  fixes: ["layout", "guess"],
  concerns: "style",
  summary: "Prose indented by more than two spaces",
  why: "Three spaces do nothing, and four after a blank line turn the text into code. Text within a list item counts from the item's own column.",
  examples: [
    { bad: "One line\n     and the next.\n", good: "One line\nand the next.\n" },
    { bad: "Note:\n\n    This text was never meant as code.\n", good: "Note:\n\nThis text was never meant as code.\n" },
  ],
  check({ document, report }) {
    // Within JSX, indentation shows the nesting and makes no code.
    for (const paragraph of paragraphsMatching(document, /^[ \t>]*(?: {3}|\t)[^ \t\n]/gm)) {
      if (paragraph.parent?.type === "mdxJsxFlowElement" || isPreformatted(document, paragraph)) continue;
      const prefix = prefixOf(document, paragraph);
      for (const line of contentLines(document, paragraph)) {
        const excess = line.column - prefix.length;
        const isAtMargin = /^[ \t>]*$/.test(document.text.slice(line.line.start, line.start));
        const followsCheckbox =
          paragraph.parent?.type === "listItem" &&
          typeof paragraph.parent.checked === "boolean" &&
          excess === CODE_INDENT;
        if (
          excess <= MOST_INDENT ||
          !isAtMargin ||
          followsCheckbox ||
          OPENS_BLOCK.test(line.text) ||
          isVerbatim(document, line.start - 1)
        )
          continue;
        report({
          at: line,
          message: `This line is indented by ${excess} spaces, which the page does not show`,
          fix: layout("Remove the indentation", shiftLines([line.line], -excess, quoteDepthOf(prefix))),
        });
      }
    }
    for (const code of document.nodes("code")) {
      if (!isIndentedCode(document, code)) continue;
      const lines = code.value.split("\n").filter((line) => line.trim() !== "");
      const above = previousSibling(code);
      const isProse = isSentence(lines[0] ?? "") && lines.every((line) => proseScore(line, "") >= -0.5);
      if (
        !isProse ||
        continuesDefinition(document, code) ||
        (above && document.hasDialect(above)) ||
        /\S/.test(document.text.slice(document.lines.at(code.start).start, code.start).replaceAll(">", ""))
      )
        continue;
      const edits = shiftLines(document.lines.covering(code), -CODE_INDENT, quoteDepthOf(prefixOf(document, code)));
      report({
        at: firstLineOf(document, code),
        message: "Four spaces turn this text into code",
        fix: guess("Remove the indentation", [...edits, reparsed(code)], { stage: "fences" }),
      });
    }
  },
});
