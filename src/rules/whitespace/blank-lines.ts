import { blankLineAbove, prefixInside } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { firstLineOf, isDialectOnly } from "../../document/prose.ts";
import { type Node, previousSibling } from "../../document/tree.ts";
import { layout } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";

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
      for (const below of container.children) {
        const above = previousSibling(below);
        if (!above || !touches(document, above, below) || staysAttached(document, above, below)) continue;
        const block = BLOCKS[below.type] ?? BLOCKS[above.type];
        if (!block) continue;
        const edit = blankLineAbove(document.lines.at(below.start), prefixInside(document, container));
        report({
          at: firstLineOf(document, below),
          counterpart: block.counterpart,
          message: BLOCKS[below.type]
            ? `No blank line stands above this ${block.name}`
            : `No blank line parts this from the ${block.name} above`,
          fix: layout("Add a blank line", edit),
        });
      }
    }
  },
});

const BLOCKS: Readonly<Record<string, { name: string; counterpart?: string }>> = {
  heading: { name: "heading", counterpart: "MD022" },
  list: { name: "list", counterpart: "MD032" },
  code: { name: "code block", counterpart: "MD031" },
  table: { name: "table", counterpart: "MD058" },
  blockquote: { name: "quote" },
  html: { name: "HTML block" },
};

function touches({ lines }: Document, above: Node, below: Node): boolean {
  const last = lines.numberAt(above.end - 1);
  return last + 1 === lines.numberAt(below.start) && !lines.isBlank(last);
}

function staysAttached(document: Document, above: Node, below: Node): boolean {
  const isForTableBoundary = above.type === "paragraph" && below.type === "table" && below.parent?.type === "root";
  const isForListStyle = above.type === "list" && below.type === "list";
  if (isForTableBoundary || isForListStyle || isComment(above) || isComment(below)) return true;
  return isOnTagLine(document, above.end - 1) || isOnTagLine(document, below.start);
}

function isComment(node: Node): boolean {
  return node.type === "mdxFlowExpression" || (node.type === "html" && node.value.trimStart().startsWith("<!--"));
}

/** `{% raw %}`, `:::note`, `> [!NOTE]` */
function isOnTagLine(document: Document, offset: number): boolean {
  const { start, end } = document.lines.at(offset);
  const text = document.masked.slice(start, end).replace(/^[\s>]+/, "");
  return isDialectOnly(text) || /^\[!\w+\]/.test(text);
}
