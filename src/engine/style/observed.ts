import { markerOf } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { isAligned, isCompact } from "../../document/table-layout.ts";
import { tablesOf } from "../../document/tables.ts";
import type { Style } from "./style.ts";

/** The style that a document already uses, as far as it shows one. */
export function observedStyle(document: Document): Partial<Style> {
  const items = document.nodes("listItem").map((item) => ({ item, marker: markerOf(document, item) }));
  const indents = items.flatMap(({ item, marker }) => {
    const parent = item.index === 0 ? item.parent?.parent : undefined;
    if (parent?.type !== "listItem") return [];
    const outer = markerOf(document, parent);
    // Under a wide marker both styles look the same.
    return outer.contentColumn - outer.column >= 4
      ? []
      : marker.column - outer.column >= 4
        ? (4 as const)
        : (2 as const);
  });
  const tableStyles = tablesOf(document).flatMap((table) => {
    const [aligned, compact] = [isAligned(document, table), isCompact(table)];
    // Narrow cells can be both, which shows nothing.
    if (aligned && compact) return [];
    return compact ? ("compact" as const) : ("padded" as const);
  });
  const observed = {
    listMarker: mostCommon(
      items.flatMap(({ marker }) => (marker.number === undefined ? (marker.text as Style["listMarker"]) : [])),
    ),
    listIndent: mostCommon(indents),
    tableStyle: mostCommon(tableStyles),
  };
  return Object.fromEntries(Object.entries(observed).filter(([, value]) => value !== undefined));
}

/** The first wins a tie. */
function mostCommon<T>(values: readonly T[]): T | undefined {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
