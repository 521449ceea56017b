import type { Document } from "../../document/document.ts";
import { type Node, previousSibling } from "../../document/tree.ts";

const MOST_BLOCKS_IN_A_STEP = 20;

/**
 * Whether a block hangs from a numbered step, with no blank line between. CommonMark ends the list there.
 * Older parsers keep the block in the step, as its author meant, and number on below it.
 */
export function hangsFromStep(document: Document, start: Node | undefined): boolean {
  let block = start;
  for (let count = 0; block && count < MOST_BLOCKS_IN_A_STEP; count++) {
    if (document.lines.isBlank(document.lines.numberAt(block.start) - 1)) return false;
    block = previousSibling(block);
    if (block?.type === "list" && block.ordered) return true;
  }
  return false;
}
