import { FILLER } from "../../document/dialect/mask.ts";
import type { Document } from "../../document/document.ts";
import { type Edit, insertContent, rewrite } from "../../document/edit.ts";
import { isFencedCode } from "../../document/fences.ts";
import type { Line } from "../../document/lines.ts";
import { firstLineOf } from "../../document/prose.ts";
import { span, spanAt } from "../../document/span.ts";
import { guess } from "../fix.ts";
import { defineRule } from "../rule.ts";
import { counted } from "../wording.ts";
import { evidentLanguage } from "./evident-language.ts";
import { fenceAround } from "./fence-style.ts";
import { hasInlineMarkup, insideLiterals, isStatement, proseScore, STRONG } from "./prose-or-code.ts";

/** What no sentence or formula has. */
const PROGRAM_LINE =
  /^\s*(?:#include ?[<"]|#!\/|(?:async )?def \w+\(|import [\w.{*]+(?: as \w+|;|$| .*from )|from [\w.]+ import |class \w+.*[:{]$|(?:if|for|while|with|elif) [^.]*[\w)\]"']:$|return\b.*[^.]$|\}[);,]*$)|[\w)\]"'];$|[\w)>] ?\{$/;
const PROGRAM_HINT = /[;{:]$/m;
const DIVIDER = /^\s*[-–—─━═=_]{10,}\s*$/;
const ITEM = /^(?:[-*+•–]|\d{1,3}[.)]) /;
const LEAST_PROGRAM_LINES = 3;

export const unfencedCode = defineRule({
  id: "unfenced-code",
  severity: "error",
  cause: "block-boundary",
  fixes: ["guess"],
  concerns: "style",
  summary: "A program with no fence around it",
  why: "Its lines run together, its comments become headings, and style fixes would take it for prose. It takes three lines that only a program has. Lines of dashes directly around it become the fence.",
  examples: [
    {
      bad: "# Sum\n\nimport math\ndef area(r):\n  return math.pi * r\n",
      good: "# Sum\n\n```python\nimport math\ndef area(r):\n  return math.pi * r\n```\n",
    },
  ],
  check({ document, target, style, report }) {
    if (!PROGRAM_HINT.test(document.text)) return;
    for (const lines of stretchesOf(document).flatMap((stretch) => runsIn(document, stretch))) {
      const [first, last] = [lines[0] as Line, lines.at(-1) as Line];
      const programLines = lines.filter(
        ({ text }) => PROGRAM_LINE.test(text.slice(0, 300)) && !ITEM.test(text.trimStart()),
      );
      const isIndentedCode = lines.every(({ text }) => /^(?: {4}|\t|\s*$)/.test(text));
      if (programLines.length < LEAST_PROGRAM_LINES || isIndentedCode || !opensAtTopLevel(document, first)) continue;
      const code = document.slice(span(first.start, last.end));
      const fence = fenceAround(code, style.fenceMarker);
      const edits = [fenceAt(document, first, -1, fence + evidentLanguage(code)), fenceAt(document, last, 1, fence)];
      report({
        at: firstLineOf(document, first),
        garbles: span(edits[0]?.start ?? first.start, edits[1]?.end ?? last.end),
        message: `These ${counted(lines.length, "line")} of code have no fence, so ${target.label} shows them as text`,
        fix: guess("Put them in a fence", edits, {
          alters: ["code-blocks", "nesting"],
          review: "Check where the code starts and ends",
        }),
      });
    }
  },
});

/** The lines between those blocks that are what they seem: fences, tables, formulas and MDX. */
function stretchesOf(document: Document): Line[][] {
  const stretches: Line[][] = [[]];
  let next = document.frontMatter ? document.lines.numberAt(document.frontMatter.end) + 1 : 1;
  for (const block of document.root.children) {
    const [first, last] = [document.lines.numberAt(block.start), document.lines.numberAt(block.end - 1)];
    const isSound =
      /^(?:table|mdx)/.test(block.type) ||
      /^ *(?:```|~~~)/m.test(document.slice(block)) ||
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

function opensAtTopLevel(document: Document, line: Line): boolean {
  const block = spanAt(document.root.children, line.start + line.text.search(/\S/));
  const isContainer = block?.type === "list" || block?.type === "blockquote" || block?.type === "footnoteDefinition";
  return !(isContainer && /^[\s>]/.test(line.text));
}

/** In place of a divider on that side, or else on a line of its own. */
function fenceAt(document: Document, edge: Line, side: 1 | -1, fence: string): Edit {
  const neighbour = document.lines.get(edge.number + side);
  if (DIVIDER.test(neighbour.text)) return rewrite(neighbour, fence);
  return side === 1 ? insertContent(edge.end, `\n${fence}`) : insertContent(edge.start, `${fence}\n`);
}
