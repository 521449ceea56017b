import { CODE_INDENT, indentOf, markerOf, prefixOf, quoteDepthOf, shiftLines } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { type Edit, insert, replace } from "../../document/edit.ts";
import { isIndentedCode } from "../../document/fences.ts";
import { matchesAt } from "../../document/search.ts";
import type { Span } from "../../document/span.ts";
import { matchesOf, span } from "../../document/span.ts";
import type { Item } from "../../document/tree.ts";
import type { Exception } from "../../engine/exceptions.ts";
import { toMarkup } from "../../engine/exceptions.ts";

/** Moves an item's further lines along when its content column moves. Lazy lines stay where they are. */
export function shiftItemBody(document: Document, item: Item, columns: number): Edit[] {
  const { contentColumn } = markerOf(document, item);
  const lines = document.lines.covering(item).slice(1);
  return shiftLines(
    lines.filter((line) => indentOf(line) >= contentColumn),
    columns,
    quoteDepthOf(prefixOf(document, item)),
  );
}

export function withMarker(document: Document, item: Item, marker: string): Edit[] {
  const { text } = markerOf(document, item);
  if (text === marker) return [];
  const start = document.text.indexOf(text, item.start);
  return [
    replace({ start, end: start + text.length }, marker),
    ...shiftItemBody(document, item, marker.length - text.length),
  ];
}

/** Pads the marker to four columns, where Python-Markdown and CommonMark agree on what belongs to the item. */
export function widenItem(document: Document, item: Item): Edit[] {
  const { text, column, contentColumn } = markerOf(document, item);
  const markerEnd = document.text.indexOf(text, item.start) + text.length;
  const wanted = column + CODE_INDENT;
  const depth = quoteDepthOf(prefixOf(document, item));
  const blocks = item.children.flatMap((block) => {
    const lines = document.lines.covering(block).filter(({ start }) => start > item.start);
    const from = isIndentedCode(document, block) || block.index === 0 || !lines[0] ? contentColumn : indentOf(lines[0]);
    return shiftLines(lines, wanted - from, depth);
  });
  return [insert(markerEnd, " ".repeat(wanted - contentColumn)), ...blocks];
}

/** Names the bullet that opens `text`, or the sign behind its number, which is about to open an item. */
export function markerAt(start: number, text: string): Exception {
  const sign = start + text.search(/\D/);
  return toMarkup(span(sign, sign + 1));
}

const ITEM_LINE = /(?:[-*+]|\d{1,9}[.)])(?=\s|$)(?<=\n[ \t>]{0,40}\S+)/g;
/** Each of many faults in one paragraph would otherwise name all the rest of it. */
const LONGEST_LIST = 4000;

/** Names the markers that are text only for standing within a paragraph, where a fix lets them open items. */
export function markersIn(document: Document, range: Span): Exception[] {
  return matchesOf(document.slice(range), ITEM_LINE).map((marker) => markerAt(range.start + marker.index, marker[0]));
}

/** The same below `lineEnd`, where a fix ends the paragraph. */
export function markersBelow(document: Document, lineEnd: number, paragraph: Span | undefined): Exception[] {
  const opensList = matchesAt(/\n[ \t>]*[-*+\d]/y, document.text, lineEnd);
  return opensList && paragraph
    ? markersIn(document, span(lineEnd, Math.min(paragraph.end, lineEnd + LONGEST_LIST)))
    : [];
}
