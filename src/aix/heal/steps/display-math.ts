import { type Document, perDocument } from "../../../document/document.ts";
import type { Span } from "../../../document/span.ts";
import { cutAt, type Step } from "../draft.ts";
import { continuationAt } from "./fence.ts";
import { CONTAINER_MARKERS } from "./line-markers.ts";
import { completeTex } from "./tex.ts";

/** Display math that is not a dialect span: it is still open, or has blank lines. */
interface Formula extends Span {
  /** The closer that it lacks. */
  readonly missing: string | undefined;
}

/** An opener that goes unanswered for longer is taken for a stray one. */
const MAX_FORMULA = 4000;
const SECTION_BREAK = /\n[ \t>]*(?:#{1,6} |```|~~~)/;
const BLANK_LINE = /\n[ \t>]*\n/;

/** These are found apart from the tree, since the parser sees lists and headings in the lines of a formula. */
export const looseFormulas = perDocument((draft): readonly Formula[] => {
  const formulas: Formula[] = [];
  for (const { 0: opener, index: start } of draft.masked.matchAll(/(?<![\\$])(?:\$\$(?!\$)|\\\[)/g)) {
    if (start < (formulas.at(-1)?.end ?? 0) || !draft.isProse(start + 1) || !opensLine(draft, start)) continue;
    const closer = opener === "$$" ? "$$" : "\\]";
    const ahead = draft.text.slice(start + 2, start + 2 + MAX_FORMULA);
    const length = ahead.indexOf(closer);
    const body = length === -1 ? ahead : ahead.slice(0, length);
    const standsAlone = /^[ \t]*\n/.test(body);
    if (SECTION_BREAK.test(body) || (!standsAlone && (BLANK_LINE.test(body) || isEscapedBracket(opener, body))))
      continue;
    if (length !== -1) formulas.push({ start, end: start + length + 4, missing: undefined });
    else if (body.length < MAX_FORMULA) formulas.push({ start, end: draft.text.length, missing: closer });
  }
  return formulas;
});

function opensLine(draft: Document, offset: number): boolean {
  const line = draft.lines.at(offset);
  return CONTAINER_MARKERS.exec(line.text)?.[0].length === offset - line.start;
}

/** `\[1] Smith` and `\[see below` */
function isEscapedBracket(opener: string, body: string): boolean {
  return opener === "\\[" && /^(?:[^\s[\\][^[]*\]|\p{L}{3})/u.test(body);
}

export const closeDisplayMath: Step = (draft) => {
  const formula = looseFormulas(draft).at(-1);
  if (!formula?.missing) return undefined;
  const { start, missing } = formula;
  const arrived = draft.text.slice(start + 2);
  const tex = completeTex(
    withoutTrailingMargins(
      arrived.endsWith(missing.charAt(0)) && !arrived.endsWith("\\\\") ? arrived.slice(0, -1) : arrived,
    ),
  );
  if (/^[\s>]*$/.test(tex)) return cutAt(draft, start);
  const gap = /^[ \t]*\n/.test(arrived) ? `\n${continuationAt(draft, start)}` : (/^ /.exec(arrived)?.[0] ?? "");
  return draft.text.slice(0, start + 2) + tex + gap + missing;
};

function withoutTrailingMargins(text: string): string {
  const lines = text.split("\n");
  return lines.slice(0, lines.findLastIndex((line) => /[^\s>]/.test(line)) + 1).join("\n");
}

/** Whether the text ends with such a formula, which no other step must take for prose. */
export function endsInFormula(draft: Document): boolean {
  return looseFormulas(draft).at(-1)?.end === draft.text.trimEnd().length;
}
