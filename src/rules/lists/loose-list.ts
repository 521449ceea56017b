import { remove } from "../../document/edit.ts";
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
    const { lines } = document;
    const simple = new Set<Node | undefined>(document.nodes("list").filter(isSimple));
    for (const list of document.nodes("list")) {
      if (list.parent?.type === "listItem" && simple.has(list.parent.parent)) continue;
      if (!simple.has(list) || document.hasDialect({ start: list.end - 1, end: list.end })) continue;
      const gaps = blocksOf(list).flatMap((block, index, blocks) => {
        const first = lines.numberAt((blocks[index - 1]?.end ?? block.start + 1) - 1) + 1;
        const last = lines.numberAt(block.start) - 1;
        return first <= last ? lines.whole(first, last) : [];
      });
      const [first] = gaps;
      if (first)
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
    const isSimpleSublist =
      !sublist || (sublist.type === "list" && (sublist.firstNumber ?? 1) === 1 && isSimple(sublist));
    return text?.type === "paragraph" && isSimpleSublist && more.length === 0;
  });
}

function blocksOf(list: Node): Node[] {
  return list.children.flatMap(({ children }) =>
    children.flatMap((block) => (block.type === "list" ? blocksOf(block) : block)),
  );
}
