import { type Change, diffLines, diffWordsWithSpace } from "diff";
import type { DiffRow } from "./protocol.ts";

const CONTEXT_LINES = 2;
const TIMEOUT_MS = 5000;
/** Past so many changes, marking the words that differ no longer helps a reader. */
const MAX_WORD_EDITS = 400;

/** The lines that changed, with a few around them. Null if that takes too long to find. */
export function diffRows(before: string, after: string): DiffRow[] | null {
  const changes = diffLines(before, after, { timeout: TIMEOUT_MS });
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

function wordsOf(change: Change, neighbour: Change | undefined): DiffRow["parts"] {
  const [removed, added] = change.added ? [neighbour, change] : [change, neighbour];
  const words =
    removed?.removed &&
    added?.added &&
    diffWordsWithSpace(removed.value, added.value, { maxEditLength: MAX_WORD_EDITS });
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
