import { markerOf } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import type { Edit } from "../../document/edit.ts";
import { remove } from "../../document/edit.ts";
import type { Line } from "../../document/lines.ts";
import { type Span, span, spanOfMatch } from "../../document/span.ts";
import { layout } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import { defineRule } from "../../engine/rule.ts";
import { shiftItemBody } from "../lists/item-edits.ts";
import { listIndentOption } from "../lists/options.ts";
import { isPreformatted } from "./verbatim.ts";

export const extraSpaces = defineRule({
  id: "extra-spaces",
  counterparts: { MD019: ["no-multiple-space-atx"] },
  severity: "warning",
  cause: "other",
  fixes: ["layout"],
  concerns: "style",
  summary: "Several spaces where one does the same",
  why: "The page shows one, between words and after a marker. Drawings, and code that lacks its fence, keep their spacing.",
  options: { listIndent: listIndentOption },
  examples: [{ bad: "*   One  word.\n", good: "* One word.\n" }],
  check(context) {
    checkText(context);
    // With sublists at four columns, a wide marker lines the text up with them.
    if (context.options.listIndent !== 4) checkListMarkers(context);
  },
});

const MESSAGE = "These spaces show as one";

const keepOne = ({ start, end }: Span): Edit => remove(span(start + 1, end));

function checkText({ document, report }: RuleContext): void {
  for (const match of document.masked.matchAll(/ {2,}/g)) {
    const at = spanOfMatch(match);
    const line = document.lines.at(at.start);
    if (at.start === line.start || at.end === line.end) continue;
    const isAfterHashes = document.text[at.start - 1] === "#" && document.leafAt(at.end)?.parent?.type === "heading";
    if (!isAfterHashes && !isBetweenWords(document, line, at.start)) continue;
    const counterpart = isAfterHashes ? "MD019" : undefined;
    report({ at, counterpart, message: MESSAGE, fix: layout("Keep one", keepOne(at)) });
  }
}

function isBetweenWords(document: Document, line: Line, offset: number): boolean {
  if (!document.isProse(offset)) return false;
  const isInMargin = /^[\s>]*$/.test(document.text.slice(line.start, Math.min(offset, line.start + 80)));
  return !isInMargin && !isPreformatted(document, document.leafAt(offset));
}

function checkListMarkers({ document, report }: RuleContext): void {
  for (const item of document.nodes("listItem")) {
    const { text, column, contentColumn } = markerOf(document, item);
    const gap = contentColumn - column - text.length;
    const start = document.text.indexOf(text, item.start) + text.length;
    const at = span(start, start + gap);
    if (gap <= 1 || document.slice(at).includes("\t")) continue;
    report({ at, message: MESSAGE, fix: layout("Keep one", [keepOne(at), ...shiftItemBody(document, item, 1 - gap)]) });
  }
}
