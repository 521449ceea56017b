import type { Document } from "../../document/document.ts";
import { isIndentedCode } from "../../document/fences.ts";
import { type HtmlTag, htmlTagsOf, isHtmlBlock } from "../../document/html.ts";
import type { Node } from "../../document/tree.ts";
import type { FixEdit } from "../../engine/exceptions.ts";
import { insertTag } from "../../engine/exceptions.ts";
import { repair } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import { extensionHint, type Use } from "./construct.ts";

const WRAPPERS = /^(?:div|details|section|center|figure|aside|article|blockquote|table|tr|td|th)$/i;

/** Markdown between an element's tags, where the renderer passes the whole element through as it is. */
export function markdownInHtml({ document, target, targets }: RuleContext): Use[] {
  const isAsked = ({ rest }: HtmlTag): boolean => /\smarkdown\b(?!=["']?0)/.test(rest);
  return wrappersOf(document).flatMap(({ opener, closer, summary }) => {
    const between = opener.node.parent?.children.slice(opener.node.index + 1, closer.node.index) ?? [];
    if (opener.node.parent !== closer.node.parent || !between.some((block) => usesMarkdown(document, block))) return [];
    if (isAsked(opener) && targets.mayHave(target, "markdown-attribute")) return [];
    const ask = (tag: HtmlTag, value: string): FixEdit => insertTag(tag.end - 1, ` markdown="${value}"`);
    // kramdown would otherwise look for blocks in the summary, and miss its end.
    const edits = [ask(opener, "1"), ...(summary && !isAsked(summary) ? [ask(summary, "span")] : [])];
    return {
      at: opener,
      outcome: `shows the Markdown inside this <${opener.name}> as it is written${extensionHint(target, "markdown-attribute")}`,
      fix: targets.allSupport("markdown-attribute") ? repair('Add markdown="1"', edits) : undefined,
    };
  });
}

interface Wrapper {
  readonly opener: HtmlTag;
  readonly closer: HtmlTag;
  readonly summary: HtmlTag | undefined;
}

function wrappersOf(document: Document): Wrapper[] {
  const wrappers: Wrapper[] = [];
  const open: { opener: HtmlTag; summary: HtmlTag | undefined }[] = [];
  for (const tag of htmlTagsOf(document)) {
    const inner = open.at(-1);
    if (inner && tag.name === "summary" && !tag.isClosing) inner.summary = tag;
    if (!WRAPPERS.test(tag.name) || !isHtmlBlock(tag.node)) continue;
    if (!tag.isClosing) open.push({ opener: tag, summary: undefined });
    else if (inner?.opener.name === tag.name) wrappers.push({ ...(open.pop() as typeof inner), closer: tag });
  }
  return wrappers;
}

/** Plain words read the same either way, and indented HTML only looks like code. */
function usesMarkdown(document: Document, block: Node): boolean {
  if (block.type === "paragraph") return block.children.some(({ type }) => type !== "text" && type !== "html");
  return block.type !== "html" && !isIndentedCode(document, block);
}
