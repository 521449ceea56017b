import type { Document } from "../../document/document.ts";
import { insert } from "../../document/edit.ts";
import type { Line } from "../../document/lines.ts";
import { firstLineOf } from "../../document/prose.ts";
import { span, spanAt } from "../../document/span.ts";
import { closest } from "../../document/tree.ts";
import { bareProgramsOf, DIVIDER } from "../../document/unmarked/programs.ts";
import { type FixEdit, guess, insertTag, reparsed, substitute } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { counted } from "../../engine/wording.ts";
import { markersBelow } from "../lists/item-edits.ts";
import { evidentLanguage } from "./fence-language.ts";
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
      const opener = openAbove(document, first, fence + evidentLanguage(code));
      const closer = closeBelow(document, last, fence);
      const lastParagraph = closest(document.leafAt(last.end - 1), "paragraph");
      const changes = [
        opener,
        closer,
        reparsed(span(first.start, last.end)),
        ...markersBelow(document, closer.end, lastParagraph),
      ];
      report({
        at: firstLineOf(document, first),
        garbles: span(opener.start, closer.end),
        message: `These ${counted(lines.length, "line")} of code have no fence, so ${target.label} shows them as text`,
        fix: guess("Put them in a fence", changes, { review: "Check where the code starts and ends" }),
      });
    }
  },
});

function opensAtTopLevel(document: Document, line: Line): boolean {
  const block = spanAt(document.root.children, line.start + line.text.search(/\S/));
  const isContainer = block?.type === "list" || block?.type === "blockquote" || block?.type === "footnoteDefinition";
  return !(isContainer && /^[\s>]/.test(line.text));
}

function openAbove({ lines }: Document, first: Line, opener: string): FixEdit {
  const above = lines.get(first.number - 1);
  return DIVIDER.test(above.text) ? substitute(above, opener) : insertTag(first.start, `${opener}\n`);
}

function closeBelow({ lines }: Document, last: Line, closer: string): FixEdit {
  const below = lines.get(last.number + 1);
  return DIVIDER.test(below.text) ? substitute(below, closer) : insert(last.end, `\n${closer}`);
}
