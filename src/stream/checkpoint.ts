import type { Document } from "../document/document.ts";
import { spanAt } from "../document/span.ts";
import { LOOSE_LIST_MARKER } from "../document/syntax.ts";
import { type Node, type NodeType, previousSibling } from "../document/tree.ts";
import { arrivingLine, lastBlock } from "./draft.ts";
import { looseFormulas } from "./steps/math.ts";

/** A place from which parsing can start again, because no later text changes how the text above it is read. */
interface Checkpoint {
  readonly offset: number;
  /** A few lines that stand in for the text above: they open the containers and the block that are open there. */
  readonly context: string;
}

/** How far back in a paragraph an opener is sure to be remembered. */
export const INLINE_REACH = 1000;

/** The marker of a quote, a footnote definition or a list item. */
const CONTAINER_OPENER = new RegExp(String.raw`[ \t]*(?:>|\[\^[^\]]*\]:|${LOOSE_LIST_MARKER}(?:[ \t]+(?=\S))?)`, "y");
const WORD_START = /(?<=[^\s>] |[。，、])(?=[\p{L}\p{N}])|(?<=\n)/gu;

/** The last checkpoint of a text that ends with a whole line, or within a very long one. */
export function lastCheckpoint(draft: Document): Checkpoint | undefined {
  const block = lastBlock(draft);
  if (isLazyHtml(draft, block)) return undefined;
  const checkpoint = withinBlock(draft, block) ?? aboveBlock(draft, block);
  return checkpoint && !isInFormula(draft, checkpoint.offset) ? checkpoint : undefined;
}

/** Where each top-level block starts that is independent of the one above. */
export function blockStarts(draft: Document): number[] {
  return draft.root.children
    .filter((block) => !mayJoinDefinition(draft, block))
    .map((block) => draft.lines.at(block.start).start)
    .filter((offset) => !isInFormula(draft, offset));
}

function isInFormula(draft: Document, offset: number): boolean {
  return spanAt(looseFormulas(draft), offset - 1) !== undefined;
}

function isRightUnder(draft: Document, block: Node, type: NodeType): boolean {
  const above = previousSibling(block);
  return above?.type === type && draft.lines.numberAt(block.start) === draft.lines.numberAt(above.end - 1) + 1;
}

/** The lines under a definition may yet turn out to be its title. */
function mayJoinDefinition(draft: Document, block: Node): boolean {
  return block.type !== "definition" && isRightUnder(draft, block, "definition");
}

/** Both parsers keep the tag of `> a\n<b>` in the quote, because of the paragraph above it. A context has none. */
function isLazyHtml(draft: Document, block: Node): boolean {
  return block.type === "html" && block.parent !== draft.root && isRightUnder(draft, block, "paragraph");
}

function aboveBlock(draft: Document, block: Node): Checkpoint | undefined {
  if (mayJoinDefinition(draft, block)) return undefined;
  return { offset: draft.lines.at(block.start).start, context: containersAbove(draft, block) };
}

function withinBlock(draft: Document, block: Node): Checkpoint | undefined {
  const { lines, text } = draft;
  const first = lines.at(block.start);
  if (block.type === "paragraph") {
    const offset = wordStartIn(draft, block);
    if (offset === undefined) return undefined;
    const opening = `${text.slice(first.start, block.start)}x${text[offset - 1] === "\n" ? "\n" : " "}`;
    return { offset, context: containersAbove(draft, block) + opening };
  }
  if (block.type !== "code" && block.type !== "table" && block.type !== "html") return undefined;
  const headEnd = lines.get(first.number + (block.type === "table" ? 2 : 1)).start;
  // A tag can run over several lines, and is held back from its start.
  const end = block.type === "html" ? openTagStart(text, block) : block.end - 1;
  const offset = Math.min(lines.at(end).start, lines.get(arrivingLine(draft).number - 1).start);
  if (offset <= headEnd) return undefined;
  return { offset, context: containersAbove(draft, block) + text.slice(first.start, headEnd) };
}

function openTagStart(text: string, block: Node): number {
  const start = text.lastIndexOf("<");
  return start > text.lastIndexOf(">") && block.end - start < INLINE_REACH ? start : block.end - 1;
}

/** A place in plain text, outside any inline markup, that leaves enough of a long paragraph behind it. */
function wordStartIn(draft: Document, paragraph: Node): number | undefined {
  // An address can be of any length, and its label must stay in reach.
  let lastWord = paragraph.end;
  while (lastWord > paragraph.start && /[!-~]/.test(draft.text.charAt(lastWord - 1))) lastWord--;
  const limit = lastWord - INLINE_REACH;
  if (limit - paragraph.start < INLINE_REACH / 2) return undefined;
  const from = Math.max(paragraph.start, limit - INLINE_REACH);
  return [...draft.masked.slice(from, limit).matchAll(WORD_START)]
    .map(({ index }) => from + index)
    .findLast((offset) => {
      const leaf = draft.leafAt(offset - 1);
      const isPlain = leaf?.parent === paragraph && (leaf.type === "break" || draft.isProse(offset - 1));
      // The line may prove to be a table's header, whose pipes count.
      const line = draft.lines.at(offset);
      return isPlain && (offset === line.start || !line.text.trimStart().startsWith("|"));
    });
}

/**
 * The markers of the containers around `block` that opened above its first line, as they were written,
 * so that every column holds. Each gets an empty heading, which no later line can continue.
 */
function containersAbove(draft: Document, block: Node): string {
  let context = "";
  let below = draft.lines.numberAt(block.start);
  for (let node: Node | undefined = block; node; node = node.parent) {
    const containers = node.type === "listItem" ? [node, previousSibling(node)] : [node];
    for (const container of containers) {
      if (!container || !["listItem", "blockquote", "footnoteDefinition"].includes(container.type)) continue;
      const line = draft.lines.at(container.start);
      if (line.number >= below) continue;
      CONTAINER_OPENER.lastIndex = container.start - line.start;
      const markers = line.text.slice(0, CONTAINER_OPENER.test(line.text) ? CONTAINER_OPENER.lastIndex : undefined);
      context = `${markers}${/[ \t]$/.test(markers) ? "" : " "}#\n${context}`;
      below = line.number;
      break;
    }
  }
  return context;
}
