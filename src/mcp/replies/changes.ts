import { hunksOf } from "../../features/editing/hunks.ts";
import { firstOf, listed, oneShortLine, type Row } from "./lists.ts";

export interface FileChange {
  readonly path: string;
  /** Of the file as it now is on disk. */
  readonly hash: string;
  readonly before: string;
  readonly after: string;
}

const MOST_NAMES = 20;
const LONGEST_LINE = 1000;

/** Each file's differences, as far as they fit, and then the names of the files that are not shown in full. */
export function changeLines(changes: readonly FileChange[], isWritten: boolean): string[] {
  const remedy = isWritten ? "Read before editing" : "Name less to see more";
  const rows = changes.flatMap(({ path, hash, before, after }): (Row & { path: string })[] => {
    const lines = hunksOf(before, after)?.flat() ?? [`Too much differs to show. ${remedy}.`];
    return lines.map((line) => ({ path, group: `${path} hash=${hash}`, text: oneShortLine(line, LONGEST_LINE) }));
  });
  return listed(rows, {
    rowOf: (row) => row,
    onRest(count, next) {
      const paths = [...new Set(rows.slice(next).map(({ path }) => path))];
      return `${count} more lines of diff, in ${someNames(paths)}. ${remedy}.`;
    },
  });
}

export function someNames(paths: readonly string[]): string {
  return firstOf(paths, MOST_NAMES, (count) => `and ${count} more`).join(", ");
}
