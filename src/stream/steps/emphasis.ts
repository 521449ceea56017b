import type { Document } from "../../document/document.ts";
import { closest } from "../../document/tree.ts";
import { cutAt, readDraft, type Step } from "../draft.ts";
import { endPhrase, type Mark, openPhrase, type Phrase } from "../phrase.ts";

const DELIMITER = /^(?:\*{1,3}|_{1,3}|~~)$/;
/** After these a run is a product, a power, part of a name or a wildcard: `2*3`, `f(x)**2`, `src/*`. */
const OPERAND = /[A-Za-z\d)\]}/^=<\\]/;
/** Names and patterns that begin like emphasis: `*.md`, `(*)`, `**kwargs`, `_private_name`. */
const LITERAL = /^(?:[*_]+[.,;:)\]}/=]|\*args\b|\*\*kwargs\b|_+[A-Za-z\d]+_[A-Za-z\d]|_(?:id|blank)\b)/;
/** Bounds the parses for one text. */
const MAX_OPEN = 4;

/** Holds back a marker at the very end that has nothing to mark yet, or is half of a closer, escape or entity. */
export const holdTrailingMark: Step = (draft) => {
  const phrase = openPhrase(draft);
  const mark = phrase?.marks.at(-1);
  if (!phrase || !mark || phrase.end < draft.text.length) return undefined;
  if (mark.text === "&") {
    const isEntity = /^&(?:#[\dA-Fa-fxX]{0,7}|[a-z]{2,8})$/.test(draft.text.slice(mark.start));
    return isEntity && !closest(draft.leafAt(mark.start), "link") ? cutAt(draft, mark.start) : undefined;
  }
  if (mark.end < phrase.end || !(DELIMITER.test(mark.text) || mark.text === "~" || mark.text === "\\"))
    return undefined;
  const open = openersIn(draft, phrase.marks.slice(0, -1));
  const isBare = /^[\s([{"“‘（「：，。、—*_~]?$/.test(mark.before) && mark.before !== mark.text[0];
  // Chinese and Japanese put no space before an opener.
  const isBareInCjk =
    mark.text === "**" && open.length === 0 && /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u.test(mark.before);
  const isHalfCloser = open.some(
    ({ text }) => mark.text === "\\" || (text !== mark.text && text.startsWith(mark.text)),
  );
  const isFailedCloser = !isHalfCloser && followsFailedOpener(phrase, mark);
  return (isBare || isBareInCjk || isHalfCloser) && !isFailedCloser ? cutAt(draft, mark.start) : undefined;
};

/** `** bold **` does not render, but it is finished. */
function followsFailedOpener({ marks }: Phrase, mark: Mark): boolean {
  return mark.text.length > 1 && marks.filter(({ text }) => text === mark.text).length % 2 === 0;
}

/** The runs that a writer meant as openers and has not answered, outermost first. */
function openersIn(draft: Document, marks: readonly Mark[]): Mark[] {
  const open: Mark[] = [];
  for (const mark of marks) {
    if (!DELIMITER.test(mark.text) || closest(draft.leafAt(mark.start), "link")) continue;
    const opens = mayOpen(draft, mark);
    const isHalfUsed = draft.text[mark.end] === mark.text[0];
    // A pair that the parser refuses, such as `**“a”**b`, is finished all the same. So is `_a and _b`.
    const twin = isHalfUsed ? -1 : open.findLastIndex(({ text }) => text === mark.text);
    if (twin !== -1 && (opens || mark.text.length > 1)) open.length = twin;
    else if (opens) open.push(mark);
    if (open.length > MAX_OPEN) open.shift();
  }
  return open;
}

function mayOpen(draft: Document, { text, before, after, start }: Mark): boolean {
  if (!/\S/.test(after) || OPERAND.test(before) || LITERAL.test(draft.text.slice(start, start + 40))) return false;
  if (text.startsWith("_") && /[\p{L}\p{N}]/u.test(before)) return false;
  return !(text === "*" && /\S/.test(before) && /\d/.test(after));
}

export const closeEmphasis: Step = (draft) => {
  const phrase = openPhrase(draft);
  if (!phrase) return undefined;
  const open = openersIn(draft, phrase.marks);
  // The parser has the last word: all the closers, or else all but one, must turn into markup.
  for (const openers of [open, ...open.map((_, index) => open.toSpliced(index, 1))]) {
    if (openers.length === 0) continue;
    const closers = openers
      .map(({ text }) => text)
      .reverse()
      .join("");
    const closed = endPhrase(draft, phrase, phrase.end, closers);
    const result = readDraft(closed);
    const isMarkup = (offset: number): boolean => result.leafAt(offset) === undefined;
    if (openers.every(({ start }) => isMarkup(start)) && isMarkup(phrase.end + closers.length - 1)) return closed;
  }
  return undefined;
};
