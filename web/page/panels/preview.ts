import { toDom } from "hast-util-to-dom";
import { firstIndexWhere } from "../../../src/document/span.ts";
import { type Excerpt, excerptOf, wholeOf } from "../../preview/excerpt.ts";
import type { Preview } from "../../preview/preview.ts";
import { copy, type Formats, fillClipboard } from "../clipboard.ts";
import { byId, chosenIn } from "../elements.ts";
import type { Panel, PanelHost } from "./panel.ts";

export function previewPanel(host: PanelHost): Panel {
  const subject = byId("preview-subject");
  const sourceSwitch = byId("view-source", HTMLInputElement);
  const [article, source] = [byId("preview"), byId("preview-source")];
  const inView = (): HTMLElement => (sourceSwitch.checked ? source : article);
  let rendered: RenderedPreview | undefined;

  function switchView(): void {
    article.hidden = sourceSwitch.checked;
    source.hidden = !sourceSwitch.checked;
    source.textContent = sourceSwitch.checked ? (rendered?.preview.markdown ?? "") : "";
  }

  function selected(): Formats | undefined {
    const selection = getSelection();
    if (!selection || selection.isCollapsed || inView().offsetParent === null) return undefined;
    // Firefox gives a range for each selected cell.
    const range = selection.getRangeAt(0).cloneRange();
    const { endContainer, endOffset } = selection.getRangeAt(selection.rangeCount - 1);
    range.setEnd(endContainer, endOffset);
    if (!sourceSwitch.checked) return rendered?.excerptIn(range);
    const text = source.firstChild;
    if (!text || !range.intersectsNode(text)) return undefined;
    const start = range.startContainer === text ? range.startOffset : 0;
    const markdown = source.textContent.slice(start, endContainer === text ? endOffset : undefined);
    return { "text/plain": markdown, "text/markdown": markdown };
  }

  subject.onchange = () => host.refresh();
  sourceSwitch.onchange = switchView;
  byId("preview-copy").onclick = () =>
    host.withCurrent(({ preview }) => preview && copy(wholeOf(preview), "Copied as Markdown, HTML and plain text."));
  document.addEventListener("copy", (event) => {
    const formats = event.defaultPrevented ? undefined : selected();
    if (formats) fillClipboard(event, formats);
  });
  byId("results").addEventListener("keydown", (event) => {
    const isSelectAll =
      (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && event.key.toLowerCase() === "a";
    if (!isSelectAll || inView().offsetParent === null) return;
    event.preventDefault();
    getSelection()?.selectAllChildren(inView());
  });
  article.onclick = (event) => followWithin(article, event);

  return {
    request: () => ({ kind: "preview", subject: chosenIn(subject) }),
    show({ preview }) {
      if (!preview || preview.markdown === rendered?.preview.markdown) return;
      rendered = new RenderedPreview(preview);
      article.replaceChildren(rendered.content);
      switchView();
    },
  };
}

/** A preview as nodes of the page, which can tell what a selection of them holds. */
class RenderedPreview {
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

/** So that no name in the text can stand for a part of the page. */
const ID_PREFIX = "user-content-";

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

function lengthOf(leaf: Node): number {
  return leaf instanceof Text ? leaf.length : 0;
}

/** Follows a link to a place in the text, and never to a part of the page. */
function followWithin(article: HTMLElement, event: MouseEvent): void {
  const address = (event.target as Element).closest("a")?.getAttribute("href");
  if (!address?.startsWith("#")) return;
  event.preventDefault();
  const addressOf = (node: Element): string =>
    `#${(node.id || node.getAttribute("name"))?.slice(ID_PREFIX.length).replace(/[%\s]/g, encodeURIComponent)}`;
  [...article.querySelectorAll("[id], [name]")].find((node) => addressOf(node) === address)?.scrollIntoView();
}
