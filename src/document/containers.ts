import type { Document } from "./document.ts";
import { type Edit, insert, remove, replace } from "./edit.ts";
import { columnAfter, isBlank, type Line, marginOf } from "./lines.ts";
import type { Span } from "./span.ts";
import { readListMarker } from "./syntax.ts";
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
  const parts = readListMarker(document.text.slice(item.start, line.end));
  const { indent = "", marker: text = "-", gap = "", content = "" } = parts ?? {};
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

/** As `shiftLines`, but code keeps its own white space: its tabs, and the spaces of its blank lines. */
export function shiftWithCode(document: Document, lines: readonly Line[], columns: number, quoteDepth: number): Edit[] {
  return lines.flatMap((line) => {
    if (quoteDepth === 0 && columns < 0 && /^ +$/.test(line.text) && document.isCode(line.start))
      return remove({ start: line.start, end: Math.min(line.end, line.start - columns) });
    const [edit] = shiftLines([line], columns, quoteDepth);
    if (!edit) return [];
    const indent = document.slice(edit);
    const hasTabOfCode = indent.includes("\t") && document.isCode(line.start - 1) && document.isCode(line.start);
    return (hasTabOfCode && shiftBeforeTab(edit.start, indent, columns)) || edit;
  });
}

/** Adds or removes white space at the front of `indent` alone, if that comes to exactly `columns`. */
function shiftBeforeTab(start: number, indent: string, columns: number): Edit | undefined {
  if (columns > 0) return indent.startsWith(" ") ? insert(start, " ".repeat(columns)) : undefined;
  for (let length = 1; length <= Math.min(indent.length, -columns); length++) {
    if (columnAfter(indent.slice(0, length)) === -columns) return remove({ start, end: start + length });
  }
  return undefined;
}

/** Moves the lines of `range`, which stand beside `node`, by `columns`. */
export function shiftBeside(document: Document, node: Node, range: Span, columns: number): Edit[] {
  return shiftWithCode(document, document.lines.covering(range), columns, quoteDepthOf(prefixOf(document, node)));
}

export function quoteDepthOf(prefix: string): number {
  return prefix.split(">").length - 1;
}
