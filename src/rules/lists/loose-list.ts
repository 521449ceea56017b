import type { Document } from "../../document/document.ts";
import { remove } from "../../document/edit.ts";
import type { Span } from "../../document/span.ts";
import { span } from "../../document/span.ts";
import type { Node } from "../../document/tree.ts";
import { layout } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";

export const looseList = defineRule({
  id: "loose-list",
  severity: "warning",
  cause: "other",
  fixes: ["layout"],
  concerns: "style",
  summary: "Blank lines between simple list items",
  why: "They only space the items out. A list whose items hold several paragraphs or code needs them, and is left alone.",
  examples: [{ bad: "- cups\n\n- plates\n", good: "- cups\n- plates\n" }],
  check({ document, report }) {
    const simple = new Set<Node | undefined>(document.nodes("list").filter(isSimple));
    for (const list of document.nodes("list")) {
      const goesWithParent = list.parent?.type === "listItem" && simple.has(list.parent.parent);
      if (!simple.has(list) || goesWithParent || document.hasDialect(span(list.end - 1, list.end))) continue;
      const gaps = gapsBetween(document, paragraphsOf(list));
      const [first] = gaps;
      if (!first) continue;
      report({
        at: first,
        message: "Blank lines only space these items out",
        fix: layout("Remove the blank lines", gaps.map(remove)),
      });
    }
  },
});

/** Each item is one paragraph, with at most a simple sublist that may stand directly under it. */
function isSimple(list: Node): boolean {
  return list.children.every(({ children: [text, sublist, ...more] }) => {
    if (text?.type !== "paragraph" || more.length > 0) return false;
    return !sublist || (sublist.type === "list" && (sublist.firstNumber ?? 1) === 1 && isSimple(sublist));
  });
}

function paragraphsOf(node: Node): Node[] {
  return node.type === "paragraph" ? [node] : node.children.flatMap(paragraphsOf);
}

function gapsBetween({ lines }: Document, blocks: readonly Node[]): Span[] {
  return blocks.slice(1).flatMap((block, index) => {
    const first = lines.numberAt((blocks[index] as Node).end - 1) + 1;
    const last = lines.numberAt(block.start) - 1;
    return first <= last ? lines.whole(first, last) : [];
  });
}
