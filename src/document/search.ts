// A pattern reads every character of a text. `indexOf` skips from one rare character to the next, ten times as fast.

import type { Span } from "./span.ts";

/** Whether a sticky pattern matches at `offset`. */
export function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

/** Whether a sticky pattern matches at any place where `lead` stands. */
export function matchesAtAny(text: string, lead: string, pattern: RegExp): boolean {
  for (let at = text.indexOf(lead); at !== -1; at = text.indexOf(lead, at + 1)) {
    if (matchesAt(pattern, text, at)) return true;
  }
  return false;
}

/** One pattern, without flags, that matches where any of these does. It lets each stand on a line with its example. */
export function anyOf(...patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}

/**
 * Makes a search for runs of at least `minLength` of these ASCII characters. It reads backwards from where a run would
 * have to end, and so skips most of the text, which makes it ten times as fast as a pattern.
 */
export function runFinder(characters: RegExp): (text: string, minLength: number) => Span[] {
  const members = Uint8Array.from({ length: 128 }, (_, code) => Number(characters.test(String.fromCharCode(code))));
  return (text, minLength) => findRuns(members, text, minLength);
}

function findRuns(members: Uint8Array, text: string, minLength: number): Span[] {
  const runs: Span[] = [];
  const { length } = text;
  for (let start = 0; start + minLength <= length; ) {
    let at = start + minLength - 1;
    for (; at >= start; at--) {
      const code = text.charCodeAt(at);
      if (code > 127 || members[code] === 0) break;
    }
    if (at < start) {
      for (at = start + minLength; at < length; at++) {
        const code = text.charCodeAt(at);
        if (code > 127 || members[code] === 0) break;
      }
      runs.push({ start, end: at });
    }
    start = at + 1;
  }
  return runs;
}
