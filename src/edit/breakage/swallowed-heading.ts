import type { Document } from "../../document/document.ts";
import { overlaps } from "../../document/span.ts";
import { counted } from "../../engine/wording.ts";
import { type Heading, quotedTitle } from "../heading-text.ts";
import { type Breakage, type Comparison, startOfChange } from "./breakage.ts";

/** Headings that the edit does not touch, and that are headings no longer, or no longer open a section. */
export function swallowedHeadings(comparison: Comparison): Breakage[] {
  const { before, after, edits } = comparison;
  // Where MDX does not parse, what stands inside a component is unknown.
  const knowsNesting = before.mdxErrors.length === 0;
  const opensSection = ({ parent }: Heading): boolean => knowsNesting && parent?.type === "root";
  const untouched = before.nodes("heading").filter((heading) => !edits.some((edit) => overlaps(edit, heading)));
  const headings = after.nodes("heading");
  const missing = (wanted: readonly Heading[], present: readonly Heading[]): Heading[] => {
    const counts = new Map<string, number>();
    const add = (key: string, step: number): number => counts.set(key, (counts.get(key) ?? 0) + step).get(key) ?? 0;
    for (const heading of present) add(likeness(after, heading), 1);
    return wanted.filter((heading) => add(likeness(before, heading), -1) < 0);
  };
  const [first, ...others] = new Set([
    ...missing(untouched.filter(opensSection), headings.filter(opensSection)),
    ...missing(untouched, headings),
  ]);
  if (!first) return [];
  const more = others.length > 0 ? `, and ${counted(others.length, "other")},` : "";
  return [
    {
      id: "swallowed-heading",
      at: startOfChange(comparison),
      message: `The heading ${quotedTitle(first)}${more} would become part of the block above it. Close any open fence, comment or tag, and end with a blank line`,
    },
  ];
}

/** As written, without the fragments of its links, which may have been rewritten. */
function likeness(document: Document, heading: Heading): string {
  return document.slice(heading).replace(/#[^\s#)"']+/g, "");
}
