import { blankLineAbove, prefixOf } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { type Edit, insert, replace } from "../../document/edit.ts";
import type { Line } from "../../document/lines.ts";
import { contentLines, firstLineOf, paragraphsMatching } from "../../document/prose.ts";
import type { Span } from "../../document/span.ts";
import { span } from "../../document/span.ts";
import type { Node } from "../../document/tree.ts";
import { closest } from "../../document/tree.ts";
import { toMarkup, unnested } from "../../engine/exceptions.ts";
import { guess, layout } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { underlineOf } from "../headings/heading-edits.ts";
import { isProseAboveSeparator } from "../headings/heading-style.ts";
import { markersBelow } from "../lists/item-edits.ts";
import { isDrawing } from "./drawings.ts";

const SEPARATOR = "---";
const DRAWN = /^(?:[─━═—―]{10,}|[⸻⸺]+)\s*$/;
const NOT_A_SENTENCE = /^[^\p{L}]*\d(?![.)] )|\S {2,}\S|[│|=]|^[^\p{L}]*$|^\S{1,3}$/u;

export const separatorStyle = defineRule({
  id: "separator-style",
  counterparts: { MD035: ["hr-style"] },
  severity: "error",
  cause: "block-boundary",
  fixes: ["layout", "guess"],
  concerns: "style",
  summary: "A separator that is not `---` between blank lines",
  why: "Directly under a sentence, `---` makes that sentence a heading. Parting the two is a guess, and so is replacing a line drawn with `─` or `⸻`.",
  examples: [
    { bad: "# Tea\n\nBoil.\n***\nPour.\n", good: "# Tea\n\nBoil.\n\n---\n\nPour.\n" },
    { bad: "# Tea\n\nBoil it.\n---\n\nPour.\n", good: "# Tea\n\nBoil it.\n\n---\n\nPour.\n" },
  ],
  check({ document, target, report }) {
    for (const rule of document.nodes("thematicBreak")) {
      const at = firstLineOf(document, rule);
      // "- ---" would be one separator and no item.
      if (rule.parent?.type === "listItem" && rule.index === 0) continue;
      const edits = asSeparator(document, rule, at);
      if (edits.length === 0) continue;
      const message =
        document.slice(at).trim() === SEPARATOR
          ? "This separator does not stand between blank lines"
          : `This separator is not written as ${SEPARATOR}`;
      report({ at, counterpart: "MD035", message, fix: layout(`Write ${SEPARATOR} between blank lines`, edits) });
    }
    for (const heading of document.nodes("heading")) {
      if (!isProseAboveSeparator(document, heading)) continue;
      const line = underlineOf(document, heading) as Line;
      report({
        at: line,
        message: `This separator stands directly under a sentence, so ${target.label} makes that a heading`,
        fix: guess("Add a blank line above it", blankLineAbove(line, prefixOf(document, heading))),
      });
    }
    for (const paragraph of paragraphsMatching(document, /[─━═—―]{10}|[⸻⸺]/g)) {
      const lines = contentLines(document, paragraph);
      if (isDrawing(lines.map(({ text }) => text))) continue;
      for (const [index, line] of lines.entries()) {
        const [above, below] = [lines[index - 1]?.text, lines[index + 1]?.text];
        if (!DRAWN.test(line.text) || (paragraph.parent?.type === "listItem" && index === 0)) continue;
        // It may be the line of a sum, a fraction or a table.
        if (above && below && [above, below].every((text) => NOT_A_SENTENCE.test(text.slice(0, 200)))) continue;
        report({
          at: line,
          message: `This line is drawn with characters, so ${target.label} runs it into the text`,
          fix: guess(`Write ${SEPARATOR} between blank lines`, [
            ...asSeparator(document, paragraph, line),
            toMarkup(line),
            ...markersBelow(document, line.end, paragraph),
            unnested(span(line.start, closest(paragraph, "list")?.end ?? paragraph.end)),
          ]),
        });
      }
    }
  },
});

function asSeparator(document: Document, block: Node, at: Span): Edit[] {
  const { lines } = document;
  const line = lines.at(at.start);
  const blank = prefixOf(document, block).trimEnd();
  const container = block.parent as Node;
  const touchesAbove = (block.index > 0 || at.start > block.start + 3) && !lines.isBlank(line.number - 1);
  const touchesBelow = container.end > line.end + 1 && !lines.isBlank(line.number + 1);
  return [
    ...(touchesAbove ? [insert(line.start, `${blank}\n`)] : []),
    ...(document.slice(at).trim() === SEPARATOR ? [] : [replace(at, SEPARATOR)]),
    ...(touchesBelow ? [insert(line.end, `\n${blank}`)] : []),
  ];
}
