function longestBacktickRun(text: string): number {
  let longest = 0;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  return longest;
}

/** A code span that shows `code`, whatever backticks it holds. */
export function codeSpan(code: string): string {
  const delimiter = "`".repeat(longestBacktickRun(code) + 1);
  const padding = /^`|`$/.test(code) ? " " : "";
  return `${delimiter}${padding}${code}${padding}${delimiter}`;
}

/** A fence that no line of `code` can close. */
export function backticksAround(code: string): string {
  return "`".repeat(Math.max(3, longestBacktickRun(code) + 1));
}
