import type { Document } from "../../../document/document.ts";
import type { Span } from "../../../document/span.ts";
import type { Node } from "../../../document/tree.ts";
import { reparsed, respell } from "../../../engine/exceptions.ts";
import { type Fix, guess } from "../../../engine/fix.ts";

export function codeAt(document: Document, offset: number): Node | undefined {
  return document.isCode(offset) ? document.leafAt(offset) : undefined;
}

/** Works in prose under every renderer, since the template engine sees no opener. */
export function withEntity(document: Document, at: Span): Fix {
  const opener = /^\{+(?=\{)|^\{/.exec(document.slice(at))?.[0] ?? "{";
  return guess("Write the brace as &#123;", [
    respell({ start: at.start, end: at.start + opener.length }, "&#123;".repeat(opener.length)),
    reparsed(at),
  ]);
}
