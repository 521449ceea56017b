import { CODE_INDENT, prefixOf, quoteDepthOf, shiftLines } from "../../document/containers.ts";
import { isIndentedCode } from "../../document/fences.ts";
import { isBlank } from "../../document/lines.ts";
import { contentLines, firstLineOf, paragraphsMatching } from "../../document/prose.ts";
import { FENCE_START, LOOSE_LIST_MARKER } from "../../document/syntax.ts";
import { previousSibling } from "../../document/tree.ts";
import { isSentence, proseScore } from "../../document/unmarked/prose-or-code.ts";
import { guess, layout, reparsed } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import { defineRule } from "../../engine/rule.ts";
import { continuesDefinition } from "../fences/indented-code.ts";
import { isPreformatted, isVerbatim } from "./verbatim.ts";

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
  check(context) {
    checkParagraphs(context);
    checkProseAsCode(context);
  },
});

const MAX_INDENT = 2;
/** Without its indentation such a line would open a block. */
const OPENS_BLOCK = new RegExp(String.raw`^(?:${LOOSE_LIST_MARKER}\s|[#>|<]|${FENCE_START}|[-=_*\s]+$)`);

function checkParagraphs({ document, report }: RuleContext): void {
  for (const paragraph of paragraphsMatching(document, /^[ \t>]*(?: {3}|\t)[^ \t\n]/gm)) {
    const { parent } = paragraph;
    // Within JSX, indentation shows the nesting and makes no code.
    if (parent?.type === "mdxJsxFlowElement" || isPreformatted(document, paragraph)) continue;
    const prefix = prefixOf(document, paragraph);
    const isTask = parent?.type === "listItem" && typeof parent.checked === "boolean";
    for (const line of contentLines(document, paragraph)) {
      const excess = line.column - prefix.length;
      const hangsUnderTask = isTask && excess === "[ ] ".length;
      const followsMarker = !isBlank(document.text.slice(line.line.start, line.start));
      if (excess <= MAX_INDENT || hangsUnderTask || followsMarker) continue;
      if (OPENS_BLOCK.test(line.text) || isVerbatim(document, line.start - 1)) continue;
      report({
        at: line,
        message: `This line is indented by ${excess} spaces, which the page does not show`,
        fix: layout("Remove the indentation", shiftLines([line.line], -excess, quoteDepthOf(prefix))),
      });
    }
  }
}

function checkProseAsCode({ document, report }: RuleContext): void {
  for (const code of document.nodes("code")) {
    if (!isIndentedCode(document, code) || !readsAsProse(code.value)) continue;
    const above = previousSibling(code);
    const mayBelongAbove = continuesDefinition(document, code) || (above && document.hasDialect(above));
    const followsMarker = /[^\s>]/.test(document.text.slice(document.lines.at(code.start).start, code.start));
    if (mayBelongAbove || followsMarker) continue;
    const edits = shiftLines(document.lines.covering(code), -CODE_INDENT, quoteDepthOf(prefixOf(document, code)));
    report({
      at: firstLineOf(document, code),
      message: "Four spaces turn this text into code",
      fix: guess("Remove the indentation", [...edits, reparsed(code)], { stage: "fences" }),
    });
  }
}

/** Opens with a sentence, and no line has the signs of code. */
function readsAsProse(code: string): boolean {
  const lines = code.split("\n").filter((line) => line.trim() !== "");
  return isSentence(lines[0] ?? "") && lines.every((line) => proseScore(line, "") >= -0.5);
}
