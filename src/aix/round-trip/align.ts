import { diffArrays } from "diff";
import { firstIndexWhere } from "../../document/span.ts";
import { isSubsequence } from "./block.ts";

/** A block, as far as finding it again goes. */
export interface Unit {
  /** Equal for blocks that are surely the same. */
  readonly key: string;
  readonly words: string;
  /** Missing for a paragraph. Any other block is matched, as a last resort, with one of its kind in its place. */
  readonly kind?: string | undefined;
  /** The words of each cell of a row that may wrap, which interleaves them. */
  readonly columns?: readonly string[] | undefined;
}

/** The units of the copy, from `first` to `last`, that hold one of the source. */
export interface Match {
  readonly first: number;
  readonly last: number;
  /** It starts within a unit that also holds the block before it. */
  readonly isJoined?: boolean;
  readonly isReworded?: boolean;
}

type Matches = (Match | undefined)[];

/** Unmatched units between two matches, as half-open ranges. */
interface Gap {
  readonly from: number;
  readonly to: number;
  readonly copyFrom: number;
  readonly copyTo: number;
}

/** The exact diff takes time in the square of this. */
const MAX_EDITS = 1000;
/** How many units of the copy are tried for a block that has no exact match. */
const LOOK_AHEAD = 24;
const MIN_SIMILARITY = 0.5;

/** Finds each unit of the source in the copy, in order: the same, then split or joined, then reworded, then replaced. */
export function align(source: readonly Unit[], copy: readonly Unit[]): Matches {
  const matches: Matches = source.map(() => undefined);
  // Separators and lone braces are all alike, so words fix the places first.
  const passes = [matchSame(({ words }) => words !== ""), matchRuns, matchSame(({ words }) => words === "")];
  for (const pass of [...passes, matchAlike, matchByPlace])
    for (const gap of gapsIn(matches, copy.length)) pass(source, copy, gap, matches);
  return matches;
}

function matchSame(isWanted: (unit: Unit) => boolean): typeof matchRuns {
  const wantedIn = (units: readonly Unit[], from: number, to: number): { key: string; at: number }[] =>
    units.slice(from, to).flatMap((unit, index) => (isWanted(unit) ? { key: unit.key, at: from + index } : []));
  return (source, copy, gap, matches) => {
    const [ours, theirs] = [wantedIn(source, gap.from, gap.to), wantedIn(copy, gap.copyFrom, gap.copyTo)];
    const [keys, copyKeys] = [ours.map(({ key }) => key), theirs.map(({ key }) => key)];
    const pairs = pairByDiff(keys, copyKeys) ?? pairByOccurrence(keys, copyKeys);
    for (const [index, { at }] of ours.entries()) {
      const found = theirs[pairs[index] ?? -1];
      if (found) matches[at] = { first: found.at, last: found.at };
    }
  };
}

/** For each key, its index among those of the copy. */
type Pairs = (number | undefined)[];

function pairByDiff(keys: string[], copyKeys: string[]): Pairs | undefined {
  let at = 0;
  return diffArrays(keys, copyKeys, { maxEditLength: MAX_EDITS })?.flatMap(({ added, removed, value }) => {
    const start = at;
    if (!removed) at += value.length;
    return added ? [] : value.map((_, index) => (removed ? undefined : start + index));
  });
}

/** Pairs the nth of each key with the nth, and keeps the longest run of pairs that is in order. */
function pairByOccurrence(keys: readonly string[], copyKeys: readonly string[]): Pairs {
  const places = new Map<string, number[]>();
  for (const [at, key] of [...copyKeys.entries()].reverse()) places.get(key)?.push(at) ?? places.set(key, [at]);
  type Pair = { index: number; at: number; previous: Pair | undefined };
  const tails: Pair[] = [];
  for (const [index, key] of keys.entries()) {
    const at = places.get(key)?.pop();
    if (at === undefined) continue;
    const length = firstIndexWhere(tails, (tail) => tail.at > at);
    tails[length] = { index, at, previous: tails[length - 1] };
  }
  const pairs: Pairs = keys.map(() => undefined);
  for (let pair = tails.at(-1); pair; pair = pair.previous) pairs[pair.index] = pair.at;
  return pairs;
}

function gapsIn(matches: Matches, copyLength: number): Gap[] {
  const gaps: Gap[] = [];
  let [from, copyFrom] = [0, 0];
  for (const [to, match] of [...matches, { first: copyLength, last: copyLength }].entries()) {
    if (!match) continue;
    if (to > from && match.first > copyFrom) gaps.push({ from, to, copyFrom, copyTo: match.first });
    [from, copyFrom] = [to + 1, match.last + 1];
  }
  return gaps;
}

/** The same words, parted into blocks or lines in another way. */
function matchRuns(source: readonly Unit[], copy: readonly Unit[], gap: Gap, matches: Matches): void {
  let stream = "";
  const spans = copy.slice(gap.copyFrom, gap.copyTo).flatMap(({ words }, index) => {
    stream += words;
    return words ? { at: gap.copyFrom + index, start: stream.length - words.length, end: stream.length } : [];
  });
  const spanIndexAt = (offset: number): number => firstIndexWhere(spans, ({ end }) => end > offset);
  let cursor = 0;
  for (const [index, unit] of source.slice(gap.from, gap.to).entries()) {
    if (unit.words === "") continue;
    const next = spanIndexAt(cursor);
    const starts = [cursor, ...spans.slice(next + 1, next + LOOK_AHEAD).map(({ start }) => start)];
    const start = starts.find((offset) => {
      const end = offset + unit.words.length;
      if (!holds(stream.slice(offset, end), unit)) return false;
      // Otherwise a short block that was lost would be found at the start of any longer one.
      const following = source[gap.from + index + 1]?.words ?? "";
      return spans[spanIndexAt(end - 1)]?.end === end || (following !== "" && stream.startsWith(following, end));
    });
    if (start === undefined) continue;
    cursor = start + unit.words.length;
    const [first, last] = [spans[spanIndexAt(start)], spans[spanIndexAt(cursor - 1)]];
    if (first && last) matches[gap.from + index] = { first: first.at, last: last.at, isJoined: first.start < start };
  }
}

function holds(found: string, { words, columns }: Unit): boolean {
  if (found === words) return true;
  if (!columns || found.length !== words.length) return false;
  const sorted = (text: string): string => [...text].sort().join("");
  return columns.every((column) => isSubsequence(column, found)) && sorted(found) === sorted(words);
}

function matchAlike(source: readonly Unit[], copy: readonly Unit[], gap: Gap, matches: Matches): void {
  let cursor = gap.copyFrom;
  for (const [index, { words }] of source.slice(gap.from, gap.to).entries()) {
    const scores = copy
      .slice(cursor, Math.min(gap.copyTo, cursor + LOOK_AHEAD))
      .map((unit) => similarity(words, unit.words));
    const best = Math.max(...scores);
    if (best < MIN_SIMILARITY) continue;
    const at = cursor + scores.indexOf(best);
    // Leave it to the next block of the source, if that is more like it.
    const rival = gap.from + index + 1 < gap.to ? source[gap.from + index + 1] : undefined;
    if (rival && similarity(rival.words, copy[at]?.words ?? "") > best) continue;
    matches[gap.from + index] = { first: at, last: at, isReworded: true };
    cursor = at + 1;
  }
}

/** As many blocks of the same kinds, between the same neighbours: such as rows whose words became ticks. */
function matchByPlace(source: readonly Unit[], copy: readonly Unit[], gap: Gap, matches: Matches): void {
  const units = source.slice(gap.from, gap.to);
  const isParallel = units.every(({ kind }, index) => kind && kind === copy[gap.copyFrom + index]?.kind);
  if (!isParallel || units.length !== gap.copyTo - gap.copyFrom) return;
  for (const index of units.keys())
    matches[gap.from + index] = { first: gap.copyFrom + index, last: gap.copyFrom + index, isReworded: true };
}

const SAMPLE_LENGTH = 400;

/** From 0 to 1: the share of pairs of letters that the openings of two texts have in common. */
function similarity(one: string, other: string): number {
  const pairsOf = (text: string): Set<string> =>
    new Set(Array.from(text.slice(1, SAMPLE_LENGTH), (_, at) => text.slice(at, at + 2)));
  const [ones, others] = [pairsOf(one), pairsOf(other)];
  return (2 * [...ones].filter((pair) => others.has(pair)).length) / (ones.size + others.size || 1);
}
