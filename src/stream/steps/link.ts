import type { Document } from "../../document/document.ts";
import { closest } from "../../document/tree.ts";
import { arrivingLine, cutAt, lastBlock, type Mark, openPhrase, type Phrase, type Step } from "../draft.ts";

/** An address and perhaps a title, short of the closing parenthesis. */
const HALF_DESTINATION = /^\(\s*(?:(?:<[^<>\n]*>?|[^\s<]\S*)(?:(?<!\s)\s+(?:"[^"]*"?|'[^']*'?|\([^()]*\)?))?)?$/;
const HALF_REFERENCE = /^\[[^[\]\n]*$/;
/** `[1`, `[0, 1)`, `[ a` and `[/tag`: a citation, an interval, an array, a closing tag. */
const NO_LABEL = /^(?:[\s/\\']|-?[\d.]+(?:[,^*/+]|$| [^\p{L}])|[^()]*\))/u;
const TRAILING_ADDRESS = /(?<!\S)(?=\S*$)\S*?(?:https?:\/\/|www\.|\w@)/i;

/** Holds back what follows the `]` of a link or image, until the address or reference is whole. */
export function holdDestination(draft: Document, phrase: Phrase, mark: Mark): string | undefined {
  if (mark.text !== "]" || (mark.after !== "(" && mark.after !== "[")) return undefined;
  const rest = draft.text.slice(mark.end, phrase.end);
  if (!(mark.after === "(" ? HALF_DESTINATION : HALF_REFERENCE).test(rest)) return undefined;
  const opener = openerOf(phrase, mark);
  if (!opener) return undefined;
  if (mark.after === "(") {
    const isUnclosed = rest.split("(").length > rest.split(")").length || /\s["']/.test(rest);
    return isUnclosed ? unlinked(draft, opener, mark.start) : undefined;
  }
  // "a[i][j" and "[1][2" keep their brackets.
  const isLabel = !isIndex(draft, opener) && !NO_LABEL.test(draft.text.slice(opener.end, mark.start));
  return isLabel || opener.text === "![" ? unlinked(draft, opener, mark.start) : undefined;
}

/** Holds back the `[` of a label that is still open, and all of an image or a footnote mark. */
export const holdLabel: Step = (draft) => {
  const phrase = openPhrase(draft);
  if (!phrase) return undefined;
  const open: Mark[] = [];
  for (const mark of phrase.marks) {
    if (mark.text === "[" || mark.text === "![") open.push(mark);
    else if (mark.text === "]") open.pop();
  }
  const last = phrase.marks.at(-1);
  const justClosed = last?.text === "]" && last.end === draft.text.length ? openerOf(phrase, last) : undefined;
  if (justClosed?.text === "![") return cutAt(draft, justClosed.start);

  const opener = open.at(-1);
  if (!opener) return undefined;
  const label = draft.text.slice(opener.end);
  if (opener.text === "![" || /^(?:\^[\w-]*)?$/.test(label)) return cutAt(draft, opener.start);
  if (isIndex(draft, opener) || NO_LABEL.test(label) || label.includes("\\]")) return undefined;
  // Out of its brackets, a label that is an address would itself be a link.
  return unlinked(draft, opener, opener.end + (TRAILING_ADDRESS.exec(label)?.index ?? label.length));
};

/** Holds back a bare address, a definition or a `[label]` at the very end, although an answer can end in each. */
export const holdPossibleLink: Step = (draft) => {
  const block = lastBlock(draft);
  const { length } = draft.text;
  if (block.type === "definition") return block.end > arrivingLine(draft).start ? cutAt(draft, block.start) : undefined;
  if (block.type === "paragraph" && /^\[[^\]]+\]:\s*$/.test(draft.text.slice(block.start)))
    return cutAt(draft, block.start);
  const phrase = openPhrase(draft);
  if (phrase?.end !== length) return undefined;
  // Punctuation behind an address is not part of the link yet, but may become so.
  const link = draft.nodes("link").at(-1);
  if (link && !/[[<]/.test(draft.text.charAt(link.start)) && /^[.,:;!?_~&(-]*$/.test(draft.text.slice(link.end)))
    return cutAt(draft, link.start);
  const last = phrase.marks.at(-1);
  const opener = last?.text === "]" && last.end === length ? openerOf(phrase, last) : undefined;
  if (!opener || isIndex(draft, opener) || closest(draft.leafAt(opener.start), "link")) return undefined;
  return /^[\s\d^]/.test(opener.after) ? undefined : unlinked(draft, opener, length - 1);
};

/** The bracket that `closer` answers. */
function openerOf({ marks }: Phrase, closer: Mark): Mark | undefined {
  let depth = 0;
  return marks.findLast(({ start, text }) => {
    if (start > closer.start) return false;
    if (text === "]") depth++;
    return (text === "[" || text === "![") && --depth === 0;
  });
}

/** `a[i`, `a[i][j` and `f(x)[0`, but not the links in `[a](b)[c` and `_[c`. */
function isIndex(draft: Document, { before, start }: Mark): boolean {
  return (
    /[\w\])]/.test(before) &&
    draft.isProse(start - 1) &&
    !/(?:^|\s)_+$/.test(draft.text.slice(Math.max(0, start - 4), start))
  );
}

/** A link shows as its label, and an image as nothing, until the whole address is there. */
function unlinked(draft: Document, opener: Mark, labelEnd: number): string {
  return draft.text.slice(0, opener.start) + (opener.text === "[" ? draft.text.slice(opener.end, labelEnd) : "");
}
