import type { View } from "../engine/analysis.ts";
import { counted } from "../engine/wording.ts";
import { Addresses } from "./address.ts";
import type { Change } from "./change.ts";
import { definitionsToKeep } from "./definitions.ts";
import { extentOf } from "./extent.ts";
import { descendantsOf, nameOf } from "./part.ts";
import { removeBlock, replaceBlock } from "./spacing.ts";
import { replacePart } from "./write-section.ts";

/** Takes its subsections with it. Definitions that are still in use stay, and so does the front matter. */
export function deleteSection(view: View, address: string): Change {
  const { document } = view;
  const part = new Addresses(view).require(address);
  if (!part.heading) {
    const { edit, note } = replacePart(document, part, "");
    return { edits: [edit], summary: `Deleted ${nameOf(part)}${note}` };
  }
  const extent = extentOf(document, part);
  const kept = definitionsToKeep(document, extent);
  const subsections = descendantsOf(part).length;
  return {
    edits: [kept.text === "" ? removeBlock(document.text, extent) : replaceBlock(document.text, extent, kept.text)],
    summary: `Deleted ${nameOf(part)}${subsections > 0 ? `, with its ${counted(subsections, "subsection")}` : ""}${kept.note}`,
    replaced: extent,
  };
}
