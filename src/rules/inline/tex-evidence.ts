import { isMath } from "../../document/dialect/syntax.ts";
import { type Document, perDocument } from "../../document/document.ts";
import { foreignSpansOf } from "../../document/foreign-spans.ts";
import type { Span } from "../../document/span.ts";
import { span } from "../../document/span.ts";
import { type FixMaker, guess, repair } from "../../engine/fix.ts";

/** `\frac`, `x_{i}`, `x^2`, `\|x\|` */
const TEX = /\\[a-zA-Z]{2}|^\\\|.*\\\||[_^]\{|[\w)]\^[\w(-]/;
/** A letter that stands alone or behind its factor, as in `2x`. */
const VARIABLE = /(?<![\p{L}_])[a-zA-Z](?![\p{L}\d])/u;
/** `n = 5`, `2x - 3`, `f(x)`, `a_1`: an operator has something on both sides, as it has not in "18+" or "C++". */
const NOTATION = /[\w)] ?[<>]?[=<>+] ?[\w(-]|[\w)] [-*/] [\w(]|\b[a-zA-Z]_\w|\b[a-zA-Z]\(\w/;
/** What stands between the two delimiters where they are talked about: "\( or \)". */
const CONJUNCTION = /^[\s,]*(?:and|or|to|und|oder|et|ou|и|или|\p{Lo}+|\.{3}|…)?[\s,]*$/u;
/** The lines of an array or an object. */
const DATA = /["']\s*[,:]|^\s*["'{]/;
/** `\s`, `\d+`, `[a-z]`, `.*`, `^a`, `a\|b`, a back-reference, or the `-name x` of `find`. */
const PATTERN =
  /\\[sSdDwWb](?![a-zA-Z])|\\[1-9]|\[\^|\[[a-zA-Z\d]-[a-zA-Z\d]|\.[*+]|^\^|^\w{2,}\\\|\w{2,}|^ -[a-z]{2,}\b/;
const WINDOWS_PATH = /(?:\b[A-Z]:|%\w+%)\\\w/;
/** The letter or number of a clause, and the signs of copyright and of a trademark. */
const CLAUSE = /^(?:[a-zA-Z]|[ivx]{1,4}|\+?\d{1,3})$/;

/** What prose puts in brackets: an abbreviation, a percentage, a level of significance. */
const ASIDE = /^[A-Z]{3,}$|%$|^p ?[<=>] ?0?\.\d/;

const contentOf = (document: Document, { start, end }: Span): string => document.text.slice(start + 2, end - 2);

/** It has TeX's signs, or the padding of `\( n \)`, which no converter writes. */
function isTex(content: string): boolean {
  const isPadded = /^\s/.test(content) && /\s$/.test(content);
  return TEX.test(content) || (isPadded && !DATA.test(content) && (VARIABLE.test(content) || NOTATION.test(content)));
}

const traitsOf = perDocument((document) => {
  const formulas = foreignSpansOf(document).filter(isMath);
  const contents = formulas.filter((math) => !isPattern(document, math)).map((math) => contentOf(document, math));
  return {
    writesTex: contents.some(isTex),
    /** Several variables, where the letters of clauses would count from "a". */
    hasVariables: new Set(contents.flatMap((content) => /^([f-zA-Z])(?:$| [=<>] )/.exec(content)?.[1] ?? [])).size > 1,
    /** A converter escapes all brackets or none. */
    hasPlainBrackets: document.matchProse(/(?<!\\)\(/g).length > 0,
    /** A converter escaped every bracket, as in `\(see below\)`, or the dots of numbers. */
    escapesProse: document.matchProse(/\\\((?=[\p{L}\p{N}"])|(?<=\d)\\\.\s/gu).length > 0,
  };
});

/** How sure it is that `\( \)` or `\[ \]` hold a formula, and not text in escaped brackets. Nothing if they do not. */
export function certaintyOfTex(document: Document, math: Span): FixMaker | undefined {
  const content = contentOf(document, math);
  if (isPattern(document, math) || WINDOWS_PATH.test(content)) return undefined;
  if (CONJUNCTION.test(content)) return undefined;
  if (isTex(content)) return repair;
  if (DATA.test(content) && content.includes("\n")) return undefined;
  const { writesTex, hasVariables, hasPlainBrackets, escapesProse } = traitsOf(document);
  if (CLAUSE.test(content) && isClauseMark(document, math, writesTex)) return undefined;
  if (writesTex) return repair;
  if (escapesProse || /^(?:\d+|[ivx]{2,4})$/.test(content) || (/^[cCrR]$/.test(content) && !hasVariables))
    return undefined;
  const isLetter = /^[a-zA-Z]$/.test(content);
  const isExpression = VARIABLE.test(content) && NOTATION.test(content) && !/\p{L}{3}/u.test(content);
  if (ASIDE.test(content) || !(isLetter || isExpression)) return undefined;
  // "the size \(n\)" and "a large group \(n=30\)" are also said in passing.
  const isInPassing = isLetter || /^[a-zA-Z] ?[=<>] ?[\d.]+$/.test(content);
  return isInPassing && !hasVariables && !hasPlainBrackets ? guess : repair;
}

/** A regular expression or a shell's test: by what it holds, or by the `s/`, `.*` or `\1` that touches it. */
function isPattern(document: Document, math: Span): boolean {
  const before = document.text.slice(Math.max(0, math.start - 3), math.start);
  const after = document.text.slice(math.end, math.end + 3);
  const content = contentOf(document, math);
  const hasCommand = /\\[a-zA-Z]{2}|[_^]\{/.test(content);
  return (
    !hasCommand &&
    (PATTERN.test(content) ||
      /(?:\bs\/|\.\*|\^|\\\))$/.test(before) ||
      /^(?:\\[({+1-9]|\.\*|[*+][^*\w]|\/\\)/.test(after))
  );
}

/** `401\(k\)`, `section 5\(c\)`, `thirty \(30\)`, `\(555\) 123-4567`, and `\(a\) pay the rent` at the start of a line. */
function isClauseMark(document: Document, { start, end }: Span, writesTex: boolean): boolean {
  const before = document.text.slice(Math.max(document.lines.at(start).start, start - 40), start);
  if (/\d$|\b(?:clauses?|paragraphs?|(?:sub)?sections?|parts?|items?|articles?|options?|see) $/i.test(before))
    return true;
  const isOfProse =
    /\b(?:copyright|(?:section|article|clause|§) ?[\d.]+|ten|twelve|\w+teen|[a-z]{3,}ty|hundred|phone|tel\.?|call):? $/i.test(
      before,
    );
  const opensNumber = /^ ?\d{3}[- ]\d/.test(document.text.slice(end, end + 6));
  if (isOfProse || opensNumber || (/^[ivx]+$/.test(contentOf(document, span(start, end))) && countsInRoman(document)))
    return true;
  return !writesTex && (/^[\s>*+-]*$/.test(before) || hasClauseMarks(document));
}

const hasClauseMarks = perDocument((document) => /(?:^[ \t>*+-]*|\d)\\\((?:[a-z]|[ivx]+|\d+)\\\)/m.test(document.text));

const countsInRoman = perDocument(({ text }) => text.includes("\\(ii\\)"));
