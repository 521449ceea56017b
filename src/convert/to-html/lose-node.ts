import type { Document } from "../../document/document.ts";
import type { Lose, LoseNode } from "../loss.ts";

/** By line, since offsets within raw HTML leave out the margins of lists and quotes. */
export function byNode(document: Document, lose: Lose): LoseNode {
  return ({ position }, message) => {
    const { start, end, text } = document.lines.get(position?.start.line ?? 1);
    lose({ start: start + Math.max(0, text.search(/\S/)), end }, message);
  };
}
