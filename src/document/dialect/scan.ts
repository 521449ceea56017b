import { columnAfter } from "../lines.ts";
import type { Grammar } from "../parser.ts";
import { spanOfMatch } from "../span.ts";
import {
  type DialectKind,
  type DialectSpan,
  type DialectSyntax,
  INLINE_SYNTAX,
  LINE_SYNTAX,
  PLUGIN_DIRECTIVE,
} from "./syntax.ts";

const FENCE_MARGIN = String.raw`^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+){0,3}`;
// Each choice begins with its own characters and then looks behind it, since trying every line is three times as slow.
const TRIGGER = new RegExp(
  [
    String.raw`(\x60{3}(?<=${FENCE_MARGIN}...)\x60*(?!.*?\x60)|~{3}(?<=${FENCE_MARGIN}...)~*)`,
    String.raw`(?::::|///|!!!|\?\?\?|===)(?<=^[ \t>]*(...))`,
    String.raw`<(?<=^[ \t>]*((?:-+8)?<))`,
    String.raw`(\x60+)`,
    String.raw`[\\$\{]|\[\[|<!--`,
  ].join("|"),
  "gm",
);
/** Past the last of these there is no span, but for a pipe in code. */
const MAY_OPEN = /[\\${<]|\[\[|:::|\/\/\/|!!!|\?\?\?|===/g;
const BLOCK_BOUNDARY = /\n(?:[ \t>]*(?:\n|$|[-*+] |\d+\. |#{1,6} |\||```|~~~))/g;

/**
 * Finds dialect spans outside code, in order. It runs before the parser, so it tracks fences and code spans itself.
 * Where it mistakes code for prose no harm is done: the Document drops spans that turn out to be in code.
 */
export function scanDialects(
  text: string,
  from: number,
  kinds: ReadonlySet<DialectKind>,
  grammar: Grammar = "gfm",
): DialectSpan[] {
  const spans: DialectSpan[] = [];
  const codeSpans = new CodeSpanFinder(text);
  const takesPipes = kinds.has("code-pipe");
  let openerAhead = 0;

  for (let at = from; ; ) {
    if (!takesPipes && openerAhead <= at) {
      MAY_OPEN.lastIndex = at;
      if (!MAY_OPEN.test(text)) break;
      openerAhead = MAY_OPEN.lastIndex;
    }
    TRIGGER.lastIndex = at;
    const match = TRIGGER.exec(text);
    if (!match) break;
    const end = TRIGGER.lastIndex;
    const fence = match[1];
    const lineOpener = match[2] ?? match[3];
    const backticks = match[4];
    if (fence) {
      AFTER_CODE_INDENT.lastIndex = match.index;
      // MDX has no indented code, and lets a fence close at any column.
      const isIndented = grammar === "gfm" && AFTER_CODE_INDENT.test(text);
      at = isIndented ? endOfIndentedFence(text, end, fence) : endOfFence(text, end, fence);
    } else if (backticks) {
      at = codeSpans.endOf(end, backticks.length);
      if (takesPipes) for (const pipe of barePipes(text, end, at)) spans.push(pipe);
    } else {
      const start = lineOpener ? end - lineOpener.length : match.index;
      const found = matchAt(text, start, lineOpener ? LINE_SYNTAX : INLINE_SYNTAX, kinds);
      if (found) spans.push(found);
      at = found?.end ?? (match[0] === "\\" ? end + 1 : end);
    }
  }
  return spans;
}

function matchAt(
  text: string,
  start: number,
  syntaxes: readonly DialectSyntax[],
  kinds: ReadonlySet<DialectKind>,
): DialectSpan | undefined {
  const first = text.charAt(start);
  for (const { kind, opens, pattern, accepts } of syntaxes) {
    if (!opens.includes(first) || !kinds.has(kind)) continue;
    pattern.lastIndex = start;
    const source = pattern.exec(text)?.[0];
    if (source === undefined || accepts?.(source, text.charAt(start - 1)) === false) continue;
    // An odd backtick belongs to a code span that the match would cut in two.
    if (kind === "math" && source.split("`").length % 2 === 0) continue;
    const end = start + source.length;
    const hasBody = kind === "admonition" || (kind === "directive" && PLUGIN_DIRECTIVE.test(source));
    return {
      kind,
      start,
      end: hasBody ? endOfIndentedBody(text, start, end, kind === "admonition" ? ADMONITION_INDENT : 1) : end,
    };
  }
  return undefined;
}

function barePipes(text: string, start: number, end: number): DialectSpan[] {
  const code = text.slice(start, end);
  if (code.includes("\n")) return [];
  return [...code.matchAll(/(?<!\\)\|/g)].map((pipe) => ({ kind: "code-pipe", ...spanOfMatch(pipe, start) }));
}

const CLOSER = /(?<=^[ \t>]*)(?:`+|~+)[ \t]*$/my;

function endOfFence(text: string, from: number, opener: string): number {
  for (let at = text.indexOf(opener, from); at !== -1; at = text.indexOf(opener, at)) {
    CLOSER.lastIndex = at;
    if (CLOSER.test(text)) return CLOSER.lastIndex;
    at = text.indexOf("\n", at);
    if (at === -1) break;
  }
  return text.length;
}

const AFTER_CODE_INDENT = /(?<=^(?: {4}| {0,3}\t)[ \t]*)/my;
const MARGIN_TEXT_OR_CLOSER = /\n(?:(?=[^ \t\n])|[ \t]+(`+|~+)[ \t]*$)/gm;

/** So far in, it is indented code or stands in a list item. Either ends at the first line that starts at the margin. */
function endOfIndentedFence(text: string, from: number, opener: string): number {
  MARGIN_TEXT_OR_CLOSER.lastIndex = from;
  for (let line = MARGIN_TEXT_OR_CLOSER.exec(text); line; line = MARGIN_TEXT_OR_CLOSER.exec(text)) {
    if (line[1] === undefined || line[1].startsWith(opener)) return MARGIN_TEXT_OR_CLOSER.lastIndex;
  }
  return text.length;
}

export const ADMONITION_INDENT = 4;

function endOfIndentedBody(text: string, headerStart: number, headerEnd: number, indent: number): number {
  const margin = text.slice(text.lastIndexOf("\n", headerStart) + 1, headerStart);
  const bodyColumn = columnAfter(margin) + indent;
  const nextLine = new RegExp(`\\n(${marginPattern(margin)})([^\\n]*)`, "y");
  let end = headerEnd;
  nextLine.lastIndex = headerEnd;
  for (let line = nextLine.exec(text); line; line = nextLine.exec(text)) {
    if (line[2] === "") continue;
    if (columnAfter(line[1] ?? "") < bodyColumn) break;
    end = nextLine.lastIndex;
  }
  return end;
}

/** Matches a line's indentation, behind as many quote markers as `margin` has. */
export function marginPattern(margin: string): string {
  return `(?:[ \\t]*>){${margin.split(">").length - 1}}[ \\t]*`;
}

/** Remembers the current block's end and its unmatched run lengths, which keeps the scan linear. */
class CodeSpanFinder {
  private blockEnd = -1;
  private readonly unmatched = new Set<number>();

  constructor(private readonly text: string) {}

  /** The end of the code span whose opener ends at `from`, or `from` if it never closes. */
  endOf(from: number, length: number): number {
    const { text } = this;
    if (from > this.blockEnd) {
      BLOCK_BOUNDARY.lastIndex = from;
      this.blockEnd = BLOCK_BOUNDARY.exec(text)?.index ?? text.length;
      if (this.unmatched.size > 0) this.unmatched.clear();
    }
    if (this.unmatched.has(length)) return from;
    for (let start = text.indexOf("`", from); start !== -1 && start < this.blockEnd; ) {
      let end = start + 1;
      while (text[end] === "`") end++;
      if (end - start === length) return end;
      start = text.indexOf("`", end);
    }
    this.unmatched.add(length);
    return from;
  }
}
