import { FILLER } from "../dialect/mask.ts";
import { type Document, perDocument } from "../document.ts";
import { isFencedCode } from "../fences.ts";
import type { Line } from "../lines.ts";
import { hasInlineMarkup, insideLiterals, isStatement, proseScore, STRONG } from "./prose-or-code.ts";

/** What no sentence or formula has. */
const PROGRAM_LINE =
  /^\s*(?:#include ?[<"]|#!\/|(?:async )?def \w+\(|import [\w.{*]+(?: as \w+|;|$| .*from )|from [\w.]+ import |class \w+.*[:{]$|(?:if|for|while|with|elif) [^.]*[\w)\]"']:$|return\b.*[^.]$|\}[);,]*$)|[\w)\]"'];$|[\w)>] ?\{$/;
const PROGRAM_HINT = /[;{:]$/m;
export const DIVIDER = /^\s*[-–—─━═=_]{10,}\s*$/;
/** Also a lettered clause, which ends in a semicolon as a statement does. */
const ITEM = /^(?:[-*+•–]|\d{1,3}[.)]|\\?\((?:[a-z]|[ivx]+|\d+)\\?\)) /;
const LEAST_PROGRAM_LINES = 3;

/** The lines of each program that has no fence. */
export const bareProgramsOf = perDocument((document): readonly (readonly Line[])[] => {
  if (!PROGRAM_HINT.test(document.text)) return [];
  const isProgramLine = ({ text }: Line): boolean =>
    PROGRAM_LINE.test(text.slice(0, 300)) && !ITEM.test(text.trimStart());
  const isIndentedCode = (lines: readonly Line[]): boolean => lines.every(({ text }) => /^(?: {4}|\t|\s*$)/.test(text));
  const hasProgram = (lines: readonly Line[]): boolean => lines.filter(isProgramLine).length >= LEAST_PROGRAM_LINES;
  return stretchesOf(document)
    .filter(hasProgram)
    .flatMap((stretch) => runsIn(document, stretch))
    .filter((lines) => hasProgram(lines) && !isIndentedCode(lines));
});

/** The lines between those blocks that are what they seem: fences, tables, formulas and MDX. */
function stretchesOf(document: Document): Line[][] {
  const stretches: Line[][] = [[]];
  let next = document.frontMatter ? document.lines.numberAt(document.frontMatter.end) + 1 : 1;
  for (const block of document.root.children) {
    const [first, last] = [document.lines.numberAt(block.start), document.lines.numberAt(block.end - 1)];
    const isSound =
      /^(?:table|mdx)/.test(block.type) ||
      /^[ >]*(?:```|~~~)/m.test(document.slice(block)) ||
      isFencedCode(document, block) ||
      (block.type === "html" && /^\s*<(?:script|style|pre|!--)/i.test(block.value)) ||
      (document.masked[block.start] === FILLER && document.masked[block.end - 1] === FILLER);
    if (isSound) stretches.push([]);
    else for (const line of document.lines.range(Math.min(next, first), last)) stretches.at(-1)?.push(line);
    next = last + 1;
  }
  return stretches;
}

/** Runs of lines that no prose or divider interrupts, from the first that reads as code to the last. */
function runsIn(document: Document, lines: readonly Line[]): Line[][] {
  const inLiteral = insideLiterals(
    lines.map(({ text }) => text),
    "",
  );
  const runs: Line[][] = [];
  let [run, pending]: [Line[], Line[]] = [[], []];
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

function kindOf(line: string, below: string, isInCode: boolean): "code" | "prose" | "unsure" {
  const text = line.slice(0, 600).trim();
  if (text === "") return "unsure";
  const isIndented = /^(?: {2}|\t)/.test(line);
  if (DIVIDER.test(line)) return isInCode && /^\s{4}/.test(line) ? "unsure" : "prose";
  if (/^(?:•|[-*+] \*\*)/.test(text) || (!isInCode && /^\p{Lu}\p{Ll}* \p{Ll}+ \p{Ll}+ /u.test(text))) return "prose";
  if (isInCode && isIndented) return "code";
  // A comment has one hash or stands amid code, and touches the line below.
  if (/^#+ /.test(text)) {
    const signs = [text[1] === " ", isInCode, below.trim() !== "" && !hasInlineMarkup(text)];
    return signs.filter(Boolean).length >= 2 ? "unsure" : "prose";
  }
  if (ITEM.test(text)) return isInCode && line.startsWith(" *") ? "code" : "prose";
  if (/^(?:\/\/|\/\*)/.test(text) || isStatement(text)) return "code";
  const score = proseScore(text, "");
  if (PROGRAM_LINE.test(text) && score < STRONG) return "code";
  const isLabel = /^[\p{Lu}\p{Lo}][\p{L}\p{N} ()-]*[:：]$|^\p{Lo}/u.test(text);
  return score >= (isInCode ? STRONG : 1) || isLabel || hasInlineMarkup(text)
    ? "prose"
    : score <= -2
      ? "code"
      : "unsure";
}
