import { defaultHandlers, type Handler } from "mdast-util-to-hast";
import type { Document } from "../../document/document.ts";
import { capitalised } from "../../engine/wording.ts";
import { element, isElement, text } from "../hast.ts";

const MARKER = /^\[!(note|tip|important|warning|caution)\][ \t]*(?:\n|$)/i;

/** Writes alerts with GitHub's class names, which existing style sheets know. */
export function blockquoteHandler(document: Document): Handler {
  return (state, node) => {
    const quote = defaultHandlers.blockquote(state, node);
    const [first] = node.children;
    const kind = first?.type === "paragraph" ? MARKER.exec(document.slice(first))?.[1]?.toLowerCase() : undefined;
    const paragraph = quote.children.find((child) => isElement(child));
    const opening = paragraph?.children[0];
    if (!kind || !paragraph || opening?.type !== "text" || !MARKER.test(opening.value)) return quote;

    opening.value = opening.value.replace(MARKER, "");
    if (opening.value === "") paragraph.children.splice(0, isElement(paragraph.children[1], "br") ? 3 : 1);
    const body = quote.children.slice(paragraph.children.length === 0 ? 2 : 0);
    const title = element("p", { className: ["markdown-alert-title"] }, [text(capitalised(kind))]);
    const className = ["markdown-alert", `markdown-alert-${kind}`];
    return { ...quote, ...element("div", { className }, [text("\n"), title, ...body]) };
  };
}
