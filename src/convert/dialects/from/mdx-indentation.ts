import { CODE_INDENT, columnAt, prefixOf, quoteDepthOf, shiftWithCode } from "../../../document/containers.ts";
import type { Edit } from "../../../document/edit.ts";
import { firstLineOf } from "../../../document/prose.ts";
import { closest, type Node } from "../../../document/tree.ts";
import type { StageContext } from "../stage.ts";

const CONTAINERS: ReadonlySet<string> = new Set([
  "mdxJsxFlowElement",
  "list",
  "listItem",
  "blockquote",
  "footnoteDefinition",
]);

/** MDX has no indented code, so its authors indent freely. This moves every block back to its container's column. */
export function dedentMdx({ document }: StageContext): Edit[] {
  const shifts = new Map<number, number>();
  const depths = new Map<number, number>();
  const visit = (block: Node, inherited: number): void => {
    const first = firstLineOf(document, block);
    const prefix = prefixOf(document, block);
    const container = closest(block.parent, "listItem", "blockquote", "footnoteDefinition");
    const opensLine = /^[ \t>]*$/.test(document.text.slice(document.lines.at(first.start).start, first.start));
    const excess = opensLine && block.type !== "listItem" ? columnAt(document, first.start) - prefix.length : 0;
    const isInElement = block.parent?.type === "mdxJsxFlowElement";
    const base = container?.type === "listItem" ? (shifts.get(document.lines.numberAt(container.start)) ?? 0) : 0;
    const shift =
      block.type === "listItem" || !opensLine
        ? inherited
        : base + (isInElement || excess >= CODE_INDENT ? Math.max(0, excess) : 0);
    if (shift !== inherited)
      for (const { number } of document.lines.covering(block)) {
        shifts.set(number, shift);
        depths.set(number, quoteDepthOf(prefix));
      }
    if (CONTAINERS.has(block.type)) for (const child of block.children) visit(child, shift);
  };
  for (const block of document.root.children) visit(block, 0);
  return [...shifts].flatMap(([number, shift]) =>
    shiftWithCode(document, [document.lines.get(number)], -shift, depths.get(number) ?? 0),
  );
}
