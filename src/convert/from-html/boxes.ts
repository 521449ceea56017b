import type { Element } from "hast";
import type { Handle, State } from "hast-util-to-mdast";
import type { BlockContent, RootContent } from "mdast";
import { classesOf, element, hasClass, isElement, textIn } from "../hast.ts";
import { inlineHtml } from "../markdown/serialise.ts";
import { inHtml } from "./phrasing.ts";

/** Markdown has no syntax for a fold, so its tags stay, around Markdown. */
export const details: Handle = (state, node) => {
  const summary = node.children.find((child) => isElement(child, "summary"));
  const body = state.toFlow(state.all({ ...node, children: node.children.filter((child) => child !== summary) }));
  const blocks = summary ? state.toFlow(state.all(summary)) : [];
  const [first] = blocks;
  const isPlain =
    blocks.length < 2 && first?.type === "paragraph" && first.children.every(({ type }) => type === "text");
  const html = (value: string): RootContent => ({ type: "html", value });
  const opening = `<details${node.properties.open ? " open" : ""}>`;
  if (!summary || !first) return [html(opening), ...body, html("</details>")];
  const head = isPlain
    ? [html(`${opening}\n<summary>${inHtml(textIn(summary).trim())}</summary>`)]
    : [html(`${opening}\n<summary>`), ...blocks, html("</summary>")];
  return [...head, ...body, html("</details>")];
};

const ALERT_KINDS: Readonly<Record<string, RegExp>> = {
  TIP: /\b(?:tip|hint)\b/,
  IMPORTANT: /\bimportant\b/,
  WARNING: /\b(?:warning|attention)\b/,
  CAUTION: /\b(?:caution|danger|error)\b/,
};

/** GitHub's alerts, and the admonitions of Sphinx and MkDocs. */
export function alert(state: State, node: Element): RootContent | undefined {
  if (!hasClass(node, "markdown-alert", "admonition")) return undefined;
  const names = classesOf(node).join(" ");
  const kind = Object.keys(ALERT_KINDS).find((name) => ALERT_KINDS[name]?.test(names)) ?? "NOTE";
  const content = node.children.flatMap((child) => {
    if (!isElement(child) || !hasClass(child, "markdown-alert-title", "admonition-title")) return child;
    return textIn(child).trim().toUpperCase() === kind ? [] : element("p", {}, [element("strong", {}, child.children)]);
  });
  const blocks = state.toFlow(state.all({ ...node, children: content })) as BlockContent[];
  const marker: BlockContent = { type: "paragraph", children: [inlineHtml(`[!${kind}]`)] };
  const [first, ...rest] = blocks;
  const joined = first?.type === "paragraph" && { ...first, children: [inlineHtml(`[!${kind}]\n`), ...first.children] };
  return { type: "blockquote", children: joined ? [joined, ...rest] : [marker, ...blocks], position: node.position };
}
