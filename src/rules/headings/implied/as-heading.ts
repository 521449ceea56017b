import type { Document } from "../../../document/document.ts";
import { span } from "../../../document/span.ts";
import type { Node } from "../../../document/tree.ts";
import type { FixEdit } from "../../../engine/exceptions.ts";
import { respell, substitute } from "../../../engine/exceptions.ts";

/** Takes away the markers and a closing colon, and puts `ending` in place of all from there to `end`. */
export function unwrapTitle(document: Document, strong: Node, end: number, ending = ""): FixEdit[] {
  const inner = span(strong.start + 2, strong.end - 2);
  const textEnd = inner.start + document.slice(inner).replace(/ ?[:：]$/, "").length;
  return [respell(span(strong.start, inner.start), ""), substitute(span(textEnd, end), ending)];
}
