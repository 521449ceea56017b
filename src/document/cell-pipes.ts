import { FILLER } from "./dialect/mask.ts";
import { type Span, spansWithin } from "./span.ts";
import { closest, type Tree } from "./tree.ts";

/** GitHub takes any pipe after a backslash as escaped. The parser does not where the backslashes pair up. */
export function pipesAfterPairs(text: string): Span[] {
  if (!text.includes("\\\\|")) return [];
  return [...text.matchAll(/(?<!\\)(?:\\\\)+\|/g)].map(({ 0: { length }, index }) => ({
    start: index + length - 1,
    end: index + length,
  }));
}

const FILLER_WITH_ESCAPE = new RegExp(`\\\\?${FILLER}`, "g");

/** In a cell, one backslash belongs to the pipe and is not shown. The tree must still have the `pipes` as filler. */
export function dropCellEscapes(tree: Tree, masked: string, pipes: readonly Span[]): void {
  const offsets = new Set(pipes.map(({ start }) => start));
  for (const node of new Set(pipes.flatMap((pipe) => spansWithin(tree.leaves, pipe)))) {
    if ((node.type !== "text" && node.type !== "inlineCode") || !closest(node, "tableCell")) continue;
    let at = node.start - 1;
    node.value = node.value.replace(FILLER_WITH_ESCAPE, (found) => {
      at = masked.indexOf(FILLER, at + 1);
      return offsets.has(at) ? FILLER : found;
    });
  }
}
