import { blankLineAbove, CODE_INDENT, markerOf, prefixOf } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { contentLines, endsInHardBreak, paragraphsContinuing } from "../../document/prose.ts";
import { firstIndexWhere } from "../../document/span.ts";
import { repair } from "../../engine/fix.ts";
import { markerAt } from "./item-edits.ts";
import type { NestingFault } from "./nesting-fault.ts";

const STEP = /^(\d{1,3})[.)] +\S/;
const ITEMS_LOOKED_BACK = 30;

/** Only a list that starts at 1 may interrupt a paragraph, so a later step under a line of text joins that text. */
export function findRunOnSteps(document: Document): NestingFault[] {
  return paragraphsContinuing(document, /[ \t>]{0,40}\d{1,3}[.)] /y).flatMap((paragraph) => {
    const prefix = prefixOf(document, paragraph);
    const steps = contentLines(document, paragraph)
      .slice(1)
      .filter(
        (line) => STEP.test(line.text) && line.column < prefix.length + CODE_INDENT && document.isProse(line.start),
      );
    const [first, second] = steps;
    if (!first || steps.every(({ line }) => endsInHardBreak(document.lines.get(line.number - 1).text))) return [];
    // Under a drawn line, it is a numbered title.
    if (/^[─━═=_~\s>]+$/.test(document.lines.get(first.line.number - 1).text)) return [];
    const number = Number.parseInt(first.text, 10);
    if (Number.parseInt(second?.text ?? "", 10) !== number + 1 && !followsStep(document, first.start, number - 1))
      return [];
    return {
      at: first,
      cause: `Step ${number} stands directly under a line of text`,
      outcome: "runs it into that text",
      fix: repair("Add a blank line above the step", [
        blankLineAbove(first.line, prefix),
        ...steps.map((step) => markerAt(step.start, step.text)),
      ]),
    };
  });
}

function followsStep(document: Document, offset: number, number: number): boolean {
  const items = document.nodes("listItem");
  const end = firstIndexWhere(items, (item) => item.start > offset);
  const numbers = items
    .slice(Math.max(0, end - ITEMS_LOOKED_BACK), end)
    .flatMap((item) => markerOf(document, item).number ?? []);
  return numbers.at(-1) === number;
}
