import type { Nodes, PhrasingContent, RootContent } from "mdast";
import { HTML_BREAK, inlineHtml } from "../markdown/serialise.ts";

/** Blocks as the one line that a table cell or a heading is. `flattened` is told the type of each that had a shape. */
export function asOneLine(blocks: readonly RootContent[], flattened: (block: RootContent) => void): PhrasingContent[] {
  const linesOf = (node: RootContent): PhrasingContent[][] => {
    if (node.type === "paragraph") return [node.children.map(withoutLineEnds)];
    if (node.type === "html") return [[inlineHtml(node.value.replace(/(?<!\s)\s*\n\s*/g, " "))]];
    flattened(node);
    if (node.type === "heading") return [[{ type: "strong", children: node.children }]];
    if (node.type === "code")
      return node.value.split("\n").map((value) => (value.trim() ? [{ type: "inlineCode", value }] : []));
    if (node.type === "table")
      return node.children.map((row) =>
        row.children.flatMap((cell, index) => [
          { type: "text" as const, value: index > 0 ? " | " : "" },
          ...cell.children,
        ]),
      );
    if (node.type === "list")
      return node.children.flatMap((item, index) => {
        const [first = [], ...rest] = item.children.flatMap(linesOf);
        const box = typeof item.checked === "boolean" && (item.checked ? "☒" : "☐");
        const value = `${box || (node.ordered ? `${(node.start ?? 1) + index}.` : "•")} `;
        return [[{ type: "text", value }, ...first], ...rest];
      });
    return "children" in node ? (node.children as RootContent[]).flatMap(linesOf) : [];
  };
  return blocks
    .flatMap(linesOf)
    .flatMap((line) => [HTML_BREAK, ...line])
    .slice(1);
}

/** Text or an attribute's value within raw HTML, which may stand in a table cell. */
export function inHtml(value: string): string {
  return value.replace(/[&<>"|\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function withoutLineEnds<T extends Nodes>(node: T): T | PhrasingContent {
  if (node.type === "break") return HTML_BREAK;
  return "children" in node ? { ...node, children: node.children.map(withoutLineEnds) } : node;
}
