import { Document, type Reading } from "../document/document.ts";
import { applyEdits, type Edit } from "../document/edit.ts";
import { type Section, sectionsOf } from "../document/sections.ts";
import { DEEPEST_LEVEL, letters, quotedTitle, setLevel } from "./heading-text.ts";
import { nameOf } from "./part.ts";
import { Refusal } from "./refusal.ts";

/** The section that `content` opens with, when its first line is a heading. */
export function openingSection(content: string, reading: Reading): Section | undefined {
  const [first] = sectionsOf(new Document(content, reading));
  return first?.start === 0 ? first : undefined;
}

export function shiftLevels(document: Document, sections: readonly Section[], shift: number, remedy: string): Edit[] {
  return sections.map((section) => {
    const depth = section.heading.depth + shift;
    if (depth < 1 || depth > DEEPEST_LEVEL)
      throw new Refusal(
        `${nameOf(section)} would need level ${depth}, and Markdown has 1 to ${DEEPEST_LEVEL}. ${remedy}`,
      );
    return setLevel(document, section.heading, depth);
  });
}

/** Content that repeats the section's title at another level is meant as the section, so its headings are shifted. */
export function fitLevels(document: Document, section: Section, content: string): string {
  const level = section.heading.depth;
  const opening = openingSection(content, document.reading);
  if (!opening || opening.heading.depth === level) return content;
  if (letters(opening.title) !== letters(section.title)) {
    if (opening.heading.depth > level) return content;
    throw new Refusal(
      `${nameOf(section)} has level ${level}, and the content opens with ${quotedTitle(opening.heading)} at level ${opening.heading.depth}. Give that level ${level} to replace the heading, or a deeper one to go below it.`,
    );
  }
  const written = new Document(content, document.reading);
  const remedy = `Open the content at level ${level}.`;
  return applyEdits(content, shiftLevels(written, sectionsOf(written), level - opening.heading.depth, remedy));
}

/** Refuses content, for a place that ends at `end`, with a heading that would adopt the sections after it. */
export function requireNoAdoption(document: Document, end: number, content: string, parent?: Section): void {
  const next = sectionsOf(document).find(({ start }) => start >= end);
  if (!next) return;
  const higher = sectionsOf(new Document(content, document.reading)).find(
    // The `parent` of those sections may bring its own heading.
    ({ heading, start }) =>
      heading.depth < next.heading.depth && !(start === 0 && heading.depth === parent?.heading.depth),
  );
  if (higher)
    throw new Refusal(
      `the content's heading ${quotedTitle(higher.heading)} has level ${higher.heading.depth}, so ${nameOf(next)} would become part of it. Give it a deeper level, or write the section above both.`,
    );
}
