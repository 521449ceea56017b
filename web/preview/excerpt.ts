import type { Element, ElementContent, Parents, Root, RootContent } from "hast";
import { toHtml } from "hast-util-to-html";
import { findElement, HEADINGS, isElement } from "../../src/convert/hast.ts";
import { markdownExcerpt } from "./markdown-excerpt.ts";
import { type Leaf, leavesOf, sourceOffset } from "./pieces.ts";
import { asPlainText } from "./plain-text.ts";
import type { Preview } from "./preview.ts";

/** A place in a preview: a leaf by its index, and an offset in its text. */
export interface Point {
  readonly leaf: number;
  readonly offset: number;
}

/** By media type, as a clipboard takes it. */
export type Excerpt = Readonly<Record<"text/plain" | "text/html" | "text/markdown", string>>;

export function wholeOf({ tree, markdown }: Preview): Excerpt {
  return { "text/plain": asPlainText(tree), "text/html": toHtml(tree), "text/markdown": markdown };
}

/** What stands between two points. It needs no parser, so a page can cut it within a copy event. */
export function excerptOf(preview: Preview, from: Point, to: Point): Excerpt {
  const all = leavesOf(preview.tree);
  const leaves = all.slice(from.leaf, to.leaf + 1);
  const [first, last] = [leaves[0], leaves.at(-1)];
  const reachesEnd = last?.type !== "text" || to.offset >= last.value.trimEnd().length;
  if (!first || !last || (leaves.length === all.length && from.offset === 0 && reachesEnd)) return wholeOf(preview);

  // Footnotes are shown out of their order, so the ends of the selection need not be the ends of its source.
  const span = { start: Number.POSITIVE_INFINITY, end: 0 };
  for (const leaf of leaves) {
    const { start, end } = leaf.data.piece;
    span.start = Math.min(
      span.start,
      leaf === first ? sourceOffset(preview.markdown, leaf, from.offset, "start") : start,
    );
    span.end = Math.max(span.end, leaf === last ? sourceOffset(preview.markdown, leaf, to.offset, "end") : end);
  }
  const selection = { first, last, start: from.offset, end: reachesEnd ? undefined : to.offset, isOpen: false };
  const tree: Root = { type: "root", children: fromInnermostBlock(preview.tree, selection) };
  const isWithinCode = first === last && first.type === "text" && first.data.piece.kind === "code";
  return {
    // Part of one piece of code is on its way to an editor or a shell.
    "text/plain": isWithinCode ? first.value.slice(from.offset, to.offset) : asPlainText(tree),
    "text/html": toHtml(tree),
    "text/markdown": markdownExcerpt(preview, span),
  };
}

interface Selection {
  readonly first: Leaf;
  readonly last: Leaf;
  readonly start: number;
  /** Nothing for the end of the last leaf. */
  readonly end: number | undefined;
  /** Whether the walk stands between the two. */
  isOpen: boolean;
}

const TABLE_PARTS = ["thead", "tbody", "tr", "td", "th"];
const SHOWN_IN_PART = ["ul", "ol", "pre", "blockquote", "table"];
const BLOCKS = [...HEADINGS, ...TABLE_PARTS, ...SHOWN_IN_PART, "li", "p", "div", "details", "section"];

/** Words from within one block come without the blocks around them. */
function fromInnermostBlock(parent: Parents, selection: Selection): RootContent[] {
  const { first, last, start, end } = selection;
  const holdsAll = (node: Element): boolean => {
    const leaves = leavesOf(node);
    return leaves.includes(first) && leaves.includes(last);
  };
  const block = (parent.children as ElementContent[])
    .filter((child) => isElement(child))
    .find((child) => BLOCKS.includes(child.tagName) && holdsAll(child));
  const spansCells =
    isElement(parent, "table") && !findElement(parent, (node) => isElement(node, "td", "th") && holdsAll(node));
  if (!block || spansCells) {
    const rest = pruned(parent, selection);
    return isElement(rest, ...SHOWN_IN_PART) ? [rest] : rest.children;
  }
  const leaves = leavesOf(block);
  const isWhole = start === 0 && end === undefined && leaves[0] === first && leaves.at(-1) === last;
  if (isWhole && !TABLE_PARTS.includes(block.tagName))
    return [isElement(parent, "ul", "ol") ? pruned(parent, selection) : block];
  return fromInnermostBlock(block, selection);
}

/** As in Markdown, a selection of several cells takes whole rows and the table's head. */
function pruned<T extends Parents>(parent: T, selection: Selection): T {
  const kept = (parent.children as ElementContent[]).map((child) => prunedChild(child, selection));
  const children = kept.filter((child) => child !== undefined);
  if (!isElement(parent) || children.length === 0) return { ...parent, children };
  if (parent.tagName === "tr") return parent;
  if (parent.tagName === "table" && !children.some((child) => isElement(child, "thead")))
    return { ...parent, children: [...parent.children.filter((child) => isElement(child, "thead")), ...children] };
  if (parent.tagName !== "ol") return { ...parent, children };
  const skipped = parent.children.slice(0, kept.indexOf(children[0])).filter((child) => isElement(child, "li"));
  return {
    ...parent,
    properties: { ...parent.properties, start: Number(parent.properties.start ?? 1) + skipped.length },
    children,
  };
}

function prunedChild(child: ElementContent, selection: Selection): ElementContent | undefined {
  const { first, last, start, end, isOpen: wasOpen } = selection;
  if (child === first || child === last) {
    selection.isOpen = child !== last;
    if (child.type !== "text") return child;
    return { ...child, value: child.value.slice(child === first ? start : 0, child === last ? end : undefined) };
  }
  if (child.type !== "element") return wasOpen ? child : undefined;
  const rest = pruned(child, selection);
  return wasOpen || rest.children.length > 0 ? rest : undefined;
}
