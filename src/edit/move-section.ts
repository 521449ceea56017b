import type { Document } from "../document/document.ts";
import { applyEdits, replace, sortEdits } from "../document/edit.ts";
import type { Section } from "../document/sections.ts";
import { contains } from "../document/span.ts";
import type { View } from "../engine/analysis.ts";
import { Addresses } from "./address.ts";
import type { Change } from "./change.ts";
import type { Heading } from "./heading-text.ts";
import { shiftLevels } from "./levels.ts";
import { descendantsOf, extentOf, nameOf } from "./part.ts";
import { Refusal } from "./refusal.ts";
import { insertBlock, removeBlock, splitPadding } from "./spacing.ts";

const RELATIONS = ["before", "after", "under"] as const;

/** `before` and `after` make the section a sibling of the other; `under` makes it the last child. */
export interface Destination {
  readonly relation: (typeof RELATIONS)[number];
  readonly address: string;
}

/** Nothing unless exactly one relation is given an address. */
export function destinationOf(
  addressOf: (relation: Destination["relation"]) => string | undefined,
): Destination | undefined {
  const given = RELATIONS.flatMap((relation) => {
    const address = addressOf(relation);
    return address === undefined ? [] : { relation, address };
  });
  return given.length === 1 ? given[0] : undefined;
}

export function moveSection(view: View, address: string, { relation, address: otherAddress }: Destination): Change {
  const { document } = view;
  const addresses = new Addresses(view);
  const section = addresses.requireSection(address);
  const other = addresses.requireSection(otherAddress);
  if (contains(section, other))
    throw new Refusal(`${nameOf(section)} cannot move ${relation} itself or one of its subsections. Name another.`);

  const level = other.heading.depth + (relation === "under" ? 1 : 0);
  const text = atLevel(document, section, level);
  const extent = extentOf(document, section);
  const offset = extentOf(document, other)[relation === "before" ? "start" : "end"];
  const staysInPlace = offset === extent.start || offset === extent.end;
  // The moved headings sort just before whatever stands at their new place.
  const placeOf = (heading: Heading): number => (contains(section, heading) ? offset - 0.5 : heading.start);
  return {
    edits: staysInPlace
      ? [replace(extent, text)]
      : sortEdits([removeBlock(document.text, extent), insertBlock(document.text, offset, splitPadding(text).core)]),
    summary: `Moved ${nameOf(section)} ${relation} ${nameOf(other)}${level === section.heading.depth ? "" : `, at level ${level}`}`,
    headingOrder: document.nodes("heading").toSorted((a, b) => placeOf(a) - placeOf(b)),
  };
}

/** The section's text, with all its headings shifted alike. */
function atLevel(document: Document, section: Section, level: number): string {
  const shift = level - section.heading.depth;
  const { start, end } = extentOf(document, section);
  const moved = shift === 0 ? [] : [section, ...descendantsOf(section)];
  return applyEdits(document.text.slice(0, end), shiftLevels(document, moved, shift, "Choose a higher parent.")).slice(
    start,
  );
}
