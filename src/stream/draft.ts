import { Document, perDocument, type Reading } from "../document/document.ts";
import { DEFAULT_LIMITS } from "../document/limits.ts";
import type { Line } from "../document/lines.ts";
import type { Node, NodeType } from "../document/tree.ts";

/** Only the end of an answer is parsed, where more markers than this are noise that would stall a page. */
const MAX_EMPHASIS_MARKERS = 2000;

const READING: Reading = {
  grammar: "gfm",
  dialects: new Set(["math", "tex-math"]),
  limits: { ...DEFAULT_LIMITS, maxEmphasisMarkers: MAX_EMPHASIS_MARKERS },
};

const CONTAINERS: ReadonlySet<NodeType> = new Set(["root", "blockquote", "list", "listItem", "footnoteDefinition"]);

/** One repair to the end of a text: the text after it, or nothing if it does not apply. */
export type Step = (draft: Document) => string | undefined;

/** Parses text that may stop anywhere, as a chat interface reads it: GFM with math. */
export function readDraft(text: string): Document {
  return new Document(text, READING);
}

/** The innermost block at the end. It is a container only if that is empty. */
export const lastBlock = perDocument((draft): Node => {
  let block: Node = draft.root;
  for (let child = block.children.at(-1); child && CONTAINERS.has(block.type); child = block.children.at(-1)) {
    block = child;
  }
  return block;
});

/** The line that is still arriving. It is empty right after a line end. */
export function arrivingLine(draft: Document): Line {
  return draft.lines.get(draft.lines.count);
}

/** What a line must start with to continue the block that starts at `offset`: its margin, list markers blanked. */
export function continuationAt(draft: Document, offset: number): string {
  return draft.text.slice(draft.lines.at(offset).start, offset).replace(/[^\t>]/g, " ");
}

/** The text up to `offset`, unless that is all of it. */
export function cutAt(draft: Document, offset: number): string | undefined {
  return offset < draft.text.length ? draft.text.slice(0, offset) : undefined;
}
