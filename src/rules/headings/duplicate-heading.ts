import { type Section, sectionsOf } from "../../document/sections.ts";
import { defineRule } from "../../engine/rule.ts";
import { oneOf } from "../../engine/rule-options.ts";

export const duplicateHeading = defineRule({
  id: "duplicate-heading",
  aliases: ["MD024", "no-duplicate-heading", "no-duplicate-headings"],
  severity: "warning",
  cause: "other",
  fixes: [],
  concerns: "style",
  summary: "The same heading twice",
  why: "The second gets an anchor that depends on their order, and a section's name no longer says which is meant. With `duplicate_headings: siblings`, only those under one parent count.",
  options: {
    duplicateHeadings: oneOf("Where a repeated heading counts", ["anywhere", "siblings"], { default: "anywhere" }),
  },
  examples: [{ bad: "## Use\n\n## Use\n", good: "## Use\n\n## Use in CI\n" }],
  check({ document, options, report }) {
    const firstByName = new Map<string, Section>();
    for (const section of sectionsOf(document)) {
      const name = `${options.duplicateHeadings === "siblings" ? section.parent?.start : ""} ${section.title.trim()}`;
      const first = firstByName.get(name);
      if (first)
        report({ at: section.heading, message: `Line ${document.lines.numberAt(first.start)} has the same heading` });
      else firstByName.set(name, section);
    }
  },
});
