import { type Document, perDocument } from "../../document/document.ts";
import { type ContentLine, contentLines } from "../../document/prose.ts";
import { spanAt } from "../../document/span.ts";
import { closest, type Node } from "../../document/tree.ts";
import { isDrawing } from "../../document/unmarked/drawings.ts";
import { isSentence, isStatement } from "../../document/unmarked/prose-or-code.ts";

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

/** Whether `node` is in a paragraph whose spacing means something in the source, whatever the page shows. */
export function isPreformatted(document: Document, node: Node | undefined): boolean {
  const paragraph = closest(node, "paragraph");
  if (!paragraph) return false;
  const cache = verdicts(document);
  if (!cache.has(paragraph)) {
    const lines = contentLines(document, paragraph);
    const texts = lines.map(({ text }) => text);
    cache.set(
      paragraph,
      isOutline(lines) || [isCode, isDrawing, hasColumns, hasDefinition].some((fits) => fits(texts)),
    );
  }
  return cache.get(paragraph) === true;
}

/** Wrapped prose hangs at one depth. An outline steps in under a word, a colon or a bracket, or has several depths. */
function isOutline(lines: readonly ContentLine[]): boolean {
  const margin = lines[0]?.column ?? 0;
  return lines.slice(1).some((line, index) => {
    const above = lines[index] as ContentLine;
    const opensLevel =
      line.column > above.column + 1 && /[:{([]\s*$|^\S+\s*$/.test(above.text) && !isSentence(line.text);
    const leavesLevel = above.column > margin && line.column !== above.column;
    return opensLevel || leavesLevel;
  });
}

/** A quarter of the lines are statements, or one is a form of Lisp such as `(defun f (x)`. */
function isCode(texts: readonly string[]): boolean {
  return (
    texts.filter(isStatement).length * 4 >= texts.length || texts.some((text) => /^\((?:def|set|let)\w* /.test(text))
  );
}

/** Values lined up with spaces, in two lines or more. */
function hasColumns(texts: readonly string[]): boolean {
  return texts.filter((text) => /[^\s.!?](?: {3}|\t)\s*\S/.test(text.slice(0, 400))).length > 1;
}

/** The `:   text` of a definition list, whose column its further paragraphs share. */
function hasDefinition(texts: readonly string[]): boolean {
  return texts.some((text) => text.startsWith(":  "));
}
