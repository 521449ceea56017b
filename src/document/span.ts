/** A half-open range of UTF-16 offsets into a document's text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export function span(start: number, end: number): Span {
  return { start, end };
}

/** Where a regular expression matched, when it ran on text that begins at `base`. */
export function spanOfMatch(match: RegExpExecArray, base = 0): Span {
  return { start: base + match.index, end: base + match.index + match[0].length };
}

/** As `matchAll`, which copies the pattern at every call and so costs more than most searches. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push(match);
    if (match[0] === "") pattern.lastIndex++;
  }
  return matches;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The index of the first item that passes `test`, which must fail and then pass along `items`. */
export function firstIndexWhere<T>(items: readonly T[], test: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The span that holds `offset`, among sorted spans that do not overlap. */
export function spanAt<T extends Span>(sorted: readonly T[], offset: number): T | undefined {
  const found = sorted[firstIndexWhere(sorted, (item) => item.end > offset)];
  return found && found.start <= offset ? found : undefined;
}

/** The spans that overlap `range`, among sorted spans that do not overlap each other. */
export function spansWithin<T extends Span>(sorted: readonly T[], range: Span): T[] {
  const from = firstIndexWhere(sorted, (item) => item.end > range.start);
  const to = firstIndexWhere(sorted, (item) => item.start >= range.end);
  return sorted.slice(from, to);
}

/** The union of `spans`, sorted, with those that overlap or touch joined. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const next of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && next.start <= last.end) merged[merged.length - 1] = span(last.start, Math.max(last.end, next.end));
    else merged.push(span(next.start, next.end));
  }
  return merged;
}
