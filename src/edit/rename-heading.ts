import { anchorsOf, headingSlugs } from "../document/anchors.ts";
import { Document } from "../document/document.ts";
import { applyEdits, type Edit, insert } from "../document/edit.ts";
import type { View } from "../engine/analysis.ts";
import { quoted } from "../engine/wording.ts";
import { Addresses } from "./address.ts";
import type { Change } from "./change.ts";
import { droppedAddresses } from "./erasure.ts";
import { type Heading, parseTitle } from "./heading-text.ts";
import { nameOf } from "./part.ts";
import { Refusal } from "./refusal.ts";
import { reword } from "./reword.ts";

export const STUB = /^<a id="[^"]+"><\/a>$/;

export interface RenameOptions {
  /** Leaves an anchor with the old id, for links from outside the project. */
  readonly stub?: boolean | undefined;
}

/** Keeps the heading's level, its style, its anchors and its comments. */
export function renameHeading(view: View, address: string, wanted: string, { stub }: RenameOptions = {}): Change {
  const { document, target } = view;
  const section = new Addresses(view).requireSection(address);
  const { heading } = section;
  const { level = heading.depth, title } = parseTitle(wanted);
  if (title === "" || wanted.trim().includes("\n")) throw new Refusal("the new title must be one line of text.");
  if (level !== heading.depth)
    throw new Refusal(`${nameOf(section)} has level ${heading.depth}. Leave out the hashes, or use move-section.`);

  const rewording = reword(document, heading, title);
  const change = {
    edits: [rewording],
    summary: `Renamed ${nameOf(section)} to ${quoted(title)}`,
    headingOrder: document.nodes("heading"),
    erasure: droppedAddresses(document, heading, title),
  };
  if (!stub) return { ...change, linkAdvice: "a rename with --stub keeps such links alive" };
  const oldId = headingSlugs(document, target.slugRule).get(heading) ?? "";
  const renamed = new Document(applyEdits(document.text, [rewording]), document.reading);
  if (oldId === "" || anchorsOf(renamed, target.slugRule).ids.has(oldId))
    return { ...change, summary: `${change.summary}, with no stub, since ${quoted(`#${oldId}`)} is still in use` };
  return {
    ...change,
    edits: [rewording, stubBelow(document, heading, oldId)],
    summary: `${change.summary}, with a stub for ${quoted(`#${oldId}`)}`,
  };
}

/** Above the heading it would belong to the section before, and be lost with that. */
function stubBelow({ lines }: Document, heading: Heading, id: string): Edit {
  const line = lines.at(heading.end - 1);
  const isTight = lines.get(line.number + 1).text.trim() !== "";
  return insert(line.end, `\n\n<a id="${id}"></a>${isTight ? "\n" : ""}`);
}
