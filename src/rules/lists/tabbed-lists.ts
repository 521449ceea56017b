import type { Document } from "../../document/document.ts";
import { replace } from "../../document/edit.ts";
import { isBlank } from "../../document/lines.ts";
import { span } from "../../document/span.ts";
import { reparsed } from "../../engine/exceptions.ts";
import { repair } from "../../engine/fix.ts";
import type { Report } from "../../engine/rule.ts";
import { markerAt } from "./item-edits.ts";

const TABBED_ITEM = /^(\t+)([•◦▪⁃]|\d{1,3}\.)\t/;

/** Apple's text views copy a list with a tab on each side of the marker, which makes it indented code. */
export function findTabbedLists(document: Document, renderer: string): Report[] {
  if (!document.text.includes("\t")) return [];
  return document.nodes("code").flatMap((code) => {
    const first = document.lines.at(code.start);
    if (code.parent?.type !== "root" || !TABBED_ITEM.test(first.text)) return [];
    const lines = document.lines.covering(code).filter(({ text }) => !isBlank(text));
    if (!lines.every(({ text }) => TABBED_ITEM.test(text))) return [];
    let stepWidth = 0;
    const edits = lines.flatMap(({ start, text }) => {
      const [lead = "", tabs = "", marker = ""] = TABBED_ITEM.exec(text) ?? [];
      const isStep = marker.endsWith(".");
      // The copy shows the bullets under a step at its own depth.
      const indent =
        tabs.length > 1 || !isStep ? stepWidth + 2 * Math.max(0, tabs.length - (stepWidth > 0 ? 2 : 1)) : 0;
      if (isStep && tabs.length === 1) stepWidth = marker.length + 1;
      return [
        replace(span(start, start + lead.length), `${" ".repeat(indent)}${isStep ? marker : "-"} `),
        markerAt(start + tabs.length, marker),
      ];
    });
    return {
      at: first,
      garbles: span(first.start, code.end),
      message: `This list is indented with tabs, so ${renderer} shows it as code`,
      fix: repair("Make it a list", [...edits, reparsed(code)], { stage: "fences" }),
    };
  });
}
