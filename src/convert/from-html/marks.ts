import type { Element, ElementContent, Nodes } from "hast";
import { element, placed, text } from "../hast.ts";

/** Tag names for what an early step has recognised and a handler will write. No real tag has a space in its name. */
export const MARKS = {
  formula: "mark formula",
  anchor: "mark anchor",
  noteReference: "mark reference",
  note: "mark note",
} as const;

/** Stands in running text. Its own text is never written, and only keeps the spaces around it from collapsing. */
export function inlineMark(tagName: string, value: string, origin: Pick<Nodes, "position">, isBlock = false): Element {
  return placed(element(tagName, { value, isBlock }, [text("*")]), origin);
}

export const BLOCK_TAGS = new Set(
  `address article aside blockquote center dd details dir div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5
  h6 header hgroup hr li main menu nav ol p pre section summary table ul`.split(/\s+/),
);

export function isBlank(node: ElementContent): boolean {
  return node.type === "comment" || (node.type === "text" && node.value.trim() === "");
}
