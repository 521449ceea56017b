import { markerOf, shiftWithCode } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { isIndentedCode } from "../../document/fences.ts";
import { whiteSpaceWidth } from "../../document/lines.ts";
import { firstLineOf } from "../../document/prose.ts";
import { span } from "../../document/span.ts";
import { type FixEdit, guess, substitute, unnested } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { unwrapTitle } from "./heading-edits.ts";
import { impliedOutlineOf, type TitledItem } from "./implied-outline.ts";

export const enumeratedSections = defineRule({
  id: "enumerated-sections",
  severity: "error",
  cause: "other",
  fixes: ["guess"],
  concerns: "style",
  summary: "Sections written as numbered items, each a bold title over paragraphs",
  why: "Outlines miss them, and one slip in the indentation breaks the list. They become numbered headings, one level below the heading above. Items of one paragraph, or of bullets or code under a title, stay a list.",
  examples: [
    {
      bad: "# Teas\n\n1. **Green**\n\n   Steep briefly.\n\n2. **Black**\n\n   Steep longer.\n",
      good: "# Teas\n\n## 1. Green\n\nSteep briefly.\n\n## 2. Black\n\nSteep longer.\n",
    },
  ],
  check({ document, report }) {
    const { enumerations, depths } = impliedOutlineOf(document);
    for (const { list, items } of enumerations) {
      const edits = items.flatMap((item) => asSection(document, item, depths.get(item.strong) as number));
      report({
        at: firstLineOf(document, list),
        message: "These sections are written as list items, so no outline shows them",
        fix: guess("Make them numbered headings", [...edits, unnested(list)]),
      });
    }
  },
});

function asSection(document: Document, { item, strong, number, runOn }: TitledItem, depth: number): FixEdit[] {
  const line = document.lines.at(item.start);
  const { contentColumn } = markerOf(document, item);
  const body = item.children.flatMap((block) => {
    const lines = document.lines.covering(block).filter(({ start }) => start > line.start);
    // The further indentation of code is content.
    const indent = isIndentedCode(document, block) ? 0 : whiteSpaceWidth(lines[0]?.text ?? "");
    return shiftWithCode(document, lines, -Math.max(contentColumn, indent), 0);
  });
  return [
    substitute(span(line.start, strong.start), `${"#".repeat(depth)} ${number}. `),
    ...unwrapTitle(document, strong, runOn ?? line.end, runOn === undefined ? "" : "\n\n"),
    ...body,
  ];
}
