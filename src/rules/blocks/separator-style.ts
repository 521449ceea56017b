import { blankLineAbove, prefixOf } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { type Edit, insert, replace } from "../../document/edit.ts";
import { contentLines, firstLineOf, paragraphsMatching } from "../../document/prose.ts";
import { type Span, span } from "../../document/span.ts";
import { closest, type Node } from "../../document/tree.ts";
import { isDrawing } from "../../document/unmarked/drawings.ts";
import { guess, layout, toMarkup, unnested } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import { defineRule } from "../../engine/rule.ts";
import { underlineOf } from "../headings/heading-edits.ts";
import { isProseAboveSeparator } from "../headings/heading-style.ts";
import { markersBelow } from "../lists/item-edits.ts";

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
  check(context) {
    checkThematicBreaks(context);
    checkUnderlinedSentences(context);
    checkDrawnLines(context);
  },
});

const SEPARATOR = "---";
const FIX_TITLE = `Write ${SEPARATOR} between blank lines`;

function checkThematicBreaks({ document, report }: RuleContext): void {
  for (const rule of document.nodes("thematicBreak")) {
    // Rewritten, `- ***` would be `- ---`: one separator and no item.
    if (rule.parent?.type === "listItem" && rule.index === 0) continue;
    const at = firstLineOf(document, rule);
    const edits = asSeparator(document, rule, at);
    if (edits.length === 0) continue;
    const message =
      document.slice(at).trim() === SEPARATOR
        ? "This separator does not stand between blank lines"
        : `This separator is not written as ${SEPARATOR}`;
    report({ at, counterpart: "MD035", message, fix: layout(FIX_TITLE, edits) });
  }
}

function checkUnderlinedSentences({ document, target, report }: RuleContext): void {
  for (const heading of document.nodes("heading")) {
    const line = underlineOf(document, heading);
    if (!line || !isProseAboveSeparator(document, heading)) continue;
    report({
      at: line,
      message: `This separator stands directly under a sentence, so ${target.label} makes that a heading`,
      fix: guess("Add a blank line above it", blankLineAbove(line, prefixOf(document, heading))),
    });
  }
}

const DRAWN_LINE = /^(?:[─━═—―]{10,}|[⸻⸺]+)\s*$/;

function checkDrawnLines({ document, target, report }: RuleContext): void {
  for (const paragraph of paragraphsMatching(document, /[─━═—―]{10}|[⸻⸺]/g)) {
    const lines = contentLines(document, paragraph);
    if (isDrawing(lines.map(({ text }) => text))) continue;
    for (const [index, line] of lines.entries()) {
      if (!DRAWN_LINE.test(line.text) || (paragraph.parent?.type === "listItem" && index === 0)) continue;
      if (isFigures(lines[index - 1]?.text) && isFigures(lines[index + 1]?.text)) continue;
      report({
        at: line,
        message: `This line is drawn with characters, so ${target.label} runs it into the text`,
        fix: guess(FIX_TITLE, [
          ...asSeparator(document, paragraph, line),
          toMarkup(line),
          ...markersBelow(document, line.end, paragraph),
          unnested(span(line.start, closest(paragraph, "list")?.end ?? paragraph.end)),
        ]),
      });
    }
  }
}

/** `+ 12 kg`, but not the step `1. Pack`. */
const OPENS_WITH_NUMBER = /^[^\p{L}]*\d(?![.)] )/u;
/** `Tea   12`, `a | b`, `x = 1` */
const COLUMNS_OR_EQUATION = /\S {2,}\S|[│|=]/;
/** `(1 + 2)`, `dx` */
const NO_WORDS = /^[^\p{L}]*$|^\S{1,3}$/u;

/** Between two such lines, a drawn line belongs to a sum, a fraction or a table. */
function isFigures(text: string | undefined): boolean {
  if (!text) return false;
  return [OPENS_WITH_NUMBER, COLUMNS_OR_EQUATION, NO_WORDS].some((sign) => sign.test(text.slice(0, 200)));
}

/** The edits that turn `at`, a line of `block`, into the separator between blank lines. */
function asSeparator(document: Document, block: Node, at: Span): Edit[] {
  const { lines } = document;
  const line = lines.at(at.start);
  const blank = prefixOf(document, block).trimEnd();
  const opensContainer = block.index === 0 && at.start <= block.start + 3;
  const endsContainer = (block.parent as Node).end <= line.end + 1;
  const edits: Edit[] = [];
  if (!opensContainer && !lines.isBlank(line.number - 1)) edits.push(insert(line.start, `${blank}\n`));
  if (document.slice(at).trim() !== SEPARATOR) edits.push(replace(at, SEPARATOR));
  if (!endsContainer && !lines.isBlank(line.number + 1)) edits.push(insert(line.end, `\n${blank}`));
  return edits;
}
