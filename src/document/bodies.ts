import { columnAt } from "./containers.ts";
import { ADMONITION_INDENT, marginPattern } from "./dialect/scan.ts";
import { Document, perDocument } from "./document.ts";
import { applyEdits, type Edit, OffsetMap, remove } from "./edit.ts";
import { nestingError } from "./limits.ts";
import { columnAfter, type Line } from "./lines.ts";
import type { Span } from "./span.ts";

/** The indented body of a `!!!` or `===` block, as a document of its own. */
export interface Body {
  readonly document: Document;
  /** Where a span of the body stands in the parent. */
  toParent(range: Span): Span;
}

export const bodiesOf = perDocument((document): readonly Body[] =>
  document.dialectSpans.flatMap((span) => (span.kind === "admonition" && bodyOf(document, span)) || []),
);

function bodyOf(document: Document, block: Span): Body | undefined {
  const [header, ...lines] = document.lines.covering(block);
  const start = lines[0]?.start;
  if (!header || start === undefined) return undefined;
  const { limits } = document.reading;
  if (depthOf(document) >= limits.maxNesting) throw nestingError(header.number, limits);
  const column = columnAt(document, block.start) + ADMONITION_INDENT;
  const indentation = new RegExp(`^${marginPattern(document.text.slice(header.start, block.start))}`);
  const dedents = lines.map((line) => dedent(line, indentation, column, start));
  const map = new OffsetMap(dedents);
  const text = applyEdits(document.text.slice(start, block.end), dedents);
  const toParent = (range: Span): Span => ({
    start: start + map.backward(range.start, "after"),
    end: start + map.backward(range.end, range.end > range.start ? "before" : "after"),
  });
  return { document: new Document(text, document.reading, document), toParent };
}

/** The document and the bodies within it, at any depth. */
export function withBodies(document: Document): Document[] {
  return [document, ...bodiesOf(document).flatMap((body) => withBodies(body.document))];
}

/** The whole file's document, which a body shares anchors and definitions with. */
export function outermost(document: Document): Document {
  return document.parent ? outermost(document.parent) : document;
}

function depthOf(document: Document): number {
  return document.parent ? depthOf(document.parent) + 1 : 0;
}

function dedent(line: Line, indentation: RegExp, column: number, base: number): Edit {
  const indent = indentation.exec(line.text)?.[0] ?? "";
  let length = Math.min(indent.length, column);
  while (length > 0 && columnAfter(indent.slice(0, length - 1)) >= column) length--;
  return remove({ start: line.start - base, end: line.start - base + length });
}
