import type { Document } from "./document.ts";
import { type Edit, insert, replace } from "./edit.ts";
import { columnAfter, isBlank, type Line, marginOf } from "./lines.ts";
import type { Span } from "./span.ts";
import { closest, type Node, type NodeOf } from "./tree.ts";

export interface ItemMarker {
  /** `-` or `12.` */
  readonly text: string;
  readonly number: number | undefined;
  readonly column: number;
  /** Where the item's further lines must start. */
  readonly contentColumn: number;
}

/** Four columns past a container's content, a line is indented code and opens no other block. */
export const CODE_INDENT = 4;

/** The column, from 0 and with tabs expanded, at which `offset` stands. */
export function columnAt(document: Document, offset: number): number {
  const { text } = document;
  return text[offset - 1] === "\n" ? 0 : columnAfter(text.slice(document.lines.at(offset).start, offset));
}

export function markerOf(document: Document, item: NodeOf<"listItem">): ItemMarker {
  const line = document.lines.at(item.start);
  const before = document.text.slice(line.start, item.start);
  const {
    1: indent = "",
    2: text = "-",
    3: gap = "",
    4: content = "",
  } = /^([ \t]*)([-*+]|\d+[.)])([ \t]*)(.?)/.exec(document.text.slice(item.start, line.end)) ?? [];
  const markerEnd = columnAfter(before + indent + text);
  const gapWidth = columnAfter(before + indent + text + gap) - markerEnd;
  return {
    text,
    number: text.length > 1 ? Number.parseInt(text, 10) : undefined,
    column: markerEnd - text.length,
    contentColumn: markerEnd + (content === "" || gapWidth > CODE_INDENT ? 1 : gapWidth),
  };
}

/** What a new line must start with to stand inside `container`. */
export function prefixInside(document: Document, container: Node | undefined): string {
  const block = closest(container, "listItem", "blockquote", "footnoteDefinition");
  if (!block) return "";
  const outer = prefixInside(document, block.parent);
  if (block.type === "blockquote") return `${outer}> `;
  if (block.type === "footnoteDefinition") return outer + " ".repeat(CODE_INDENT);
  return outer.padEnd(markerOf(document, block).contentColumn);
}

/** What a new line must start with to stand beside `node`. */
export function prefixOf(document: Document, node: Node): string {
  return prefixInside(document, node.parent);
}

/** The column of a line's first character past its indentation and quote markers. */
export function indentOf(line: Line): number {
  return columnAfter(marginOf(line.text));
}

/** A blank line above `line`, inside the container whose prefix is given. */
export function blankLineAbove(line: Line, prefix: string): Edit {
  return insert(line.start, `${prefix.trimEnd()}\n`);
}

/** Moves the lines that are not blank by `columns`, behind the first `quoteDepth` quote markers of each. */
export function shiftLines(lines: readonly Line[], columns: number, quoteDepth: number): Edit[] {
  const margin = new RegExp(`^((?:[ \\t]*> ?){0,${quoteDepth}})([ \\t]*)`);
  return lines.flatMap((line) => {
    if (columns === 0 || (quoteDepth > 0 ? isBlank(line.text) : line.text.trim() === "")) return [];
    const [, quotes = "", indent = ""] = margin.exec(line.text) ?? [];
    const start = line.start + quotes.length;
    if (columns > 0 && !indent.includes("\t")) return [insert(start, " ".repeat(columns))];
    const width = columnAfter(quotes + indent) - columnAfter(quotes);
    return [replace({ start, end: start + indent.length }, " ".repeat(Math.max(0, width + columns)))];
  });
}

/** The same, keeping the tabs that belong to code. */
export function shiftWithCode(document: Document, lines: readonly Line[], columns: number, quoteDepth: number): Edit[] {
  return lines.flatMap((line) => {
    // In code, the spaces of a blank line count too.
    if (quoteDepth === 0 && columns < 0 && /^ +$/.test(line.text) && document.isCode(line.start))
      return replace({ start: line.start, end: Math.min(line.end, line.start - columns) }, "");
    const [edit] = shiftLines([line], columns, quoteDepth);
    const indent = edit ? document.slice(edit) : "";
    if (!edit || !indent.includes("\t") || !document.isCode(line.start - 1) || !document.isCode(line.start))
      return edit ?? [];
    if (columns > 0) return indent.startsWith(" ") ? insert(edit.start, " ".repeat(columns)) : edit;
    const length =
      [...indent.slice(0, -columns)].findIndex((_, index) => columnAfter(indent.slice(0, index + 1)) === -columns) + 1;
    return length > 0 ? replace({ start: edit.start, end: edit.start + length }, "") : edit;
  });
}

/** Moves the lines of `range`, which stand beside `node`, by `columns`. */
export function shiftBeside(document: Document, node: Node, range: Span, columns: number): Edit[] {
  return shiftWithCode(document, document.lines.covering(range), columns, quoteDepthOf(prefixOf(document, node)));
}

export function quoteDepthOf(prefix: string): number {
  return prefix.split(">").length - 1;
}
