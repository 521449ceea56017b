import { type Document, perDocument } from "./document.ts";
import type { Span } from "./span.ts";
import { type NodeOf, plainText } from "./tree.ts";

/** From the start of a heading's line to the start of the next heading of its level or above. */
export interface Section extends Span {
  readonly heading: NodeOf<"heading">;
  /** As a reader sees it. */
  readonly title: string;
  readonly parent: Section | undefined;
  readonly children: readonly Section[];
}

/** In order. A heading inside a list, quote or component opens no section. */
export const sectionsOf = perDocument((document: Document): readonly Section[] => {
  type Growing = Omit<Section, "end" | "children"> & { end: number; children: Section[] };
  const sections: Section[] = [];
  const open: Growing[] = [];
  for (const heading of document.nodes("heading")) {
    if (heading.parent?.type !== "root") continue;
    const { start } = document.lines.at(heading.start);
    while ((open.at(-1)?.heading.depth ?? 0) >= heading.depth) (open.pop() as Growing).end = start;
    const parent = open.at(-1);
    const section = { heading, title: plainText(heading), start, end: document.text.length, parent, children: [] };
    parent?.children.push(section);
    open.push(section);
    sections.push(section);
  }
  return sections;
});
