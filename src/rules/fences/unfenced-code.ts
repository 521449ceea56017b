import type { Document } from "../../document/document.ts";
import { insert } from "../../document/edit.ts";
import type { Line } from "../../document/lines.ts";
import { firstLineOf } from "../../document/prose.ts";
import { span, spanAt } from "../../document/span.ts";
import { closest } from "../../document/tree.ts";
import { bareProgramsOf, DIVIDER } from "../../document/unmarked/programs.ts";
import type { FixEdit } from "../../engine/exceptions.ts";
import { insertTag, reparsed, substitute } from "../../engine/exceptions.ts";
import { guess } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { counted } from "../../engine/wording.ts";
import { markersBelow } from "../lists/item-edits.ts";
import { evidentLanguage } from "./evident-language.ts";
import { fenceAround, fenceMarkerOption } from "./fence-style.ts";

export const unfencedCode = defineRule({
  id: "unfenced-code",
  severity: "error",
  cause: "block-boundary",
  fixes: ["guess"],
  concerns: "style",
  stage: "fences",
  summary: "A program with no fence around it",
  why: "Its lines run together, its comments become headings, and style fixes would take it for prose. It takes three lines that only a program has. Lines of dashes directly around it become the fence.",
  options: { fenceMarker: fenceMarkerOption },
  examples: [
    {
      bad: "# Sum\n\nimport math\ndef area(r):\n  return math.pi * r\n",
      good: "# Sum\n\n```python\nimport math\ndef area(r):\n  return math.pi * r\n```\n",
    },
  ],
  check({ document, target, options, report }) {
    for (const lines of bareProgramsOf(document)) {
      const [first, last] = [lines[0] as Line, lines.at(-1) as Line];
      if (!opensAtTopLevel(document, first)) continue;
      const code = document.slice(span(first.start, last.end));
      const fence = fenceAround(code, options.fenceMarker);
      const edits = [fenceAt(document, first, -1, fence + evidentLanguage(code)), fenceAt(document, last, 1, fence)];
      report({
        at: firstLineOf(document, first),
        garbles: span(edits[0]?.start ?? first.start, edits[1]?.end ?? last.end),
        message: `These ${counted(lines.length, "line")} of code have no fence, so ${target.label} shows them as text`,
        fix: guess(
          "Put them in a fence",
          [
            ...edits,
            reparsed(span(first.start, last.end)),
            ...markersBelow(
              document,
              Math.max(last.end, edits[1]?.end ?? 0),
              closest(document.leafAt(last.end - 1), "paragraph"),
            ),
          ],
          {
            review: "Check where the code starts and ends",
          },
        ),
      });
    }
  },
});

function opensAtTopLevel(document: Document, line: Line): boolean {
  const block = spanAt(document.root.children, line.start + line.text.search(/\S/));
  const isContainer = block?.type === "list" || block?.type === "blockquote" || block?.type === "footnoteDefinition";
  return !(isContainer && /^[\s>]/.test(line.text));
}

/** In place of a divider on that side, or else on a line of its own. */
function fenceAt(document: Document, edge: Line, side: 1 | -1, fence: string): FixEdit {
  const neighbour = document.lines.get(edge.number + side);
  if (DIVIDER.test(neighbour.text)) return substitute(neighbour, fence);
  return side === 1 ? insert(edge.end, `\n${fence}`) : insertTag(edge.start, `${fence}\n`);
}
