import type { Document } from "../document/document.ts";
import { type Section, sectionsOf } from "../document/sections.ts";
import { nearest, quoted } from "../engine/wording.ts";
import { type Addresses, isPointer } from "./address.ts";
import type { Change } from "./change.ts";
import { extentOf } from "./extent.ts";
import { atxHeading, DEEPEST_LEVEL, letters, parseTitle, quotedTitle } from "./heading-text.ts";
import { requireNoAdoption } from "./levels.ts";
import { openingSection } from "./opening.ts";
import { nameOf } from "./part.ts";
import { Refusal } from "./refusal.ts";
import { insertBlock, splitPadding } from "./spacing.ts";

/** Adds the section that `address` would name, last in its parent. Unless `isWanted`, a likely slip is refused. */
export function createSection(addresses: Addresses, address: string, content: string, isWanted: boolean): Change {
  const { document } = addresses;
  const { parent, step } = splitOffParent(addresses, address.trim());
  const { level: askedLevel, title } = parseTitle(step);
  if (title === "" || isPointer(step.trim())) throw addresses.notFound(address);
  if (!isWanted && (addresses.namesNestedHeading(address) || resemblesAny(title, sectionsOf(document))))
    throw addresses.notFound(address, "To add it as a new section, give --create.");

  const { core } = splitPadding(content);
  const opening = openingSection(core, document.reading);
  const ownLevel = opening && letters(opening.title) === letters(title) ? opening.heading.depth : undefined;
  const level = ownLevel ?? askedLevel ?? (parent ? parent.heading.depth + 1 : mainLevel(document));
  if (parent && (level <= parent.heading.depth || level > DEEPEST_LEVEL))
    throw new Refusal(
      `a heading of level ${level} cannot stand under ${nameOf(parent)}, of level ${parent.heading.depth}. Choose another level or parent.`,
    );
  if (opening && ownLevel === undefined && opening.heading.depth <= level)
    throw new Refusal(
      `there is no section ${quoted(address)}, and the content opens with another heading, ${quotedTitle(opening.heading)}. Make the two agree.`,
    );
  const text = ownLevel === undefined ? [atxHeading(level, title), core].filter(Boolean).join("\n\n") : core;
  const offset = parent ? extentOf(document, parent).end : document.text.length;
  requireNoAdoption(document, offset, text);
  return {
    edits: [insertBlock(document.text, offset, text)],
    replaced: { start: offset, end: offset },
    summary: `Created section ${quoted(title)}${parent ? ` under ${nameOf(parent)}` : ""}`,
  };
}

/** The parent must exist. A `>` without spaces that follows no known section, as in `Vec<T>`, is part of the title. */
function splitOffParent(addresses: Addresses, address: string): { parent?: Section; step: string } {
  for (const { index } of [...address.matchAll(/>/g)].reverse()) {
    const [above, step] = [address.slice(0, index), address.slice(index + 1)];
    const parent = addresses.find(above);
    if (parent?.heading) return { parent, step };
    if (above.endsWith(" ") && step.startsWith(" "))
      throw addresses.notFound(above.trim(), "Create it before its subsection.");
  }
  return { step: address };
}

/** A few letters off, or the start of a title, or a title with more words after it. */
function resemblesAny(title: string, sections: readonly Section[]): boolean {
  const wanted = letters(title);
  const known = sections.map((section) => letters(section.title));
  const contains = (longer: string, shorter: string): boolean =>
    shorter.length >= 3 && ` ${longer}`.includes(` ${shorter}`);
  return (
    nearest(wanted, known) !== undefined ||
    known.some((other) => contains(other, wanted) || (other.length >= 3 && wanted.startsWith(other)))
  );
}

/** That of the last main section. A lone H1 is the title, and no model for a second. */
function mainLevel(document: Document): number {
  const outermost = sectionsOf(document).filter(({ parent }) => !parent);
  const titles = outermost.filter(({ heading }) => heading.depth === 1);
  return titles.length === 1 ? 2 : (outermost.at(-1)?.heading.depth ?? 2);
}
