import type { Document } from "../../../document/document.ts";
import { type Edit, remove, rewrite } from "../../../document/edit.ts";
import { span } from "../../../document/span.ts";
import type { Node } from "../../../document/tree.ts";
import type { Alteration } from "../../fix.ts";

/** The same for every implied heading, so that one batch makes them all, at the levels planned together. */
export const ALTERS: readonly Alteration[] = ["nesting", "html"];

/** Takes away the markers and a closing colon, and puts `ending` in place of all from there to `end`. */
export function unwrapTitle(document: Document, strong: Node, end: number, ending = ""): Edit[] {
  const inner = span(strong.start + 2, strong.end - 2);
  const textEnd = inner.start + document.slice(inner).replace(/ ?[:：]$/, "").length;
  return [remove(span(strong.start, inner.start)), rewrite(span(textEnd, end), ending)];
}
