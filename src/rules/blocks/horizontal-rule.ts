import type { Document } from "../../document/document.ts";
import { remove } from "../../document/edit.ts";
import type { Restyling } from "../../document/shape.ts";
import { type Node, nextSibling, previousSibling } from "../../document/tree.ts";
import { restyle } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";

const withoutRules: Restyling = (shape) => (shape.type === "thematicBreak" ? [] : [shape]);

export const horizontalRule = defineRule({
  id: "horizontal-rule",
  severity: "warning",
  cause: "other",
  fixes: ["restyle"],
  concerns: "style",
  summary: "A horizontal rule",
  why: "Headings already part the text. A rule that keeps two lists apart is left alone.",
  examples: [{ bad: "One.\n\n---\n\n## Two\n", good: "One.\n\n## Two\n" }],
  check({ document, report }) {
    const { lines } = document;
    for (const rule of document.nodes("thematicBreak")) {
      if (rule.parent?.type !== "root" || isNeeded(document, rule)) continue;
      const line = lines.at(rule.start);
      const [isBlankAbove, isBlankBelow] = [line.number - 1, line.number + 1].map((number) => lines.isBlank(number));
      // One blank line stays between the neighbours.
      const range =
        isBlankAbove || isBlankBelow
          ? lines.whole(line.number, isBlankAbove && isBlankBelow ? line.number + 1 : line.number)
          : line;
      report({
        at: rule,
        message: "A horizontal rule spends tokens and says nothing",
        fix: restyle("Remove the rule", remove(range), withoutRules),
      });
    }
  },
});

function isNeeded(document: Document, rule: Node): boolean {
  const [above, below] = [previousSibling(rule), nextSibling(rule)];
  // "Separate the parts with:" speaks of the rule itself.
  if (above?.type === "paragraph" && document.slice(above).endsWith(":")) return true;
  if (above?.type === "list" && below?.type === "list") return above.ordered === below.ordered;
  return (above?.type === "list" || above?.type === "code") && below?.type === "code" && !below.lang;
}
