import { blankLineAbove, prefixInside } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { firstLineOf, isDialectOnly } from "../../document/prose.ts";
import type { Node } from "../../document/tree.ts";
import { layout } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";

const BLOCKS: Readonly<Record<string, { name: string; counterpart?: string }>> = {
  heading: { name: "heading", counterpart: "MD022" },
  list: { name: "list", counterpart: "MD032" },
  code: { name: "code block", counterpart: "MD031" },
  table: { name: "table", counterpart: "MD058" },
  blockquote: { name: "quote" },
  html: { name: "HTML block" },
};

export const blankLines = defineRule({
  id: "blank-lines",
  counterparts: {
    MD022: ["blanks-around-headings"],
    MD031: ["blanks-around-fences"],
    MD032: ["blanks-around-lists"],
    MD058: ["blanks-around-tables"],
  },
  severity: "error",
  cause: "block-boundary",
  fixes: ["layout"],
  concerns: "style",
  summary: "No blank line above or below a heading, list, fence, table, quote or HTML block",
  why: "Older parsers, such as MkDocs's, read the two blocks as one. Blocks within a list item are left alone, since a blank line there spreads the whole list, and so are comments and template tags.",
  advice: "Leave a blank line around headings, lists, fences and tables.",
  examples: [{ bad: "## Bring\n- cups\n", good: "## Bring\n\n- cups\n" }],
  check({ document, report }) {
    for (const container of [document.root, ...document.nodes("blockquote")]) {
      for (const [index, below] of container.children.entries()) {
        const above = container.children[index - 1];
        const line = document.lines.at(below.start);
        if (
          !above ||
          document.lines.numberAt(above.end - 1) !== line.number - 1 ||
          staysAttached(document, above, below)
        )
          continue;
        if (document.lines.isBlank(line.number - 1)) continue;
        const block = BLOCKS[below.type] ?? BLOCKS[above.type];
        if (!block) continue;
        report({
          at: firstLineOf(document, below),
          counterpart: block.counterpart,
          message: BLOCKS[below.type]
            ? `No blank line stands above this ${block.name}`
            : `No blank line parts this from the ${block.name} above`,
          fix: layout("Add a blank line", blankLineAbove(line, prefixInside(document, container))),
        });
      }
    }
  },
});

function staysAttached(document: Document, above: Node, below: Node): boolean {
  const isComment = (node: Node): boolean =>
    node.type === "mdxFlowExpression" || (node.type === "html" && node.value.trimStart().startsWith("<!--"));
  const isTag = (offset: number): boolean => {
    const { start, end } = document.lines.at(offset);
    const text = document.masked.slice(start, end).replace(/^[\s>]+/, "");
    return isDialectOnly(text) || /^\[!\w+\]/.test(text);
  };
  // The first is table-boundary's finding, and the second list-style's.
  const hasOwnRule =
    (above.type === "paragraph" && below.type === "table" && below.parent?.type === "root") ||
    (above.type === "list" && below.type === "list");
  return hasOwnRule || isComment(above) || isComment(below) || isTag(above.end - 1) || isTag(below.start);
}
