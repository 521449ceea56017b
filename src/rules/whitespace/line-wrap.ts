import { columnAt, prefixOf } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { type Edit, replace } from "../../document/edit.ts";
import { contentLines, isDialectOnly } from "../../document/prose.ts";
import { type Span, spanOfMatch } from "../../document/span.ts";
import type { NodeOf } from "../../document/tree.ts";
import { displayWidth } from "../../document/width.ts";
import { layout } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { wholeNumber } from "../../engine/rule-options.ts";
import type { Style } from "../profiles.ts";
import { isPreformatted } from "./verbatim.ts";

type Wrap = NonNullable<Style["lineWrap"]>;

/** At the start of a line, this would open a block. */
const OPENS_BLOCK =
  /^(?:[-*+=_]+(?:\s|$)|\d+[.)](?:\s|$)|#{1,6}(?:\s|$)|[>|<:\u2E2E]|```|~~~|\[[^\]]*\]:|(?:import|export) |[#•])/;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3001-\u303F\uFF01-\uFF60]/u;
const ABBREVIATION = /(?:\b(?:e\.g|i\.e|etc|vs|cf|Mr|Mrs|Ms|Dr|St|No|Fig|approx)|\b[A-Z]|^\d+)\.$/;

export const lineWrap = defineRule({
  id: "line-wrap",
  aliases: ["MD013", "line-length"],
  severity: "error",
  cause: "other",
  fixes: ["layout"],
  concerns: "style",
  summary: "A paragraph that is not wrapped as `line_wrap` says",
  why: "Off until that is set to `none`, `sentence` or a column. With a column, only paragraphs that pass it are wrapped anew. Lines break at spaces, and never inside code, math or an address.",
  options: {
    lineWrap: wholeNumber("No wrapping, one sentence a line, or a column", {
      minimum: 20,
      orOneOf: ["none", "sentence"],
    }),
  },
  examples: [{ style: { lineWrap: "sentence" }, bad: "Boil it. Let it\ncool.\n", good: "Boil it.\nLet it cool.\n" }],
  check({ document, options: { lineWrap: wrap }, report }) {
    if (wrap === undefined) return;
    for (const paragraph of document.nodes("paragraph")) {
      const lines = contentLines(document, paragraph);
      if (isLaidOut(lines.map(({ text }) => text)) || isPreformatted(document, paragraph)) continue;
      if (typeof wrap === "number" && lines.every(({ line }) => displayWidth(line.text.trimEnd()) <= wrap)) continue;
      const edits = rewrap(document, paragraph, wrap);
      const [first] = edits;
      if (!first) continue;
      const style =
        wrap === "none" ? "on one line" : wrap === "sentence" ? "one sentence to a line" : `within ${wrap} columns`;
      report({
        at: document.lines.at(first.start),
        message: `The house style writes a paragraph ${style}`,
        fix: layout("Wrap it anew", edits),
      });
    }
  },
});

/** Lines that stand apart on purpose: labelled fields, rows, definitions, or another dialect's markers. */
function isLaidOut(lines: readonly string[]): boolean {
  const fields = lines.filter((text) => /^\p{Lu}[\p{L} -]{0,24}: /u.test(text));
  return (
    fields.length > 1 ||
    lines.some((text, index) => isDialectOnly(text) || (index > 0 && /^(?:\||: |\*\*[^*]+(?::\*\*|\*\*:))/.test(text)))
  );
}

function rewrap(document: Document, paragraph: NodeOf<"paragraph">, wrap: Wrap): Edit[] {
  const { masked } = document;
  const prefix = prefixOf(document, paragraph).padEnd(
    paragraph.parent?.type === "mdxJsxFlowElement" ? columnAt(document, paragraph.start) : 0,
  );
  const gaps = [...masked.slice(paragraph.start, paragraph.end).matchAll(/[ \t]*\n[ \t>]*|[ \t]+/g)]
    .map((match) => spanOfMatch(match, paragraph.start))
    .filter((gap) => isBreakable(document, gap));
  const edits: Edit[] = [];
  let column = columnAt(document, paragraph.start);
  const advance = (start: number, end: number): void => {
    const [first = "", ...later] = document.text.slice(start, end).split("\n");
    column = later.length > 0 ? displayWidth(later.at(-1) ?? "") : column + displayWidth(first);
  };
  advance(paragraph.start, gaps[0]?.start ?? paragraph.end);

  for (const [index, gap] of gaps.entries()) {
    const wordEnd = gaps[index + 1]?.start ?? paragraph.end;
    const word = document.text.slice(gap.end, wordEnd).split("\n", 1).join("");
    const breaks =
      wrap === "sentence"
        ? endsSentence(masked, gap)
        : wrap !== "none" && column + 1 + displayWidth(word.trimEnd()) > wrap;
    const isBroken = document.slice(gap).includes("\n");
    if (breaks !== isBroken) edits.push(replace(gap, breaks ? `\n${prefix}` : " "));
    column = breaks ? prefix.length : column + (isBroken ? 1 : gap.end - gap.start);
    advance(gap.end, wordEnd);
  }
  return edits;
}

function isBreakable(document: Document, gap: Span): boolean {
  const newline = document.slice(gap).indexOf("\n");
  const isInProse = document.isProse(gap.start + Math.max(0, newline));
  return (
    isInProse &&
    !followsAlertMarker(document, gap) &&
    // Joined, these lines would show a space that Chinese and Japanese do not write.
    !(
      newline !== -1 &&
      UNSPACED.test(document.text.charAt(gap.start - 1)) &&
      UNSPACED.test(document.text.charAt(gap.end))
    ) &&
    document.text[gap.start - 1] !== "\\" &&
    (newline !== -1 || !OPENS_BLOCK.test(document.masked.slice(gap.end, gap.end + 40)))
  );
}

function followsAlertMarker(document: Document, gap: Span): boolean {
  const { start } = document.lines.at(gap.start);
  return /^[\s>]*\[!\w+\]/.test(document.text.slice(start, Math.min(gap.start, start + 40)));
}

function endsSentence(text: string, gap: Span): boolean {
  const before = text.slice(Math.max(0, gap.start - 12), gap.start).replace(/["”’)*_]+$/, "");
  if (/[。！？]$/.test(before)) return true;
  return /[.!?]$/.test(before) && !ABBREVIATION.test(before) && /^[^\p{Ll}]/u.test(text.slice(gap.end, gap.end + 2));
}
