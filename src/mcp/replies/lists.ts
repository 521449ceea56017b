import { redactSecrets } from "../../engine/secrets/patterns.ts";
import { countTokens } from "../../workspace/tokens.ts";

/** For the list in one reply. */
const LIST_TOKENS = 1500;
const LONGEST_ROW = 300;

/** Hides secrets first, since half of one would not be recognised. */
export function oneShortLine(text: string, longest = LONGEST_ROW): string {
  const line = redactSecrets(text).replace(/[\r\n]+/g, " ");
  return line.length <= longest ? line : `${line.slice(0, longest).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

export function firstOf(rows: readonly string[], most: number, onRest: (count: number) => string): string[] {
  return rows.length <= most ? [...rows] : [...rows.slice(0, most), onRest(rows.length - most)];
}

export interface Row {
  readonly text: string;
  /** Printed once above the rows that share it. */
  readonly group?: string | undefined;
}

interface Listing<Item> {
  rowOf(item: Item): Row;
  /** How to get the `count` items that did not fit, of which the first has the index `next`. */
  onRest(count: number, next: number): string;
  readonly offset?: number | undefined;
  readonly budget?: number;
}

/** As many items as fit the budget, and at least one. */
export function listed<Item>(items: readonly Item[], listing: Listing<Item>): string[] {
  const { rowOf, onRest, offset = 0, budget = LIST_TOKENS } = listing;
  if (offset > 0 && offset >= items.length) return [`The offset is past the last of ${items.length}. Lower it.`];
  const lines: string[] = [];
  let spent = 0;
  let current: string | undefined;
  for (const [index, item] of items.slice(offset).entries()) {
    const { text, group } = rowOf(item);
    const line = group === undefined || group === current ? text : `${oneShortLine(group)}\n${text}`;
    current = group;
    spent += countTokens(`${line}\n`);
    if (spent > budget && index > 0) return [...lines, onRest(items.length - offset - index, offset + index)];
    lines.push(line);
  }
  return lines;
}

export function repeatWithOffset(count: number, next: number): string {
  return `${count} more: repeat with offset=${next}.`;
}
