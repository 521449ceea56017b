// A pattern reads every character of a text. `indexOf` skips from one rare character to the next, ten times as fast.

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
