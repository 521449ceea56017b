import type { Document } from "../../document/document.ts";
import { closest } from "../../document/tree.ts";
import { cutAt, endPhrase, type Mark, openPhrase, type Phrase, readDraft, type Step } from "../draft.ts";

const DELIMITER = /^(?:\*{1,3}|_{1,3}|~~)$/;
/** After these a run is a product, a power, part of a name or a wildcard: `2*3`, `f(x)**2`, `src/*`. */
const OPERAND = /[A-Za-z\d)\]}/^=<\\]/;
/** Names and patterns that begin like emphasis: `*.md`, `(*)`, `**kwargs`, `_private_name`. */
const LITERAL = /^(?:[*_]+[.,;:)\]}/=]|\*args\b|\*\*kwargs\b|_+[A-Za-z\d]+_[A-Za-z\d]|_(?:id|blank)\b)/;
/** Each open run can cost `closeEmphasis` another parse. */
const MAX_OPEN = 4;

const HALF_ENTITY = /^&(?:#[\dA-Fa-fxX]{0,7}|[a-z]{2,8})$/;

/** Holds back a marker at the very end that has nothing to mark yet, or is half of a closer, escape or entity. */
export const holdTrailingMark: Step = (draft) => {
  const phrase = openPhrase(draft);
  const mark = phrase?.marks.at(-1);
  if (!phrase || !mark || phrase.end < draft.text.length) return undefined;
  const isHeld = mark.text === "&" ? isHalfEntity(draft, mark) : isUndecided(draft, phrase, mark);
  return isHeld ? cutAt(draft, mark.start) : undefined;
};

/** `&am`, unless it is part of an address. */
function isHalfEntity(draft: Document, { start }: Mark): boolean {
  return HALF_ENTITY.test(draft.text.slice(start)) && !closest(draft.leafAt(start), "link");
}

function isUndecided(draft: Document, phrase: Phrase, mark: Mark): boolean {
  const isMarker = DELIMITER.test(mark.text) || mark.text === "~" || mark.text === "\\";
  if (mark.end < phrase.end || !isMarker) return false;
  const open = openersIn(draft, phrase.marks.slice(0, -1));
  if (isHalfCloser(mark, open)) return true;
  return standsAsOpener(mark, open) && !followsFailedOpener(phrase, mark);
}

/** The last star of `**a*`, or a backslash that would escape the closer to be added. */
function isHalfCloser(mark: Mark, open: readonly Mark[]): boolean {
  return open.some(({ text }) => mark.text === "\\" || (text !== mark.text && text.startsWith(mark.text)));
}

/** `a **`, `(*`, and `这是**`, since Chinese and Japanese put no space before an opener. */
function standsAsOpener({ text, before }: Mark, open: readonly Mark[]): boolean {
  if (/^[\s([{"“‘（「：，。、—*_~]?$/.test(before) && before !== text[0]) return true;
  return text === "**" && open.length === 0 && /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u.test(before);
}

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
  const isInWord = text.startsWith("_") && /[\p{L}\p{N}]/u.test(before); // `café_au`
  const isProduct = text === "*" && /\S/.test(before) && /\d/.test(after); // `5%*2`
  return !isInWord && !isProduct;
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
