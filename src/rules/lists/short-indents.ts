import { columnAt, type ItemMarker, markerOf, shiftBeside } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import type { Edit } from "../../document/edit.ts";
import { fenceOf } from "../../document/fences.ts";
import { firstLineOf } from "../../document/prose.ts";
import { type Item, itemsOf, type List, type Node, nextSibling, previousSibling } from "../../document/tree.ts";
import { guess, repair } from "../../engine/fix.ts";
import { counted } from "../../engine/wording.ts";
import type { NestingFault } from "./nesting-fault.ts";

/** Content that stops short of its item's content column, and so falls out of the item. */
export function findShortIndents(document: Document): NestingFault[] {
  const faults: NestingFault[] = [];
  for (const list of document.nodes("list")) {
    if (!areLevel(document, list.children)) for (const fault of flattenedItems(document, list)) faults.push(fault);
    const last = itemsOf(list).at(-1);
    if (!last || !mayBeStray(document, list, nextSibling(list))) continue;
    const marker = markerOf(document, last);
    const fallen = indentedStrays(document, list, marker) ?? straysAtMargin(document, list, marker);
    if (fallen) faults.push(fallen);
  }
  return faults;
}

/** Whether all start at their markers, behind the same margin. */
function areLevel({ text }: Document, items: readonly Node[]): boolean {
  let margin: string | undefined;
  return items.every(({ start }) => {
    const own = text[start - 1] === "\n" ? "" : text.slice(text.lastIndexOf("\n", start) + 1, start);
    margin ??= own;
    return own === margin && text[start] !== " " && text[start] !== "\t";
  });
}

/** A block at the very start of its line can only have strayed from a step. */
function mayBeStray({ text }: Document, list: List, next: Node | undefined): boolean {
  return next !== undefined && (list.ordered || text[next.start - 1] !== "\n" || /\s/.test(text.charAt(next.start)));
}

function columnOf(document: Document, node: Node): number {
  return columnAt(document, firstLineOf(document, node).start);
}

function nameOf(node: Node): string {
  return (
    { list: "sublist", listItem: "sublist", code: "code block", table: "table", blockquote: "quote" }[
      node.type as string
    ] ?? "text"
  );
}

function isWholeBlock(document: Document, node: Node): boolean {
  if (node.type !== "code")
    return node.type === "list" || node.type === "paragraph" || node.type === "table" || node.type === "blockquote";
  return fenceOf(document, node)?.closeLine !== undefined;
}

function indent(document: Document, blocks: readonly Node[], { contentColumn }: ItemMarker): Edit[] {
  // Each item of a sublist goes to the column, so that ragged ones end up level.
  const parts = blocks.flatMap((block) => (block.type === "list" ? block.children : block));
  return parts.flatMap((part) => shiftBeside(document, part, part, contentColumn - columnOf(document, part)));
}

function firstNumber(node: Node | undefined): number | undefined {
  return node?.type === "list" ? node.firstNumber : undefined;
}

function indentedStrays(document: Document, list: List, marker: ItemMarker): NestingFault | undefined {
  const strays: Node[] = [];
  const isShort = (node: Node): boolean =>
    columnOf(document, node) > marker.column && columnOf(document, node) < marker.contentColumn;
  let next = nextSibling(list);
  for (
    ;
    next &&
    isWholeBlock(document, next) &&
    isShort(next) &&
    !document.hasDialect({ start: next.start, end: next.start + 1 });
    next = nextSibling(next)
  ) {
    // A list may go on at the margin, with items that are not strays.
    const firstAtMargin =
      next.type === "list" ? next.children.findIndex((item) => columnOf(document, item) <= marker.column) : -1;
    strays.push(...(firstAtMargin === -1 ? [next] : next.children.slice(0, firstAtMargin)));
    if (firstAtMargin !== -1) break;
  }
  const [first] = strays;
  if (!first) return undefined;
  const listGoesOn = next?.type === "list" && next.ordered === list.ordered;
  const column = columnOf(document, first);
  // A last paragraph or block reads as well outside the list, and one space may be a slip.
  if (!listGoesOn && (first.type === "paragraph" || (nameOf(first) !== "sublist" && column - marker.column < 2)))
    return undefined;
  return {
    at: firstLineOf(document, first),
    counterpart: nameOf(first) === "sublist" ? "MD005" : undefined,
    cause: `This ${nameOf(first)} is indented by ${counted(column - marker.column, "space")} and its item needs ${marker.contentColumn - marker.column}`,
    outcome: listGoesOn ? "splits the list around it" : "shows it outside the item",
    isShortSublist: nameOf(first) === "sublist" && column - marker.column >= 2,
    fix: repair("Indent it to the item's text", indent(document, strays, marker)),
  };
}

/** Bullets or code between two steps, not indented at all. */
function straysAtMargin(document: Document, list: List, marker: ItemMarker): NestingFault | undefined {
  if (marker.number === undefined) return undefined;
  const isStray = (node: Node | undefined): node is Node =>
    node !== undefined &&
    (node.type === "code" || (node.type === "list" && !node.ordered)) &&
    isWholeBlock(document, node) &&
    columnOf(document, node) === marker.column;
  const strays: Node[] = [];
  let next = nextSibling(list);
  for (; isStray(next); next = nextSibling(next)) strays.push(next);
  const [first] = strays;
  if (!first) return undefined;

  let previous = previousSibling(list);
  const followsStrays = list.children.length === 1 && isStray(previous);
  while (isStray(previous)) previous = previousSibling(previous);
  const isLastStep = followsStrays && firstNumber(previous) !== undefined && firstNumber(next) === undefined;
  const restarts = marker.number === 1 && (firstNumber(next) === 1 || isLastStep);
  const goesOn = firstNumber(next) === marker.number + 1 || isLastStep;
  // Code between steps that keep their numbers reads as it should.
  if (!restarts && !(goesOn && first.type === "list")) return undefined;
  return {
    at: firstLineOf(document, first),
    counterpart: nameOf(first) === "sublist" ? "MD005" : undefined,
    cause: `This ${nameOf(first)} is not indented under its step`,
    outcome: restarts ? "splits the list and numbers each step 1" : "shows it level with the steps",
    severity: restarts ? "error" : "warning",
    fix: (restarts ? repair : guess)("Indent it to the item's text", indent(document, strays, marker)),
  };
}

/** Sub-items with their parent's kind of marker, which become its siblings. */
function flattenedItems(document: Document, list: List): NestingFault[] {
  const items = itemsOf(list);
  const markers = items.map((item) => markerOf(document, item));
  const faults: NestingFault[] = [];
  for (let index = 0; index < items.length; ) {
    const parent = markers[index] as ItemMarker;
    let end = index + 1;
    while ((markers[end]?.column ?? -1) > parent.column) end++;
    const [first, firstMarker] = [items[index + 1], markers[index + 1]];
    if (first && firstMarker && end > index + 1) {
      const isEvident = list.ordered
        ? firstMarker.number === 1 && firstMarker.text.length <= parent.text.length
        : firstMarker.column - parent.column > 1;
      const isIntroduced = !list.ordered && /[:：][*_]*\s*$/.test(document.slice(items[index] as Item).slice(-8));
      if (isEvident || isIntroduced) {
        faults.push({
          at: firstLineOf(document, first),
          counterpart: "MD005",
          cause: `This sublist is indented by ${counted(firstMarker.column - parent.column, "space")} and its item needs ${parent.contentColumn - parent.column}`,
          outcome: "shows its items as part of the outer list",
          isShortSublist: firstMarker.column - parent.column >= 2,
          fix: (isEvident ? repair : guess)(
            "Indent it to the item's text",
            shiftBeside(
              document,
              list,
              { start: first.start, end: (items[end - 1] as Item).end },
              parent.contentColumn - firstMarker.column,
            ),
          ),
        });
      }
    }
    index = end;
  }
  return faults;
}
