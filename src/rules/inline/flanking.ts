import type { Document } from "../../document/document.ts";
import { insert, remove } from "../../document/edit.ts";
import type { Span } from "../../document/span.ts";
import { matchesOf, spanOfMatch } from "../../document/span.ts";
import type { Exception, FixEdit } from "../../engine/exceptions.ts";
import { respell, toMarkup } from "../../engine/exceptions.ts";

// GitHub's parser counts ASCII symbols as punctuation, but not emoji or currency signs.
const PUNCTUATION = /[\p{P}$+<=>^`|~]/u;
const LETTER = /[\p{L}\p{N}]/u;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
const PAIRS = ["（）", "()", "「」", "『』", "【】", "《》", "〈〉", "“”", "‘’", '""', "''"];
const TAGS = ["em", "strong"];

/** Mends markers that fail because they stand between punctuation and a letter. */
export function mendFlanking(document: Document, opener: Span, closer: Span): FixEdit[] | undefined {
  const { masked } = document;
  const content = masked.slice(opener.end, closer.start);
  const [before, after] = [masked[opener.start - 1] ?? " ", masked[closer.end] ?? " "];
  const openerFails = PUNCTUATION.test(content.charAt(0)) && LETTER.test(before);
  const closerFails = PUNCTUATION.test(content.slice(-1)) && LETTER.test(after);
  if ((!openerFails && !closerFails) || content !== content.trim() || !/[\p{L}\p{N}\u2E2E]/u.test(content))
    return undefined;

  // What begins like this follows a closing marker.
  if (/^[:：,，。;；)）]/.test(content)) return undefined;
  const marker = document.slice(opener);
  const isSpaced = !(openerFails && UNSPACED_SCRIPT.test(before)) && !(closerFails && UNSPACED_SCRIPT.test(after));
  if (isSpaced && !/[：，。！？；]$/.test(content)) {
    // Among Latin letters the same shape is arithmetic, as in "x**(n-1) + (y)**k", unless it is a label or a sentence.
    const isLabel =
      marker.length > 1 && !openerFails && !LETTER.test(before) && /[:.!?)"”`]$(?<=\p{L}{2}.+)/u.test(content);
    if (!isLabel) return undefined;
    // A plural's "s" must stay on its word.
    if (/[:.!?]$/.test(content) || !/^s\b/.test(masked.slice(closer.end, closer.end + 2)))
      return [insert(closer.end, " ")];
  }
  if (marker.length === 1 && (/[=+]|^\(/.test(content) || !UNSPACED_SCRIPT.test(content))) return undefined;

  const [lead, trail] = movableEnds(content, openerFails, closerFails);
  const [start, end] = [opener.end + lead, closer.start - trail];
  const kept = masked.slice(start, end);
  const isMended = (!openerFails || lead > 0) && (!closerFails || trail > 0) && kept !== "" && kept === kept.trim();
  const cutsOtherSyntax =
    (lead > 0 && !document.isProse(opener.end)) ||
    (trail > 0 && !(document.isProse(closer.start - 1) && document.isProse(end)));
  if (isMended && !cutsOtherSyntax) {
    return [
      ...(lead > 0 ? [remove(opener), insert(start, marker)] : []),
      ...(trail > 0 ? [insert(end, marker), remove(closer)] : []),
    ];
  }
  const tags = marker.length === 3 ? TAGS : TAGS.slice(marker.length - 1, marker.length);
  return [
    respell(opener, tags.map((tag) => `<${tag}>`).join("")),
    respell(
      closer,
      tags
        .map((tag) => `</${tag}>`)
        .reverse()
        .join(""),
    ),
  ];
}

/** How many characters at each end of `content` can go outside the markers without parting a pair of brackets. */
function movableEnds(content: string, openerFails: boolean, closerFails: boolean): [number, number] {
  const pair = PAIRS.find((brackets) => content.endsWith(brackets.charAt(1)));
  const pairStart = pair ? content.lastIndexOf(pair.charAt(0), content.length - 2) : -1;
  if (pairStart === 0) return [1, 1];
  if (openerFails || !closerFails) return [0, 0];
  if (pairStart > 0) {
    // A gloss in brackets can stand outside; the end of a quotation cannot.
    const isGloss = pair === "（）" || pair === "()";
    return [0, isGloss ? content.length - content.slice(0, pairStart).trimEnd().length : 0];
  }
  return [0, /[:：,，.。!！?？;；、…]+$/.exec(content.slice(-8))?.[0].length ?? 0];
}

const FARTHEST_MATE = 300;

/** Names the asterisks around `range` that pair up once a fix has set one of them free. */
export function starsAround(document: Document, range: Span): Exception[] {
  const start = Math.max(document.lines.at(range.start).start, range.start - FARTHEST_MATE);
  const end = Math.min(document.lines.at(range.end).end, range.end + FARTHEST_MATE);
  return matchesOf(document.text.slice(start, end), /\*+/g).map((run) => toMarkup(spanOfMatch(run, start)));
}
