import type { TokenCounter } from "./outline.ts";

/** Few tokens are longer, so nothing further on need be counted. */
const LONGEST_TOKEN = 16;

/** The longest start of `text` within `budget` tokens: whole lines, or else part of the first. Never empty. */
export function pageOf(text: string, budget: number, countTokens: TokenCounter): string {
  const fits = (length: number): boolean => countTokens(text.slice(0, length)) <= budget;
  let [fitting, tooLong] = [0, Math.min(text.length, budget * LONGEST_TOKEN) + 1];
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
