// Cuts lists and texts to what one reply can hold, and says how to get the rest.

import { redactSecrets } from "../engine/secrets/redact.ts";
import { UsageError } from "../workspace/errors.ts";
import { countTokens } from "../workspace/tokens.ts";

export interface Reply {
  readonly lines: readonly string[];
  /** A document's own text, each in a block of its own. It may be written back, so nothing in it is hidden. */
  readonly texts?: readonly string[];
  readonly isError?: boolean;
}

/** For the list in one reply. */
const LIST_TOKENS = 1500;

const MAX_ROW_LENGTH = 300;

/** Hides secrets first, since half of one would not be recognised. */
export function oneShortLine(text: string, maxLength = MAX_ROW_LENGTH): string {
  const line = redactSecrets(text).replace(/[\r\n]+/g, " ");
  return line.length <= maxLength ? line : `${line.slice(0, maxLength).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

export function firstOf(rows: readonly string[], most: number, onRest: (count: number) => string): string[] {
  return rows.length <= most ? [...rows] : [...rows.slice(0, most), onRest(rows.length - most)];
}

export interface Row {
  readonly text: string;
  /** Printed once above the rows that share it. */
  readonly group?: string | undefined;
}

interface Listing<Item> {
  rowOf(item: Item): Row;
  /** How to get the `count` items that did not fit, of which the first has the index `next`. */
  onRest(count: number, next: number): string;
  readonly offset?: number | undefined;
  readonly budget?: number;
}

/** As many items as fit the budget, and at least one. */
export function listed<Item>(items: readonly Item[], listing: Listing<Item>): string[] {
  const { rowOf, onRest, offset = 0, budget = LIST_TOKENS } = listing;
  if (offset > 0 && offset >= items.length) return [`The offset is past the last of ${items.length}. Lower it.`];
  const lines: string[] = [];
  let spent = 0;
  let current: string | undefined;
  for (const [index, item] of items.slice(offset).entries()) {
    const { text, group } = rowOf(item);
    const line = group === undefined || group === current ? text : `${oneShortLine(group)}\n${text}`;
    current = group;
    spent += countTokens(`${line}\n`);
    if (spent > budget && index > 0) return [...lines, onRest(items.length - offset - index, offset + index)];
    lines.push(line);
  }
  return lines;
}

export function repeatWithOffset(count: number, next: number): string {
  return `${count} more: repeat with offset=${next}.`;
}

/** The most text in one reply. Clients refuse or cut much more. */
export const TEXT_TOKENS = 12_000;

export function pageFrom(text: string, offset: number, budget = TEXT_TOKENS): string {
  if (offset > 0 && offset >= text.length)
    throw new UsageError(`offset ${offset} is past the end of the text, at ${text.length}. Lower it.`);
  return pageOf(text.slice(offset), budget);
}

/** A reply whose point is `text`. The notes come only with its first page. */
export function withResult(notes: readonly string[], text: string, offset = 0): Reply {
  const page = pageFrom(text, offset);
  const end = offset + page.length;
  const rest = end < text.length ? [`Cut, ${text.length - end} characters early: repeat with offset=${end}.`] : [];
  return { lines: [...(offset === 0 ? notes : []), ...rest], texts: [page] };
}

/** Few tokens are longer, so nothing further on need be counted. */
const MAX_TOKEN_LENGTH = 16;

/** The longest start of `text` within `budget` tokens: whole lines, or else part of the first. Never empty. */
function pageOf(text: string, budget: number): string {
  const fits = (length: number): boolean => countTokens(text.slice(0, length)) <= budget;
  let [fitting, tooLong] = [0, Math.min(text.length, budget * MAX_TOKEN_LENGTH) + 1];
  if (tooLong > text.length && fits(text.length)) return text;
  while (tooLong - fitting > 1) {
    const middle = (fitting + tooLong) >> 1;
    if (fits(middle)) fitting = middle;
    else tooLong = middle;
  }
  const start = text.slice(0, splitsPair(text, fitting) ? fitting - 1 : fitting);
  const wholeLines = start.slice(0, Math.max(start.lastIndexOf("\n"), start.lastIndexOf("\r")) + 1);
  return wholeLines || start || text.slice(0, splitsPair(text, 1) ? 2 : 1);
}

/** Whether `offset` is inside a surrogate pair or a CRLF. */
function splitsPair(text: string, offset: number): boolean {
  return offset > 0 && /^(?:[\uD800-\uDBFF][\uDC00-\uDFFF]|\r\n)/.test(text.slice(offset - 1, offset + 1));
}
