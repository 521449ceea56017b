import type { Document } from "../../document/document.ts";
import { isEscaped } from "../../document/prose.ts";
import { type Span, spanOfMatch } from "../../document/span.ts";
import { closest } from "../../document/tree.ts";
import { isPreformatted } from "../whitespace/verbatim.ts";
import { listedNumbersOf, sourceListOf } from "./source-list.ts";

/** A run of citation numbers in plain text: `[1]`, `[1][2]`, `[1, 2]` or `【1】`. */
export interface Marker extends Span {
  readonly numbers: readonly number[];
}

const RUN = /(?:\[[1-9]\d{0,2}(?:, ?[1-9]\d{0,2}){0,20}\]|【[1-9]\d{0,2}】){1,30}(?![(:])/g;
const AFTER_SENTENCE = /(?:\p{L}{2}|[\d%)"”*])[.!?。！？]["”*]{0,3} ?$/u;
const AFTER_WORD = /(?:(?:^|[\s*("“-])\p{L}\p{Ll}{2,}|\s\p{Lu}{2,}|\p{Lo}|[\s$]\d[\d.,]*%?|[,;:"”*)])[*]{0,2} ?$/u;
const BEFORE_STOP = /^(?:[.,;:!?。，；]|\s*$|\s*\|)/;
const WORDS_FOR_A_HABIT = 3;

/** Leaves out indexing such as `x[1]`, and the entries of the list itself. */
export function markersOf(document: Document): Marker[] {
  const body = sourceListOf(document)?.body;
  const listed = listedNumbersOf(document);
  const candidates = [...document.matchProse(RUN)].flatMap((match) => {
    const at = spanOfMatch(match);
    const leaf = document.leafAt(at.start);
    const isEntry = body && body.start <= at.start && at.start < body.end;
    if (
      isEntry ||
      isEscaped(document.text, at.start) ||
      closest(leaf, "link", "linkReference") ||
      isPreformatted(document, leaf)
    )
      return [];
    const before = document.masked.slice(Math.max(0, at.start - 40), at.start).replace(/^.*\n/s, "");
    const numbers = match[0].match(/\d+/g)?.map(Number) ?? [];
    const isListed = numbers.every((number) => listed.has(number));
    const followsWord = AFTER_WORD.test(before) && !/\w\([^()]*\)$/.test(before);
    const isSure =
      (AFTER_SENTENCE.test(before) && !match[0].includes(",")) || (isListed && (followsWord || /[\s(]$/.test(before)));
    const isLikely =
      followsWord && !match[0].includes(",") && BEFORE_STOP.test(document.text.slice(at.end, at.end + 3));
    return isSure || isLikely ? { ...at, numbers, isSure, word: /\S*\s*$/.exec(before)?.[0] } : [];
  });
  // "claim[1]." and "items[1]." look alike, so it takes one sure marker, or several such, to tell.
  const cites =
    candidates.some(({ isSure }) => isSure) ||
    (candidates.some(({ numbers }) => numbers.includes(1)) &&
      new Set(candidates.map(({ word }) => word)).size >= WORDS_FOR_A_HABIT);
  return cites ? candidates : [];
}

/** Behind a space, `[1, 2]` may be an interval as well, and keeps its form. */
export function isPlainList({ text }: Document, { start, end }: Span): boolean {
  return text[start - 1] === " " && text.slice(start, end).includes(",");
}
