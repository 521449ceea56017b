import type { Document } from "../../../document/document.ts";
import { closest, type NodeOf } from "../../../document/tree.ts";
import { arrivingLine, cutAt, lastBlock, type Step } from "../draft.ts";

/** Quote and list markers at the start of a line. */
export const CONTAINER_MARKERS = /^(?:[ \t>]|(?:[-*+]|\d{1,9}[.)])[ \t])*/;

const UNDECIDED = /^(?:[-+*]|--|==?|#{1,6}[ \t]*|\|[ \t]*|~~?)?$/;
const HALF_CHECKBOX = /^\[(?:[ xX](?:\][ \t]*)?)?$/;
const NUMBER = /^(\d{1,9})([.)]?)$/;

/** Holds back a line of markers alone, which would flash as a heading, an empty item or a stray sign. */
export const holdLineMarkers: Step = (draft) => {
  const block = lastBlock(draft);
  if (block.type === "code" || block.type === "html" || block.type === "thematicBreak") return undefined;
  const line = arrivingLine(draft);
  const markers = CONTAINER_MARKERS.exec(line.text)?.[0] ?? "";
  const rest = line.text.slice(markers.length);
  if (line.text.trim() === "") return undefined;
  const isInItem = /[^ \t>]/.test(markers);
  const isUndecided = UNDECIDED.test(rest) || (isInItem && HALF_CHECKBOX.test(rest)) || isItemNumber(draft, rest);
  return isUndecided ? cutAt(draft, line.start) : undefined;
};

/** "42" and "42." can be a whole answer, so a number is held only where a list expects it. */
function isItemNumber(draft: Document, text: string): boolean {
  const [, digits, delimiter] = NUMBER.exec(text) ?? [];
  if (!digits) return false;
  const line = arrivingLine(draft);
  if (digits === "1" && (delimiter || /^[ \t]/.test(line.text)) && line.start > 1)
    return lastBlock(draft).type === "paragraph";
  const above = draft.leavesWithin({ start: 0, end: line.start }).at(-1);
  for (let item = closest(above, "listItem"); item; item = closest(item.parent, "listItem")) {
    const number = Number.parseInt(draft.slice(item), 10);
    if ((item.parent as NodeOf<"list">).ordered && String(number + 1).startsWith(digits)) return true;
  }
  return false;
}
