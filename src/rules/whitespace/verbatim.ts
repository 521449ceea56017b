import { type Document, perDocument } from "../../document/document.ts";
import type { ContentLine } from "../../document/prose.ts";
import { contentLines } from "../../document/prose.ts";
import { spanAt } from "../../document/span.ts";
import { closest, type Node } from "../../document/tree.ts";
import { isSentence, isStatement } from "../../document/unmarked/prose-or-code.ts";
import { isDrawing } from "../blocks/drawings.ts";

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

/** A form of Lisp, and the text of a definition, whose column its further paragraphs share. */
const OWN_SPACING = /^\((?:def|set|let)\w* |^: {2}/;

const verdicts = perDocument(() => new Map<Node, boolean>());

/** A paragraph that is code without a fence, a drawing or an outline: its spacing means something, whatever the page shows. */
export function isPreformatted(document: Document, node: Node | undefined): boolean {
  const paragraph = closest(node, "paragraph");
  if (!paragraph) return false;
  const cache = verdicts(document);
  if (!cache.has(paragraph)) {
    const lines = contentLines(document, paragraph);
    const texts = lines.map(({ text }) => text);
    cache.set(
      paragraph,
      texts.filter(isStatement).length * 4 >= texts.length ||
        isDrawing(texts) ||
        isOutline(lines) ||
        hasColumns(texts) ||
        texts.some((text) => OWN_SPACING.test(text)),
    );
  }
  return cache.get(paragraph) === true;
}

/** Wrapped prose hangs at one depth. An outline steps in under a word or a colon, and out again. */
function isOutline(lines: readonly ContentLine[]): boolean {
  return lines.slice(1).some((line, index) => {
    const above = lines[index] as ContentLine;
    const opensLevel =
      line.column > above.column + 1 && /[:{([]\s*$|^\S+\s*$/.test(above.text) && !isSentence(line.text);
    return opensLevel || (index > 0 && line.column !== above.column && above.column > (lines[0] as ContentLine).column);
  });
}

/** Values lined up with spaces, in two lines or more. */
function hasColumns(texts: readonly string[]): boolean {
  return texts.filter((text) => /[^\s.!?](?: {3}|\t)\s*\S/.test(text.slice(0, 400))).length > 1;
}
