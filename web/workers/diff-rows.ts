import { type Change, diffArrays, diffLines, diffWordsWithSpace } from "diff";
import type { DiffRow } from "./protocol.ts";

const CONTEXT_LINES = 2;
const TIMEOUT_MS = 5000;
/** Past so many changes in one place, telling them apart no longer helps a reader. */
const MAX_EDITS = 400;

/** The lines that changed, with a few around them. Null if that takes too long to find. */
export function diffRows(before: string, after: string): DiffRow[] | null {
  const changes = alignedChanges(before.split(/(?<=\n)/), after.split(/(?<=\n)/));
  if (!changes) return null;
  const next = { before: 1, after: 1 };
  const rows = changes.flatMap((change, index) => {
    const kind = change.added ? "added" : change.removed ? "removed" : "same";
    const first = change.added ? next.after : next.before;
    if (!change.added) next.before += change.count;
    if (!change.removed) next.after += change.count;
    const lines = linesOf(wordsOf(change, changes[change.added ? index - 1 : index + 1])).slice(0, change.count);
    return lines.map((parts, offset): DiffRow => ({ kind, line: first + offset, parts }));
  });
  const isNearChange = (index: number): boolean =>
    rows.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1).some(({ kind }) => kind !== "same");
  return rows.flatMap((row, index): DiffRow[] => {
    if (isNearChange(index)) return [row];
    return index > 0 && isNearChange(index - 1) && index < rows.length - 1 ? [{ ...row, kind: "gap", parts: [] }] : [];
  });
}

/** Fixes move blank lines and change marks, so a plain diff would pair the wrong lines. These pair by their words. */
function alignedChanges(before: readonly string[], after: readonly string[]): Change[] | undefined {
  const [old, fresh] = [wordedLines(before), wordedLines(after)];
  const runs = diffArrays(old, fresh, { comparator: (a, b) => a.words === b.words, timeout: TIMEOUT_MS });
  if (!runs) return undefined;
  const pieces: Change[][] = [];
  const done = { before: 0, after: 0 };
  const compareUpTo = (beforeEnd: number, afterEnd: number): void => {
    const [from, to] = [before.slice(done.before, beforeEnd).join(""), after.slice(done.after, afterEnd).join("")];
    pieces.push(
      diffLines(from, to, { maxEditLength: MAX_EDITS }) ?? [
        { value: from, count: beforeEnd - done.before, removed: true, added: false },
        { value: to, count: afterEnd - done.after, removed: false, added: true },
      ],
    );
    Object.assign(done, { before: beforeEnd, after: afterEnd });
  };
  let passed = 0;
  for (const { added, removed, value: lines } of runs) {
    for (const line of added ? [] : lines) {
      const partner = old[passed++];
      if (removed || !partner) continue;
      compareUpTo(partner.index, line.index);
      compareUpTo(partner.index + 1, line.index + 1);
    }
  }
  compareUpTo(before.length, after.length);
  return pieces.flat();
}

function wordedLines(lines: readonly string[]): { index: number; words: string }[] {
  return lines.map((line, index) => ({ index, words: line.replace(/\P{L}+/gu, "") })).filter(({ words }) => words);
}

function wordsOf(change: Change, neighbour: Change | undefined): DiffRow["parts"] {
  const [removed, added] = change.added ? [neighbour, change] : [change, neighbour];
  const words =
    removed?.removed && added?.added && diffWordsWithSpace(removed.value, added.value, { maxEditLength: MAX_EDITS });
  if (!words) return [{ text: change.value, isChanged: false }];
  return words
    .filter((word) => !(change.added ? word.removed : word.added))
    .map((word) => ({ text: word.value, isChanged: word.added || word.removed }));
}

function linesOf(words: DiffRow["parts"]): DiffRow["parts"][] {
  const lines: DiffRow["parts"][number][][] = [[]];
  for (const word of words) {
    for (const [index, text] of word.text.split("\n").entries()) {
      if (index > 0) lines.push([]);
      if (text !== "") lines.at(-1)?.push({ ...word, text });
    }
  }
  return lines;
}
