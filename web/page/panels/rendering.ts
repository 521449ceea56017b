import { toDom } from "hast-util-to-dom";
import { firstIndexWhere } from "../../../src/document/span.ts";
import { type Excerpt, excerptOf } from "../../preview/excerpt.ts";
import type { Preview } from "../../preview/preview.ts";

/** So that no name in the text can stand for a part of the page. */
const ID_PREFIX = "user-content-";

/** A preview as nodes of the page, which can tell what a selection of them holds. */
export class Rendering {
  readonly content: Node;
  /** In the order of the preview's own leaves. */
  private readonly leaves: Node[] = [];

  constructor(readonly preview: Preview) {
    this.content = toDom(preview.tree, {
      fragment: true,
      afterTransform: ({ data }, node) => {
        if (data?.piece) this.leaves.push(node);
        decorate(node);
      },
    });
  }

  /** Nothing if the range holds none of the preview. */
  excerptIn(range: Range): Excerpt | undefined {
    const { startContainer, startOffset, endContainer, endOffset } = range;
    const isBefore = (leaf: Node): boolean =>
      leaf === startContainer && leaf instanceof Text
        ? startOffset === leaf.length
        : range.comparePoint(leaf, lengthOf(leaf)) < 0;
    const isAfter = (leaf: Node): boolean =>
      leaf === endContainer ? endOffset === 0 : range.comparePoint(leaf, 0) > 0;
    const first = firstIndexWhere(this.leaves, (leaf) => !isBefore(leaf));
    const last = firstIndexWhere(this.leaves, isAfter) - 1;
    const lastLeaf = this.leaves[last];
    if (first > last || !lastLeaf) return undefined;
    return excerptOf(
      this.preview,
      { leaf: first, offset: this.leaves[first] === startContainer ? startOffset : 0 },
      { leaf: last, offset: lastLeaf === endContainer ? endOffset : lengthOf(lastLeaf) },
    );
  }
}

/** Follows a link to a place in the text, and never to a part of the page. */
export function followWithin(article: HTMLElement, event: MouseEvent): void {
  const address = (event.target as Element).closest("a")?.getAttribute("href");
  if (!address?.startsWith("#")) return;
  event.preventDefault();
  const addressOf = (node: Element): string =>
    `#${(node.id || node.getAttribute("name"))?.slice(ID_PREFIX.length).replace(/[%\s]/g, encodeURIComponent)}`;
  [...article.querySelectorAll("[id], [name]")].find((node) => addressOf(node) === address)?.scrollIntoView();
}

function lengthOf(leaf: Node): number {
  return leaf instanceof Text ? leaf.length : 0;
}

/** For display only: none of this reaches the clipboard. */
function decorate(node: Node): void {
  if (!(node instanceof Element)) return;
  for (const name of ["id", "name"])
    if (node.hasAttribute(name)) node.setAttribute(name, ID_PREFIX + node.getAttribute(name));
  if (node instanceof HTMLAnchorElement && !node.getAttribute("href")?.startsWith("#")) {
    node.target = "_blank";
    node.rel = "noopener noreferrer";
  } else if (node instanceof HTMLTableCellElement && node.tagName === "TD") {
    const answer = /^(?:(?:Yes|No)$|Partial\b)/.exec(node.textContent)?.[0];
    if (answer) node.dataset.answer = answer;
  } else if (node instanceof HTMLPreElement) {
    const label = node.title || /^language-(.+)/.exec(node.firstElementChild?.className ?? "")?.[1];
    if (label) node.dataset.label = label;
  }
}
