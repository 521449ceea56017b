import { type Document, perDocument } from "../../document/document.ts";
import { contentLines } from "../../document/prose.ts";
import { spanAt } from "../../document/span.ts";
import { closest, type Node } from "../../document/tree.ts";
import { isDrawing } from "../blocks/drawings.ts";
import { isStatement } from "../fences/prose-or-code.ts";

const VERBATIM_LEAVES = new Set([
  "code",
  "inlineCode",
  "html",
  "mdxjsEsm",
  "mdxFlowExpression",
  "mdxTextExpression",
  "image",
]);

/** Whether the white space at `offset` is content: in code, HTML, JavaScript, front matter or another dialect. */
export function isVerbatim(document: Document, offset: number): boolean {
  return (
    offset < document.contentStart ||
    VERBATIM_LEAVES.has(document.leafAt(offset)?.type ?? "") ||
    spanAt(document.dialectSpans, offset) !== undefined
  );
}

const verdicts = perDocument(() => new Map<Node, boolean>());

/** A paragraph that is code without a fence, or a drawing: its spacing means something, whatever the page shows. */
export function isPreformatted(document: Document, node: Node | undefined): boolean {
  const paragraph = closest(node, "paragraph");
  if (!paragraph) return false;
  const cache = verdicts(document);
  if (!cache.has(paragraph)) {
    const texts = contentLines(document, paragraph).map(({ text }) => text);
    cache.set(paragraph, texts.filter(isStatement).length * 4 >= texts.length || isDrawing(texts));
  }
  return cache.get(paragraph) === true;
}
