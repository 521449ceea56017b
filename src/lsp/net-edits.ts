import { applyEdits, type Edit, type OffsetMap } from "../document/edit.ts";
import type { SourceText } from "../document/source-text.ts";
import { mergeSpans, type Span, span } from "../document/span.ts";
import { sharedEnds } from "../edit/change.ts";

/**
 * The smallest edits that do what `rounds` of edits did, one after another, to make `after` of `before`.
 * Their spans are in `before.text`, and their texts have the line ends of `after.raw`.
 */
export function netEdits(before: SourceText, after: SourceText, rounds: readonly OffsetMap[]): Edit[] {
  const written = rounds.reduce<Span[]>(
    (spans, map) => mergeSpans([...spans.map((touched) => map.forwardSpan(touched)), ...map.results]),
    [],
  );
  const traced = written.map((to) => ({ from: rounds.reduceRight((at, map) => map.backwardSpan(at), to), to }));
  const replayed = applyEdits(
    before.text,
    traced.map(({ from, to }) => ({ ...from, text: after.text.slice(to.start, to.end) })),
  );
  // The rounds mislead where the fix loop took them back, or where an edit made one line end of a CR and an LF.
  const pairs =
    replayed === after.text ? traced : [{ from: span(0, before.text.length), to: span(0, after.text.length) }];
  return pairs.flatMap(({ from, to }) => {
    const { head, tail } = sharedEnds(before.text.slice(from.start, from.end), after.text.slice(to.start, to.end));
    const text = after.raw.slice(after.rawOffset(to.start + head), after.rawOffset(to.end - tail));
    const edit = { start: from.start + head, end: from.end - tail, text };
    return edit.start === edit.end && text === "" ? [] : edit;
  });
}
