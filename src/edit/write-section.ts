import type { Document } from "../document/document.ts";
import { type Edit, replace } from "../document/edit.ts";
import { findFrontMatter } from "../document/front-matter.ts";
import type { Span } from "../document/span.ts";
import { type Node, nextSibling } from "../document/tree.ts";
import type { View } from "../engine/analysis.ts";
import { counted } from "../engine/wording.ts";
import { Addresses } from "./address.ts";
import type { Change } from "./change.ts";
import { createSection } from "./create-section.ts";
import { definitionsToKeep } from "./definitions.ts";
import { blankOver, droppedSubsections } from "./erasure.ts";
import { extentOf } from "./extent.ts";
import type { Heading } from "./heading-text.ts";
import { fitLevels, requireNoAdoption } from "./levels.ts";
import { openingSection } from "./opening.ts";
import { descendantsOf, nameOf, type Part } from "./part.ts";
import { STUB } from "./rename-heading.ts";
import { finalLineEnd, holdsBlankLine, type Padded, splitPadding } from "./spacing.ts";

export interface WriteSectionOptions {
  /** Creates a missing section even when another has a similar name. */
  readonly create?: boolean | undefined;
  /** Replaces only the text above the first subsection. */
  readonly keepSubsections?: boolean | undefined;
}

/**
 * Content that opens with a heading of the section's level replaces the whole section. Other content replaces what
 * is below the heading. Front matter is to the preamble what a heading is to a section.
 */
export function writeSection(view: View, address: string, content: string, options: WriteSectionOptions = {}): Change {
  const { document } = view;
  const addresses = new Addresses(view);
  const whole = addresses.find(address);
  if (!whole) return createSection(addresses, address, content, options.create === true);

  const firstChild = options.keepSubsections && whole.heading ? whole.children[0] : undefined;
  const part = firstChild ? { ...whole, end: firstChild.start, children: [] } : whole;
  const { edit, keepsHead, note } = replacePart(document, part, content);
  const subsections = descendantsOf(part).length;
  const belowHead = part.heading
    ? `the body of ${nameOf(part)}${subsections > 0 ? `, with its ${counted(subsections, "subsection")}` : ""}`
    : `${nameOf(part)}, and kept the front matter`;
  const erased = firstChild ? `the text of ${nameOf(part)} above its first subsection` : nameOf(part);
  const isUnchanged = edit.text === document.slice(edit);
  return {
    edits: [edit],
    replaced: edit,
    summary: `Replaced ${keepsHead ? belowHead : nameOf(part)}${firstChild ? ", and kept its subsections" : ""}${note}`,
    erasure: isUnchanged
      ? undefined
      : (blankOver(document.slice(edit), content, erased) ?? droppedSubsections(document, part, content)),
  };
}

interface Replacement {
  readonly edit: Edit;
  /** The heading or the front matter is outside the edit. */
  readonly keepsHead: boolean;
  /** What was done unasked, to close a summary. */
  readonly note: string;
}

export function replacePart(document: Document, part: Part, content: string): Replacement {
  const asked = splitPadding(content);
  // The anchors above the next heading are its own. Content that was read from here brings them back.
  const ownEnd = extentOf(document, part).end;
  const nextAnchors = document.slice({ start: ownEnd, end: part.end }).trim();
  const place = { start: part.start, end: content.includes(nextAnchors) ? part.end : ownEnd };
  const whole = splitPadding(document.slice(place));
  // Cut out of its file, a heading may read differently, so its own text is recognised without parsing.
  const isUnchanged = asked.core === whole.core;
  const core = part.heading && !isUnchanged ? fitLevels(document, part, asked.core) : asked.core;
  if (part.heading && !isUnchanged) requireNoAdoption(document, part.end, core, part);

  const headEnd = part.heading ? endOfHead(document, part.heading, content, place.end) : document.frontMatter?.end;
  const keepsHead = headEnd !== undefined && !isUnchanged && !bringsOwnHead(document, part, core);
  const removed = keepsHead ? { start: headEnd, end: place.end } : place;
  const old = splitPadding(document.slice(removed));
  const kept = isUnchanged ? { text: "", note: "" } : definitionsToKeep(document, removed, core);
  const given = { ...asked, core: [core, kept.text].filter(Boolean).join("\n\n") };
  const note = (core === asked.core ? "" : "; shifted the content's headings to its level") + kept.note;

  const isEmptied = !keepsHead && given.core === "" && old.core !== "";
  const above = keepsHead ? given.core && (old.above || "\n\n") : old.above;
  const text = isEmptied ? "" : above + given.core + paddingBelow(document, place, old, given);
  return { edit: replace(removed, text), keepsHead, note };
}

/** The stubs that renames left under a heading stay with it, unless the content has them. */
function endOfHead(document: Document, heading: Heading, content: string, limit: number): number {
  const isKeptStub = (node: Node): boolean =>
    node.end <= limit && STUB.test(document.slice(node)) && !content.includes(document.slice(node));
  let last: Node = heading;
  for (let next = nextSibling(last); next && isKeptStub(next); next = nextSibling(next)) last = next;
  return document.lines.at(last.end - 1).end;
}

function bringsOwnHead(document: Document, { heading }: Part, core: string): boolean {
  if (!heading) return findFrontMatter(core) !== undefined;
  return openingSection(core, document.reading)?.heading.depth === heading.depth;
}

/** A shell drops final line ends, so content without its own gets those that were there. */
function paddingBelow({ text }: Document, place: Span, old: Padded, given: Padded): string {
  if (given.core === old.core && (given.below === "" || given.below === old.below)) return old.below;
  if (place.end < text.length)
    return [given.below, old.below].find((below) => holdsBlankLine(below) && below.endsWith("\n")) ?? "\n\n";
  return given.below || finalLineEnd(text);
}
