import type { Document } from "../../../document/document.ts";
import { contentLines } from "../../../document/prose.ts";
import { itemsOf, type Node, type NodeOf, plainText } from "../../../document/tree.ts";
import { isTitle } from "./labels.ts";

/** A numbered item that opens with a bold title. */
export interface TitledItem {
  readonly item: NodeOf<"listItem">;
  readonly strong: NodeOf<"strong">;
  readonly title: string;
  readonly number: number;
  /** Where text goes on in the title's own line. */
  readonly runOn: number | undefined;
}

/** A numbered list whose items are sections. */
export interface Enumeration {
  readonly list: NodeOf<"list">;
  readonly items: readonly TitledItem[];
}

const AFTER_TITLE = /^(?: ?[:：]?(?:\\|<br ?\/?>)?\s*$|(?<joint> ?[:：] *| [-–—] +))/;

export function enumerationsOf(document: Document): Enumeration[] {
  return seriesOf(document).flatMap((series) => {
    const enumerations = series.map((list) => ({ list, items: titledItems(document, list) }));
    if (enumerations.some(({ list, items }) => items.length < list.children.length)) return [];
    const items = enumerations.flatMap(({ items }) => items);
    // Text between two lists of a series belongs to the item above it.
    const parted = series.slice(0, -1).flatMap((list) => {
      const isFollowedByText = list.parent?.children[list.index + 1]?.type === "paragraph";
      return isFollowedByText ? (list.children.at(-1) as Node) : [];
    });
    const withProse = new Set([
      ...parted,
      ...items.filter((titled) => hasProse(document, titled)).map(({ item }) => item),
    ]);
    return items.length > 1 && withProse.size * 2 >= items.length ? enumerations : [];
  });
}

/** Top-level ordered lists, grouped where one counts on from another across unindented text. */
function seriesOf(document: Document): NodeOf<"list">[][] {
  const all: NodeOf<"list">[][] = [];
  let open: { series: NodeOf<"list">[]; next: number }[] = [];
  for (const block of document.root.children) {
    if (block.type === "heading") open = [];
    if (block.type !== "list" || !block.ordered) continue;
    const first = block.firstNumber ?? 1;
    const series = open.findLast(({ next }) => next === first)?.series ?? [];
    if (series.push(block) === 1) all.push(series);
    open = [
      ...open.filter((other) => other.series !== series).slice(-2),
      { series, next: first + block.children.length },
    ];
  }
  return all;
}

function titledItems(document: Document, list: NodeOf<"list">): TitledItem[] {
  return itemsOf(list).flatMap((item, index) => {
    const [paragraph] = item.children;
    const strong = paragraph?.type === "paragraph" ? paragraph.children[0] : undefined;
    const line = document.lines.at(item.start);
    if (strong?.type !== "strong" || strong.end > line.end || typeof item.checked === "boolean") return [];
    const written = plainText(strong);
    const title = written.replace(/(?<!\s)\s*[:：]$/, "");
    const tail = document.text.slice(strong.end, line.end);
    const match = AFTER_TITLE.exec(tail) ?? (written === title ? null : /^(?<joint> *)/.exec(tail));
    if (!match || !isTitle(title)) return [];
    const joint = match.groups?.joint;
    const runOn = joint === undefined ? undefined : strong.end + joint.length;
    return { item, strong, title, number: (list.firstNumber ?? 1) + index, runOn };
  });
}

/** A lead-in and its one paragraph, or a title over bullets or code, is an ordinary item. */
function hasProse(document: Document, { item, runOn }: TitledItem): boolean {
  const [first, second] = item.children;
  const isProse = (text: string): boolean => /^[*_"“`[]*\p{L}/u.test(text);
  if (runOn !== undefined)
    return second?.type === "paragraph" && isProse(document.masked.slice(second.start, second.start + 10));
  const below = contentLines(document, first as Node)[1]?.text;
  return isProse(below ?? (second?.type === "paragraph" ? document.masked.slice(second.start, second.start + 10) : ""));
}
