import type { Document } from "../../document/document.ts";
import { type HtmlTag, htmlTagsOf, isHtmlBlock, SELF_ENDING_ELEMENTS, VOID_ELEMENTS } from "../../document/html.ts";
import { matchesOf } from "../../document/span.ts";
import { TAG_NAME } from "../../document/syntax.ts";

const NEEDS_NO_CLOSING_TAG = new Set([...VOID_ELEMENTS, ...SELF_ENDING_ELEMENTS]);

/** Void elements that show nothing without attributes, and are also everyday placeholders. */
export const ALSO_PLACEHOLDERS: ReadonlySet<string> = new Set(
  "area base input link meta param source track".split(" "),
);

/** Left open at the top of a README, these still do their work. */
const LAYOUT_ELEMENTS = new Set("center details div section table ul ol blockquote".split(" "));

/** Placeholders and type arguments, such as `<name>` and `Vec<T>`, which the page does not show. */
export function vanishingTags(document: Document): HtmlTag[] {
  if (document.reading.grammar === "mdx") return [];
  const bareTags = htmlTagsOf(document).filter(isBareOpener);
  if (bareTags.length === 0) return [];
  const closed = closedNames(document);
  return bareTags.filter((tag) => !closed.has(tag.name.toLowerCase()) && !worksUnclosed(document, tag));
}

/** It has no attribute values, and no other HTML beside it. */
function isBareOpener({ node, rest, isClosing }: HtmlTag): boolean {
  return !isClosing && !/[=/]/.test(rest) && /^\s*<[^<>]*>\s*$/.test(node.value);
}

const CLOSING_TAG = new RegExp(`</(${TAG_NAME})`, "g");

/** A closing tag counts even where it was not parsed as one, unless it stands in a code span. */
function closedNames(document: Document): Set<string> {
  const closers = matchesOf(document.text, CLOSING_TAG).filter(
    ({ index }) => document.leafAt(index)?.type !== "inlineCode",
  );
  return new Set(closers.map(([, name = ""]) => name.toLowerCase()));
}

function worksUnclosed({ text }: Document, { name, node }: HtmlTag): boolean {
  const element = name.toLowerCase();
  if (isHtmlBlock(node) && LAYOUT_ELEMENTS.has(element)) return true;
  const isTypeArgument = /^[A-Z]$/.test(name) && /\w/.test(text.charAt(node.start - 1)); // List<P>
  return NEEDS_NO_CLOSING_TAG.has(element) && !ALSO_PLACEHOLDERS.has(element) && !isTypeArgument;
}
