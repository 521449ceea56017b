import { quoted } from "../../engine/wording.ts";
import { align, type Match, type Unit } from "./align.ts";
import type { Block, Whole } from "./block.ts";
import { blockDifference, type Difference, quotable } from "./difference.ts";

/** What one kind of copy is held to. */
export interface Comparison {
  readonly source: readonly Block[];
  readonly copy: readonly Block[];
  unitOf(block: Block): Unit;
  /** How a block that was found again has changed. Blocks come in order. */
  differences(block: Block, match: Match): Difference[];
  /** Whether a block that only the copy has is part of the interface, or of the format. */
  isFurniture(block: Block, index: number): boolean;
}

export function compare({ source, copy, unitOf, differences, isFurniture }: Comparison): Difference[] {
  const [units, copyUnits] = [source.map(unitOf), copy.map(unitOf)];
  const matches = align(units, copyUnits);
  const spare = new Set(copy.keys());
  for (const match of matches) for (let at = match?.first ?? 0; match && at <= match.last; at++) spare.delete(at);
  const spareByKey = new Map<string | undefined, number[]>();
  for (const at of spare) spareByKey.get(copyUnits[at]?.key)?.push(at) ?? spareByKey.set(copyUnits[at]?.key, [at]);

  const survivors = new Set(source.flatMap(({ whole }, index) => (whole && matches[index] ? whole : [])));
  const reported = new Set<Whole>();
  const found = source.flatMap((block, index): Difference | Difference[] => {
    const match = matches[index];
    if (match?.isJoined)
      return block.isRawHtml ? [] : blockDifference(block, "transformed", "runs into the text before it in the copy");
    if (match) return differences(block, match);
    if (block.isRawHtml && units[index]?.words === "") return [];
    const elsewhere = spareByKey.get(units[index]?.key)?.pop();
    if (elsewhere !== undefined) spare.delete(elsewhere);
    const [change, outcome] =
      elsewhere === undefined
        ? (["lost", "is missing from the copy"] as const)
        : (["moved", "is out of order in the copy"] as const);
    const { whole } = block;
    if (!whole || survivors.has(whole)) return blockDifference(block, change, outcome);
    if (reported.has(whole)) return [];
    reported.add(whole);
    const message = `The ${whole.element.replace("-", " ")} ${quoted(quotable(block))} ${outcome}`;
    return { ...whole, change, severity: "error", message };
  });

  const added = [...spare].filter((at) => copy[at] && !isFurniture(copy[at], at));
  return [...found, ...additions(added, source, copy, matches)].sort((a, b) => a.line - b.line);
}

/** One warning for each run of blocks that only the copy has, on the line of the source that follows it. */
function additions(
  added: readonly number[],
  source: readonly Block[],
  copy: readonly Block[],
  matches: readonly (Match | undefined)[],
): Difference[] {
  const byLine = new Map<number, Difference>();
  let next = 0;
  for (const at of added) {
    while (next < source.length - 1 && (matches[next]?.first ?? -1) < at) next++;
    const [line, block] = [source[next]?.line ?? 1, copy[at]];
    if (!block || byLine.has(line)) continue;
    const { element } = blockDifference(block, "added", "");
    const message = `The copy has more than the source, from its line ${block.line}: ${quoted(quotable(block) || "---")}`;
    byLine.set(line, { element, change: "added", severity: "warning", message, line, endLine: line });
  }
  return [...byLine.values()];
}
