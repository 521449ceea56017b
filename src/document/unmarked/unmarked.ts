import { type Document, perDocument } from "../document.ts";
import type { Edit } from "../edit.ts";
import { type Line, spanOfLines } from "../lines.ts";
import { contentLines, paragraphsMatching } from "../prose.ts";
import { matchesOf, mergeSpans, type Span, span, spanAt, spanOfMatch, spansWithin } from "../span.ts";
import { BULLET } from "../syntax.ts";
import { bareProgramsOf } from "./programs.ts";
import { isStatement } from "./prose-or-code.ts";

/** Code and math that the parser reads as prose, for want of a fence or of delimiters that work. */
const unmarkedOf = perDocument((document): readonly Span[] => {
  const finders = [programsOf, yamlOf, diffsOf, snippetsOf, commandsOf, commentsOf, displaysOf, texOf, sumsOf];
  return mergeSpans(finders.flatMap((find) => find(document)));
});

export function isUnmarked(document: Document, offset: number): boolean {
  return spanAt(unmarkedOf(document), offset) !== undefined;
}

/** Whether a fix reaches into such code or math. It may indent the whole with its list item, or add a line above it. */
export function editsUnmarked(document: Document, edits: readonly Edit[]): boolean {
  const firstEdit = edits[0]?.start ?? 0;
  return edits.some((edit) => {
    const isMargin = document.text[edit.start - 1] === "\n" && /^[ \t]*$/.test(document.slice(edit) + edit.text);
    const isBlankLineAbove = edit.start === edit.end && edit.text.endsWith("\n");
    const reached = span(edit.start, Math.max(edit.end, edit.start + 1));
    return spansWithin(unmarkedOf(document), reached).some(
      ({ start }) =>
        !(isMargin && firstEdit < document.lines.at(start).start) && !(isBlankLineAbove && edit.start === start),
    );
  });
}

function programsOf(document: Document): Span[] {
  return bareProgramsOf(document).map(spanOfLines);
}

/** Each run of lines that opens at a match of `opener` and goes on while `continues` holds. */
function runsOf(document: Document, opener: RegExp, continues: (text: string) => boolean): Line[][] {
  const { lines } = document;
  const runs: Line[][] = [];
  let end = document.contentStart;
  for (const { index } of matchesOf(document.masked, opener)) {
    if (index < end || document.isCode(lines.at(index).end - 1)) continue;
    const run = [lines.at(index)];
    let next = lines.get(lines.numberAt(index) + 1);
    for (; next.text !== "" && continues(next.text); next = lines.get(next.number + 1)) run.push(next);
    end = spanOfLines(run).end;
    runs.push(run);
  }
  return runs;
}

const KEY = String.raw`[a-z_][\w./-]*:`;
const OPENS_MAPPING = new RegExp(String.raw`^[^\S\n]*${KEY}[^\S\n]*$`, "gm");
const ENTRY = new RegExp(String.raw`^\s*(?:-\s+)?${KEY}(?:\s|$)`);
/** An item of one word, a comment, or the indented text of a block scalar. */
const OTHER_YAML = /^\s*(?:-\s+\S+\s*$|#)|^\s{2,}\S/;

/** A key in lower case with nothing behind it, over more keys or one-word items. */
function yamlOf(document: Document): Span[] {
  const isYaml = (text: string): boolean => ENTRY.test(text) || OTHER_YAML.test(text);
  return runsOf(document, OPENS_MAPPING, isYaml)
    .filter((run) => run.filter(({ text }) => ENTRY.test(text)).length >= 2 && run.length >= 3)
    .map(spanOfLines);
}

/** `@@ -1,3 +1,4 @@`, `diff --git`, or `--- a` over `+++ b` */
const OPENS_DIFF = /^(?:@@ -\d[\d,]* \+\d|diff --git |--- \S.*\n\+\+\+ \S)/gm;

function diffsOf(document: Document): Span[] {
  return runsOf(document, OPENS_DIFF, (text) => /^(?:[-+ @\\]|index |diff )/.test(text)).map(spanOfLines);
}

/** A code span, a link, a letter without case as in Chinese, or four words in a row. */
const SIGN_OF_PROSE = /`|\]\(|\p{Lo}|\p{L}{2,}(?: \p{L}{2,}){3}/u;

/** A paragraph of which half or more is statements: too short to be found as a program. */
function snippetsOf(document: Document): Span[] {
  return paragraphsMatching(document, /[;{)\]]$/gm).filter((paragraph) => {
    const texts = contentLines(document, paragraph).map(({ text }) => text);
    const statements = texts.filter(isCallOrAssignment).length;
    return statements * 2 >= texts.length && !texts.some((text) => SIGN_OF_PROSE.test(text));
  });
}

/** Not "• first (a);", "**Note** (a);" or "2 (a);", although each ends as a statement does. */
function isCallOrAssignment(text: string): boolean {
  return /^[\w*}#(]/.test(text) && !/^\*\*|^\d/.test(text) && /[=(]/.test(text) && isStatement(text);
}

/** `$ npm test`, with no second dollar that would make it math. */
const PROMPT = /\$(?<=^[ \t>]{0,40}\$) [a-z./][^\n$]*$/gm;
/** `- Then` and `2. Then` are the text again, not output. */
const CAPITALISED_ITEM = new RegExp(String.raw`^\s*(?:${BULLET}|•|\d+\.) \p{Lu}`, "u");

/** A line of a shell session, with the output under it. */
function commandsOf(document: Document): Span[] {
  return runsOf(document, PROMPT, (text) => !CAPITALISED_ITEM.test(text)).map(spanOfLines);
}

/** A comment whose lines open with stars. */
function commentsOf(document: Document): Span[] {
  return runsOf(document, /\/\*+(?<=^\s{0,40}\/\*+)[ \t]*$/gm, (text) => /^\s*\*/.test(text)).map(spanOfLines);
}

/** `\begin{align}` anywhere, or `$$` or `\[` at the start of a line. */
const DISPLAY_OPENER = /\\begin\{([A-Za-z]+\*?)\}|(?:\$\$|\\\[)(?<=^[ \t>]{0,40}..)/gm;
const MAX_DISPLAY_LENGTH = 5000;
/** No formula runs across a heading, a fence or a sentence in bold. */
const BREAKS_DISPLAY = /\n[ \t>]*(?:#{1,6} |```|\*\*\p{L})/u;

/** An environment, or display math with a blank line in it, which ends the paragraph and so the delimiters' reach. */
function displaysOf(document: Document): Span[] {
  const { masked } = document;
  const displays: Span[] = [];
  for (const { 0: opener, 1: environment, index } of matchesOf(masked, DISPLAY_OPENER)) {
    if (index < (displays.at(-1)?.end ?? 0) || document.isCode(index)) continue;
    const closer = environment ? `\\end{${environment}}` : opener === "$$" ? "$$" : "\\]";
    const rest = document.text.slice(index + opener.length, index + MAX_DISPLAY_LENGTH);
    const length = rest.indexOf(closer);
    if (length === -1) continue;
    const tex = rest.slice(0, length);
    if (!BREAKS_DISPLAY.test(tex) && /[=+\\^]/.test(tex))
      displays.push(span(index, index + opener.length + length + closer.length));
  }
  return displays;
}

/** `\frac{`, `\sum_`, `\cdot`, `x_{`, `e^{` */
const TEX_SIGN = String.raw`\\[a-zA-Z]{2,}[{_^]|\\(?:cdot|times|pm|leq?|geq?|neq|approx|to|infty|alpha|beta|theta|lambda|pi)\b|[_^]\{`;
/** From the first such sign in a line or cell to the end of the last. */
const TEX = new RegExp(
  String.raw`(?:${TEX_SIGN})(?:[^\n|]{0,200}?(?:${TEX_SIGN})){0,50}[^\s|]{0,80}?(?=\*\*|[\s|]|$)`,
  "g",
);
const THREE_WORDS = /(?:^|\s)\p{L}{2,} \p{L}{2,} \p{L}{2,}|\p{Lo}/u;

/** TeX with no delimiters at all. Words between two of its signs are prose again. */
function texOf(document: Document): Span[] {
  return document
    .matchProse(TEX)
    .flatMap((match) =>
      THREE_WORDS.test(match[0])
        ? matchesOf(match[0], /[^\s*]*[\\_^][^\s*]*/g).map((part) => spanOfMatch(part, match.index))
        : spanOfMatch(match),
    );
}

const LEADING_OPERATOR = new RegExp(String.raw`^[ \t>]*${BULLET} +(?=\S)`);
/** A line that opens with an operator, directly under text that does not end in a colon. */
const CONTINUED = new RegExp(String.raw`\n(?<=[^\s:] {0,4}\n)[ \t>]{0,40}${BULLET} `, "g");
/** The `-----` above a total. */
const TOTAL_RULE = /^[ \t>]*[-=_]{2,}\s*$/;

/** A sum that is wrapped before its operators, so that each further line looks like a list item, with any total under it. */
function sumsOf(document: Document): Span[] {
  const { lines } = document;
  const sums: Span[] = [];
  for (const { index } of matchesOf(document.masked, CONTINUED)) {
    if (index < (sums.at(-1)?.end ?? 0)) continue;
    const first = lines.at(index);
    if (LEADING_OPERATOR.test(first.text) || !opensSum(first.text) || document.isCode(index - 1)) continue;
    let last: Line = first;
    while (isTerm(lines.get(last.number + 1).text)) last = lines.get(last.number + 1);
    if (last === first) continue;
    if (TOTAL_RULE.test(lines.get(last.number + 1).text)) last = lines.get(last.number + 2);
    sums.push(span(first.start, last.end));
  }
  return sums;
}

/** `y = a`, `total = base`, or the first number of a column. */
function opensSum(line: string): boolean {
  return /^[ \t>]*[$€£]?\d[\d.,]*\s*$/.test(line) || (/[\w)}] ?&?= ?\S/.test(line) && isExpression(line));
}

function isTerm(line: string): boolean {
  return (LEADING_OPERATOR.test(line) || /^[ \t>]*&?= /.test(line)) && isExpression(line);
}

/** No two words in a row, and none of Markdown's own markup. */
function isExpression(line: string): boolean {
  return line.length < 300 && !/(?<![\\\p{L}])\p{L}{2,} +\p{L}{2,}|\p{Lo}|`|\*\*\p{L}|\]\(|^[ \t>]*#|:\s*$/u.test(line);
}
