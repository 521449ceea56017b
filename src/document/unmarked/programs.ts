import { FILLER } from "../dialect/mask.ts";
import { type Document, perDocument } from "../document.ts";
import { isFencedCode } from "../fences.ts";
import type { Line } from "../lines.ts";
import { anyOf } from "../search.ts";
import { BULLET, FENCE_START, SHORT_LIST_MARKER } from "../syntax.ts";
import type { Node } from "../tree.ts";
import { hasInlineMarkup, insideLiterals, isStatement, proseScore, SURELY_PROSE } from "./prose-or-code.ts";

// What no sentence or formula has.
const STARTS_AS_CODE = anyOf(
  /^(?:#include ?[<"]|#!\/)/, // #include <a.h>
  /^(?:async )?def \w+\(/, // def main(
  /^import [\w.{*]+(?: as \w+|;|$| .*from )/, // import numpy as np
  /^from [\w.]+ import /, // from os import path
  /^class \w+.*[:{]$/, // class Stack:
  /^(?:if|for|while|with|elif) [^.]*[\w)\]"']:$/, // for a in b:
  /^return\b.*[^.]$/, // return total
  /^\}[);,]*$/, // });
);
const ENDS_AS_CODE = anyOf(
  /[\w)\]"'];$/, // run();
  /[\w)>] ?\{$/, // while (a) {
);
/** A cheap test: a text in which no line ends in one of these has no program. */
const PROGRAM_HINT = /[;{:]$/m;
const MIN_PROGRAM_LINES = 3;

/** A long line of dashes, such as plain text puts above and below code. */
export const DIVIDER = /^\s*[-–—─━═=_]{10,}\s*$/;
/** A list item, or a clause such as "(a) the buyer;", which ends in a semicolon as a statement does. */
const ITEM = new RegExp(String.raw`^(?:${SHORT_LIST_MARKER}|[•–]|\\?\((?:[a-z]|[ivx]+|\d+)\\?\)) `);

/** The lines of each program that has no fence. */
export const bareProgramsOf = perDocument((document): readonly (readonly Line[])[] => {
  if (!PROGRAM_HINT.test(document.text)) return [];
  return stretchesOf(document)
    .filter(hasProgram)
    .flatMap((stretch) => runsIn(document, stretch))
    .filter((lines) => hasProgram(lines) && !isIndentedCode(lines));
});

function hasProgram(lines: readonly Line[]): boolean {
  const telling = lines.filter(({ text }) => isProgramLine(text.slice(0, 300)) && !ITEM.test(text.trimStart()));
  return telling.length >= MIN_PROGRAM_LINES;
}

function isProgramLine(line: string): boolean {
  return STARTS_AS_CODE.test(line.trimStart()) || ENDS_AS_CODE.test(line);
}

function isIndentedCode(lines: readonly Line[]): boolean {
  return lines.every(({ text }) => /^(?: {4}|\t|\s*$)/.test(text));
}

/** The lines between those blocks that are what they seem: fences, tables, formulas and MDX. */
function stretchesOf(document: Document): Line[][] {
  const stretches: Line[][] = [[]];
  let next = document.frontMatter ? document.lines.numberAt(document.frontMatter.end) + 1 : 1;
  for (const block of document.root.children) {
    const [first, last] = [document.lines.numberAt(block.start), document.lines.numberAt(block.end - 1)];
    if (isSound(document, block)) stretches.push([]);
    else for (const line of document.lines.range(Math.min(next, first), last)) stretches.at(-1)?.push(line);
    next = last + 1;
  }
  return stretches;
}

const FENCE_LINE = new RegExp(`^[ >]*${FENCE_START}`, "m");

function isSound(document: Document, block: Node): boolean {
  const { masked } = document;
  return (
    /^(?:table|mdx)/.test(block.type) ||
    FENCE_LINE.test(document.slice(block)) ||
    isFencedCode(document, block) ||
    (block.type === "html" && /^\s*<(?:script|style|pre|!--)/i.test(block.value)) ||
    (masked[block.start] === FILLER && masked[block.end - 1] === FILLER)
  );
}

/** Runs of lines that no prose or divider interrupts, from the first that reads as code to the last. */
function runsIn(document: Document, lines: readonly Line[]): Line[][] {
  const inLiteral = insideLiterals(
    lines.map(({ text }) => text),
    "",
  );
  const runs: Line[][] = [];
  let run: Line[] = [];
  /** Lines that join the run only if code follows them. */
  let pending: Line[] = [];
  for (const [index, line] of lines.entries()) {
    const isOpen = run.length > 0;
    if (!isOpen && document.masked[line.start] === FILLER) continue;
    const kind = isOpen && inLiteral[index] ? "code" : kindOf(line.text, lines[index + 1]?.text ?? "", isOpen);
    if (kind === "prose" || (!isOpen && line.text.trim() === "")) {
      if (isOpen) runs.push(run);
      [run, pending] = [[], []];
    } else if (kind === "unsure" && (!isOpen || pending.length > 0 || line.text.trim() === "")) pending.push(line);
    else {
      for (const taken of [...pending, line]) run.push(taken);
      pending = [];
    }
  }
  return run.length > 0 ? [...runs, run] : runs;
}

/** `• a`, `- **Label**` */
const PROSE_ITEM = new RegExp(String.raw`^(?:•|${BULLET} \*\*)`);
/** "Then call the" */
const OPENS_SENTENCE = /^\p{Lu}\p{Ll}* \p{Ll}+ \p{Ll}+ /u;
/** "Output:", or a line that opens in a script without case, such as Chinese. */
const LABEL = /^[\p{Lu}\p{Lo}][\p{L}\p{N} ()-]*[:：]$|^\p{Lo}/u;

function kindOf(line: string, below: string, isInCode: boolean): "code" | "prose" | "unsure" {
  const text = line.slice(0, 600).trim();
  if (text === "") return "unsure";
  if (DIVIDER.test(line)) return isInCode && /^\s{4}/.test(line) ? "unsure" : "prose";
  if (PROSE_ITEM.test(text) || (!isInCode && OPENS_SENTENCE.test(text))) return "prose";
  if (isInCode && /^(?: {2}|\t)/.test(line)) return "code";
  if (/^#+ /.test(text)) return mayBeComment(text, below, isInCode) ? "unsure" : "prose";
  // " * a" continues a block comment.
  if (ITEM.test(text)) return isInCode && line.startsWith(" *") ? "code" : "prose";
  if (/^(?:\/\/|\/\*)/.test(text) || isStatement(text)) return "code";
  const score = proseScore(text, "");
  if (isProgramLine(text) && score < SURELY_PROSE) return "code";
  if (score >= (isInCode ? SURELY_PROSE : 1) || LABEL.test(text) || hasInlineMarkup(text)) return "prose";
  return score <= -2 ? "code" : "unsure";
}

/** Unlike a heading, a comment has two of these signs. */
function mayBeComment(text: string, below: string, isInCode: boolean): boolean {
  const hasOneHash = text[1] === " ";
  const isPlainAndTouchesBelow = below.trim() !== "" && !hasInlineMarkup(text);
  return [hasOneHash, isInCode, isPlainAndTouchesBelow].filter(Boolean).length >= 2;
}
