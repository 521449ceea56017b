import { CODE_INDENT, indentOf, prefixInside, quoteDepthOf, shiftLines } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { type Edit, insert } from "../../document/edit.ts";
import { fencePrefix } from "../../document/fences.ts";
import { isBlank, type Line, whiteSpaceWidth } from "../../document/lines.ts";
import { reparsed } from "../../engine/exceptions.ts";
import { repair } from "../../engine/fix.ts";
import { fenceFaults } from "../fences/diagnosis/diagnose.ts";
import type { FaultOf } from "../fences/diagnosis/faults.ts";
import type { NestingFault } from "./nesting-fault.ts";

/** Fenced code that misses its item's content column. */
export function findMisplacedFences(document: Document): NestingFault[] {
  return fenceFaults(document, "outdented", "swallowed-opener").flatMap((fault): NestingFault[] => {
    const { garbles } = fault;
    if (fault.kind === "outdented") {
      const isCloserOnly = fault.closer.line.number === fault.fence.lastBodyLine + 1;
      return [
        {
          at: fault.fence.opener,
          garbles,
          cause: `The ${isCloserOnly ? "closing fence" : "code"} stands left of the ${fencePrefix(document, fault.fence).includes(">") ? "quote" : "item"} in which this fence opens`,
          outcome: "ends the block early and shows what follows as code",
          fix: repair("Indent the code and its closing fence", [...indentBody(document, fault), reparsed(garbles)], {
            stage: "fences",
          }),
        },
      ];
    }
    const { opener, closer } = fault;
    const leaf = document.leafAt(opener.start);
    const prefix = prefixInside(document, leaf);
    if (leaf?.type === "html" || opener.column < prefix.length + CODE_INDENT) return [];
    const body = document.lines.range(opener.line.number, closer.line.number - 1);
    const excess = opener.column - prefix.length;
    const bodyShift = Math.min(excess, Math.max(0, leastIndent(body.slice(1)) - prefix.length));
    const depth = quoteDepthOf(prefix);
    const edits = [
      ...shiftLines(body.slice(0, 1), -excess, depth),
      ...shiftLines(body.slice(1), -bodyShift, depth),
      ...shiftLines([closer.line], prefix.length - closer.column, depth),
    ];
    return [
      {
        at: { start: opener.start, end: opener.line.end },
        garbles,
        cause: `This fence is indented ${excess} columns past the text above`,
        outcome: "runs the code into that text",
        fix: repair("Align the block with the text above", [...edits, reparsed(garbles)], { stage: "fences" }),
      },
    ];
  });
}

function leastIndent(lines: readonly Line[], measure = indentOf): number {
  return lines.reduce(
    (least, line) => (line.text.trim() === "" ? least : Math.min(least, measure(line))),
    Number.POSITIVE_INFINITY,
  );
}

function indentBody(document: Document, { fence, closer }: FaultOf<"outdented">): Edit[] {
  const prefix = fencePrefix(document, fence);
  const outside = document.lines.range(fence.lastBodyLine + 1, closer.line.number - 1);
  const lacksQuoteMarker =
    prefix.includes(">") &&
    !(outside.find(({ text }) => !isBlank(text)) ?? closer.line).text.trimStart().startsWith(">");
  if (lacksQuoteMarker)
    return [...outside, closer.line].map(({ start, text }) => insert(start, text === "" ? prefix.trimEnd() : prefix));

  const depth = quoteDepthOf(prefix);
  const spaces = ({ text }: Line): number => whiteSpaceWidth(text);
  const missing = Math.max(0, prefix.length - leastIndent(outside, depth > 0 ? indentOf : spaces));
  // Spaces go in front, so that tabs in the code stay tabs.
  const body =
    depth > 0
      ? shiftLines(outside, missing, depth)
      : outside.flatMap(({ start, text }) => (text === "" || missing === 0 ? [] : insert(start, " ".repeat(missing))));
  return [...body, ...shiftLines([closer.line], prefix.length - closer.column, depth)];
}
