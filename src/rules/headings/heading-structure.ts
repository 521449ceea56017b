import type { Document } from "../../document/document.ts";
import { sectionsOf } from "../../document/sections.ts";
import { spanAt } from "../../document/span.ts";
import { templatesOf } from "../../document/specimens.ts";
import { plainText } from "../../document/tree.ts";
import type { FixEdit } from "../../engine/fix.ts";
import { guess, restyle } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { oneOf } from "../../engine/rule-options.ts";
import { withoutTrait } from "../restylings.ts";
import { type Heading, MAX_DEPTH, withDepth } from "./heading-edits.ts";
import { numberingOf, openingBlockOf } from "./titles.ts";

export const headingStructure = defineRule({
  id: "heading-structure",
  counterparts: { MD001: ["heading-increment"], MD025: ["single-title", "single-h1"] },
  severity: "error",
  cause: "other",
  fixes: ["restyle", "guess"],
  concerns: "style",
  summary: "Several H1s, or a skipped level",
  why: "Outlines, sidebars and section tools are built from the levels. A heading moves together with those below it. Making a second H1 a section of the first is a guess, as is any new level in a prompt. The headings of an output template are left alone. With `title_placement: first`, an H1 below other text is demoted too, and sections start at level 2.",
  options: {
    /** `first` lets an H1 stand only at the top, and starts the sections at H2. */
    titlePlacement: oneOf("Where an H1 may stand", ["anywhere", "first"], { default: "anywhere" }),
  },
  examples: [
    { bad: "## Use\n\n#### Flags\n\n##### Short\n", good: "## Use\n\n### Flags\n\n#### Short\n" },
    { bad: "# Kettle\n\n# Use\n\n## Flags\n", good: "# Kettle\n\n## Use\n\n### Flags\n" },
  ],
  check({ document, target, options, report }) {
    const headings = sectionsOf(document)
      .map(({ heading }) => heading)
      .filter(({ start }) => !spanAt(templatesOf(document), start));
    const title = headings.find(({ depth }) => depth === 1);
    const wantsTitleFirst = options.titlePlacement === "first";
    const notTitle = wantsTitleFirst && title ? whyNotTitle(document, title, headings) : undefined;
    if (title && notTitle) {
      const edits = moveBy(document, headings.slice(headings.indexOf(title)), 1);
      const fix = guess("Move the headings from here down a level", edits);
      report({ at: title, counterpart: "MD025", message: notTitle, fix });
    }
    for (const [index, heading] of headings.entries()) {
      const above = headings[index - 1];
      const deepestAllowed = (above?.depth ?? (wantsTitleFirst ? 1 : MAX_DEPTH)) + 1;
      if (heading.depth > deepestAllowed) {
        const edits = moveBy(document, runFrom(headings, index, heading.depth), deepestAllowed - heading.depth);
        const fixTitle = `Make it level ${deepestAllowed}`;
        report({
          at: heading,
          counterpart: "MD001",
          message: above
            ? `This heading skips from level ${above.depth} to level ${heading.depth}`
            : `The sections start at level ${heading.depth}, not at level 2`,
          // In a prompt, the levels may be a format that the model is to copy.
          fix: target.isRendered ? restyle(fixTitle, edits, anyLevel) : guess(fixTitle, edits),
        });
      } else if (heading.depth === 1 && title && heading !== title && !notTitle) {
        const moved = runFrom(headings, index, 2);
        const hasRoom = moved.every(({ depth }) => depth < MAX_DEPTH);
        report({
          at: heading,
          counterpart: "MD025",
          message: `The document already has an H1, on line ${document.lines.numberAt(title.start)}`,
          fix: hasRoom ? guess("Move it and its subsections down a level", moveBy(document, moved, 1)) : undefined,
        });
      }
    }
  },
});

const anyLevel = withoutTrait("heading", "depth");

function whyNotTitle(document: Document, first: Heading, headings: readonly Heading[]): string | undefined {
  if (first !== openingBlockOf(document)) return "This H1 is not at the top, so it is not the title";
  const second = headings.find((heading) => heading.depth === 1 && heading !== first);
  const form = numberingOf(plainText(first))?.form;
  const isOneOfSeries = second && form && form === numberingOf(plainText(second))?.form;
  return isOneOfSeries ? "This H1 is the first of several numbered sections, not the title" : undefined;
}

/** The heading at `index`, and those that follow it at `minDepth` or deeper. */
function runFrom(headings: readonly Heading[], index: number, minDepth: number): Heading[] {
  let end = index + 1;
  while ((headings[end]?.depth ?? 0) >= minDepth) end++;
  return headings.slice(index, end);
}

function moveBy(document: Document, headings: readonly Heading[], levels: number): FixEdit[] {
  return headings.flatMap((heading) => withDepth(document, heading, Math.min(MAX_DEPTH, heading.depth + levels)));
}
