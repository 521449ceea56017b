import type { Root } from "hast";
import { normaliseFormatting } from "../../convert/from-html/formatting.ts";
import { inlineMark, MARKS } from "../../convert/from-html/marks.ts";
import { removeNonContent } from "../../convert/from-html/non-content.ts";
import { parseHtml } from "../../convert/from-html/read-html.ts";
import { recogniseStructures } from "../../convert/from-html/recognise.ts";
import { attribute, hasClass, replaceElements, textIn } from "../../convert/hast.ts";
import { ignoreLoss } from "../../convert/loss.ts";
import { render } from "../../convert/to-html/render.ts";
import type { Document } from "../../document/document.ts";
import { isHtmlBlock } from "../../document/html.ts";
import type { Limits } from "../../document/limits.ts";
import type { Block } from "./block.ts";
import { wordsOf } from "./block.ts";
import { flatten } from "./flatten.ts";

/** Markdown is rendered first, so that one reader serves every format. */
export function blocksOfMarkdown(document: Document): Block[] {
  const htmlLines = new Set(
    document
      .nodes("html")
      .filter(isHtmlBlock)
      .flatMap((node) => document.lines.covering(node).map(({ number }) => number)),
  );
  let sourcesLevel: number | undefined;
  return blocksOfTree(render(document, ignoreLoss)).map((block) => {
    const { kind, level = 0, text, line } = block;
    if (kind === "heading" && level <= (sourcesLevel ?? level))
      sourcesLevel = wordsOf(text) === "sources" ? level : undefined;
    const isRawHtml = htmlLines.has(line);
    const inlines = isRawHtml ? [] : block.inlines.filter(({ offset }) => document.leafAt(offset)?.type !== "html");
    return { ...block, inlines, isRawHtml, isInSources: sourcesLevel !== undefined };
  });
}

/** Windows puts this before the HTML on its clipboard. */
export const CLIPBOARD_HEADER = /^Version:\d.*\n(?:(?:Start|End)\w+:.*\n|SourceURL:.*\n)+/;

export function blocksOfHtml(html: string, limits: Limits): Block[] {
  const tree = parseHtml(
    html.replace(CLIPBOARD_HEADER, (header) => header.replace(/.+/g, "")),
    limits,
  );
  replaceElements(tree, (node) => {
    const tex = attribute(node, "dataMath");
    if (tex) return [inlineMark(MARKS.formula, tex, node)];
    // Such as the tick that is drawn over "Yes".
    const isOrnament = attribute(node, "ariaHidden") === "true" && /^[\s\p{So}\p{M}×]+$/u.test(textIn(node));
    return isOrnament || node.tagName === "head" ? [] : undefined;
  });
  return blocksOfTree(tree);
}

function blocksOfTree(tree: Root): Block[] {
  replaceElements(tree, (node) => (hasClass(node, "markdown-alert-title") ? [] : undefined));
  recogniseStructures(tree, ignoreLoss);
  removeNonContent(tree, ignoreLoss);
  normaliseFormatting(tree);
  return flatten(tree);
}
