import type { DialectSpan } from "../../../document/dialect/syntax.ts";
import { isMath } from "../../../document/dialect/syntax.ts";
import { type Span, span, spanAt, spansWithin } from "../../../document/span.ts";
import { closest, type NodeOf } from "../../../document/tree.ts";
import { formulaIn } from "../../math.ts";
import type { Reader } from "./reader.ts";

/** A line this long that stops in mid-sentence was broken by an editor, not by its author. */
const WRAPPED_LENGTH = 60;

/** An assignment or a call, as in code that was pasted without a fence. */
const CODE_START = /^[\w.]+(?: [-+*/]?= |\()/;

/** Reads a text node, in whose value math stands as it was written. */
export function readText(reader: Reader, node: NodeOf<"text">): void {
  const { document, recast } = reader;
  let read = 0;
  let offset = node.start;
  for (const dialect of spansWithin(document.dialectSpans, node)) {
    if (dialect.kind === "wiki-link") recast(dialect, "A wiki link means nothing in a chat, and is written as text");
    if (!isMath(dialect)) continue;
    const source = document.slice(dialect).replace(/\n[ \t>]*/g, "\n");
    // The parser saw the formula's pipes, and dropped the backslash of an escaped one.
    const parsed = source.replaceAll("\\|", "|");
    const found = node.value.slice(read, read + dialect.end - offset).indexOf(parsed);
    if (found === -1) continue;
    addLines(reader, node.value.slice(read, read + found), offset);
    addMath(reader, node, dialect, closest(node, "tableCell") ? parsed : source);
    read += found + parsed.length;
    offset = dialect.end;
  }
  addLines(reader, node.value.slice(read), offset);
}

function addMath({ outline }: Reader, node: NodeOf<"text">, at: DialectSpan, source: string): void {
  const isDisplay = formulaIn(source).isDisplay && node.parent?.type === "paragraph";
  if (isDisplay && (source.includes("\n") || !outline.isInLine)) outline.addBlock({ type: "math", source, at });
  else outline.addRun({ kind: "math", text: source, at });
}

/** Adds text that begins at `offset`, each line with its own place in the source. */
export function addLines(reader: Reader, text: string, offset: number, add = addPlainly): void {
  const { document, outline } = reader;
  let at = span(offset, offset);
  for (const [index, line] of text.split("\n").entries()) {
    if (index > 0) {
      const above = document.lines.at(at.start);
      const start = Math.min(above.end + 1, document.text.length);
      at = span(start, start);
      if (isWrapped(reader, above.end)) outline.addText(" ", at);
      else outline.addBreak(at);
    }
    add(reader, line, at);
  }
}

function addPlainly({ outline }: Reader, text: string, at: Span): void {
  outline.addText(text, at);
}

/**
 * Markdown joins the lines of a paragraph, but what is written for a chat often means its line ends: an address,
 * a verse, `**Name:** value` pairs. So only the lines that an editor evidently wrapped are joined.
 */
function isWrapped({ document }: Reader, lineEnd: number): boolean {
  if (spanAt(document.dialectSpans, lineEnd)) return false;
  const below = document.text.slice(lineEnd + 1, lineEnd + 80).replace(/^[ \t>]*/, "");
  const above = document.text.slice(Math.max(0, lineEnd - WRAPPED_LENGTH), lineEnd);
  if (above.endsWith(">") || /^(?:[\w-]+:\s|\w[.)]\s|https?:)/.test(below)) return false;
  const length = above.length - above.lastIndexOf("\n") - 1;
  if (/^\p{Ll}/u.test(below)) return length >= WRAPPED_LENGTH / 2 && !CODE_START.test(below) && !/[;{}]$/.test(above);
  return length === WRAPPED_LENGTH && /[\p{L}\p{N},]$/u.test(above) && /^[\p{L}\p{N}`[("]/u.test(below);
}
