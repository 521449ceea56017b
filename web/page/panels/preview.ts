import { wholeOf } from "../../preview/excerpt.ts";
import { copy, type Formats, fillClipboard } from "../clipboard.ts";
import { byId, chosenIn } from "../elements.ts";
import type { Panel, PanelHost } from "./panel.ts";
import { followWithin, Rendering } from "./rendering.ts";

export function previewPanel(host: PanelHost): Panel {
  const subject = byId("preview-subject");
  const sourceSwitch = byId("view-source", HTMLInputElement);
  const [article, source] = [byId("preview"), byId("preview-source")];
  const inView = (): HTMLElement => (sourceSwitch.checked ? source : article);
  let rendering: Rendering | undefined;

  function switchView(): void {
    article.hidden = sourceSwitch.checked;
    source.hidden = !sourceSwitch.checked;
    source.textContent = sourceSwitch.checked ? (rendering?.preview.markdown ?? "") : "";
  }

  function selected(): Formats | undefined {
    const selection = getSelection();
    if (!selection || selection.isCollapsed || inView().offsetParent === null) return undefined;
    // Firefox gives a range for each selected cell.
    const range = selection.getRangeAt(0).cloneRange();
    const { endContainer, endOffset } = selection.getRangeAt(selection.rangeCount - 1);
    range.setEnd(endContainer, endOffset);
    if (!sourceSwitch.checked) return rendering?.excerptIn(range);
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
      if (!preview || preview.markdown === rendering?.preview.markdown) return;
      rendering = new Rendering(preview);
      article.replaceChildren(rendering.content);
      switchView();
    },
  };
}
