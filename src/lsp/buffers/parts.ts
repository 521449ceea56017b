import { bodiesOf } from "../../document/bodies.ts";
import type { Document } from "../../document/document.ts";
import { type Span, span } from "../../document/span.ts";

/** A document, or the body of an admonition at any depth within it. */
export interface Part {
  readonly document: Document;
  toWhole(range: Span): Span;
}

export function partsOf(document: Document, toWhole: Part["toWhole"] = ({ start, end }) => span(start, end)): Part[] {
  const nested = bodiesOf(document).flatMap((body) => partsOf(body.document, (range) => toWhole(body.toParent(range))));
  return [{ document, toWhole }, ...nested];
}
