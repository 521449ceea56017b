import { prefixOf } from "../../document/containers.ts";
import { type Document, perDocument } from "../../document/document.ts";
import type { Span } from "../../document/span.ts";
import { cutAt, type Step } from "../draft.ts";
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
const MATH_BELOW = /^[ \t]*\n.*[\\=^]/;
/** `\[1] Smith` and `\[see below` */
const ESCAPED_BRACKET = /^(?:[^\s[\\][^[]*\]|\p{L}{3})/u;
const DELIMITER = /(?<![\\$])\$\$(?!\$)|(?<!\\)\\[[\]]/g;

/** These are found apart from the tree, since the parser sees lists and headings in the lines of a formula. */
export const looseFormulas = perDocument((draft): readonly Formula[] => {
  const formulas: Formula[] = [];
  const delimiters = [...draft.text.matchAll(DELIMITER)];
  for (const [position, { 0: opener, index: start }] of delimiters.entries()) {
    if (opener === "\\]" || start < (formulas.at(-1)?.end ?? 0) || !draft.isProse(start + 1)) continue;
    const closer = opener === "$$" ? "$$" : "\\]";
    const next = delimiters[position + 1];
    const body = draft.text.slice(start + 2, next?.index);
    if ((next && next[0] !== closer) || !isFormula(draft, start, body)) continue;
    formulas.push(
      next ? { start, end: next.index + 2, missing: undefined } : { start, end: draft.text.length, missing: closer },
    );
  }
  return formulas;
});

function isFormula(draft: Document, start: number, body: string): boolean {
  if (body.length > MAX_FORMULA || SECTION_BREAK.test(body)) return false;
  const before = draft.text.slice(draft.lines.at(start).start, start);
  // Behind text it may be a price, as in "Cost: $$", so the next line must look like math.
  if (before.replace(CONTAINER_MARKERS, "") !== "") return !before.includes("$$") && MATH_BELOW.test(body);
  if (/^[ \t]*\n/.test(body)) return true;
  return !BLANK_LINE.test(body) && !(draft.text[start] === "$" ? /^[;,.)]/ : ESCAPED_BRACKET).test(body);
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
  const gap = /^[ \t]*\n/.test(arrived)
    ? `\n${prefixOf(draft, draft.leafAt(start + 1) ?? draft.root)}`
    : (/^ /.exec(arrived)?.[0] ?? "");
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
