import type { Document } from "../../document/document.ts";
import { sectionsOf } from "../../document/sections.ts";
import { spanAt } from "../../document/span.ts";
import { templatesOf } from "../../document/specimens.ts";
import { plainText } from "../../document/tree.ts";
import { guess, restyle } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { oneOf } from "../../engine/rule-options.ts";
import { withoutTrait } from "../restylings.ts";
import { DEEPEST, type Heading, withDepth } from "./heading-edits.ts";
import { numberingOf } from "./numbering.ts";
import { openingBlockOf } from "./title.ts";

const anyLevel = withoutTrait("heading", "depth");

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
    const runFrom = (index: number, belongs: (heading: Heading) => boolean): Heading[] => {
      let end = index + 1;
      while (end < headings.length && belongs(headings[end] as Heading)) end++;
      return headings.slice(index, end);
    };
    const wantsTitleFirst = options.titlePlacement === "first";
    const notTitle = wantsTitleFirst && title ? whyNotTitle(document, title, headings) : undefined;
    if (title && notTitle) {
      const moved = headings.slice(headings.indexOf(title));
      const edits = moved.flatMap((next) => withDepth(document, next, Math.min(DEEPEST, next.depth + 1)));
      report({
        at: title,
        counterpart: "MD025",
        message: notTitle,
        fix: guess("Move the headings from here down a level", edits),
      });
    }
    for (const [index, heading] of headings.entries()) {
      const above = headings[index - 1];
      const deepestAllowed = (above?.depth ?? (wantsTitleFirst ? 1 : DEEPEST)) + 1;
      if (heading.depth > deepestAllowed) {
        const edits = runFrom(index, ({ depth }) => depth >= heading.depth).flatMap((moved) =>
          withDepth(document, moved, moved.depth - heading.depth + deepestAllowed),
        );
        const message = above
          ? `This heading skips from level ${above.depth} to level ${heading.depth}`
          : `The sections start at level ${heading.depth}, not at level 2`;
        report({
          at: heading,
          counterpart: "MD001",
          message,
          // A model copies the levels that it is shown, and no wording is sure to announce that.
          fix: target.isRendered
            ? restyle(`Make it level ${deepestAllowed}`, edits, anyLevel)
            : guess(`Make it level ${deepestAllowed}`, edits),
        });
      } else if (heading.depth === 1 && title && heading !== title && !notTitle) {
        const moved = runFrom(index, ({ depth }) => depth > 1);
        const edits = moved.flatMap((next) => withDepth(document, next, next.depth + 1));
        report({
          at: heading,
          counterpart: "MD025",
          message: `The document already has an H1, on line ${document.lines.numberAt(title.start)}`,
          fix: moved.some(({ depth }) => depth === DEEPEST)
            ? undefined
            : guess("Move it and its subsections down a level", edits),
        });
      }
    }
  },
});

function whyNotTitle(document: Document, first: Heading, headings: readonly Heading[]): string | undefined {
  if (first !== openingBlockOf(document)) return "This H1 is not at the top, so it is not the title";
  const second = headings.find((heading) => heading.depth === 1 && heading !== first);
  const form = numberingOf(plainText(first))?.form;
  return second && form && form === numberingOf(plainText(second))?.form
    ? "This H1 is the first of several numbered sections, not the title"
    : undefined;
}
