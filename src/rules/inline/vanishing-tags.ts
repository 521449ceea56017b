import type { Document } from "../../document/document.ts";
import { type HtmlTag, htmlTagsOf, isHtmlBlock, VOID_ELEMENTS } from "../../document/html.ts";
import { matchesOf } from "../../document/span.ts";

const NEEDS_NO_CLOSING_TAG = new Set([...VOID_ELEMENTS, ..."p li dt dd tr td th".split(" ")]);
/** Void elements that show nothing without attributes, and are also everyday placeholders. */
export const ALSO_PLACEHOLDERS: ReadonlySet<string> = new Set(
  "area base input link meta param source track".split(" "),
);
/** Left open at the top of a README, these still do their work. */
const LAYOUT_ELEMENTS = new Set("center details div section table ul ol blockquote".split(" "));

/** Placeholders and type arguments: tags with no attribute values and no closing tag. */
export function vanishingTags(document: Document): HtmlTag[] {
  if (document.reading.grammar === "mdx") return [];
  const tags = htmlTagsOf(document).filter(
    ({ node, rest, isClosing }) => !isClosing && !/[=/]/.test(rest) && /^\s*<[^<>]*>\s*$/.test(node.value),
  );
  if (tags.length === 0) return [];
  // A closing tag counts even where it was not parsed as one.
  const closed = new Set<string>();
  for (const { 1: name = "", index } of matchesOf(document.text, /<\/([A-Za-z][\w:.-]*)/g))
    if (document.leafAt(index)?.type !== "inlineCode") closed.add(name.toLowerCase());
  return tags.filter(({ name, node }) => {
    const element = name.toLowerCase();
    if (closed.has(element)) return false;
    if (isHtmlBlock(node) && LAYOUT_ELEMENTS.has(element)) return false;
    const isTypeArgument = /^[A-Z]$/.test(name) && /\w/.test(document.text[node.start - 1] ?? "");
    return !NEEDS_NO_CLOSING_TAG.has(element) || ALSO_PLACEHOLDERS.has(element) || isTypeArgument;
  });
}
