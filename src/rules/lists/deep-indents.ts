import { CODE_INDENT, indentOf, prefixOf, quoteDepthOf, shiftBeside, shiftLines } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { isIndentedCode } from "../../document/fences.ts";
import { contentLines, firstLineOf, paragraphsContinuing } from "../../document/prose.ts";
import { closest, type NodeOf, nextSibling, previousSibling } from "../../document/tree.ts";
import { hasInlineMarkup, isSentence, isStatement, proseScore } from "../../document/unmarked/prose-or-code.ts";
import { reparsed } from "../../engine/exceptions.ts";
import { guess, repair } from "../../engine/fix.ts";
import { markerAt } from "./item-edits.ts";
import type { NestingFault } from "./nesting-fault.ts";

const ITEM = /^(?:[-*+]|\d{1,3}[.)]) +(?=\S)/;

/** Content indented four columns or more past where it belongs, which can then open no block. */
export function findDeepIndents(document: Document): NestingFault[] {
  const paragraphs = paragraphsContinuing(document, /[ >]{0,40}(?: {4}|\t)[ \t]{0,40}(?:[-*+]|\d{1,3}[.)]) /y);
  return [
    ...paragraphs.flatMap((paragraph) => sublistAsProse(document, paragraph) ?? []),
    ...document
      .nodes("code")
      .filter((code) => isIndentedCode(document, code))
      .flatMap((code) => markdownAsCode(document, code) ?? []),
  ];
}

function sublistAsProse(document: Document, paragraph: NodeOf<"paragraph">): NestingFault | undefined {
  const prefix = prefixOf(document, paragraph);
  const lines = contentLines(document, paragraph).slice(1);
  const items = lines.filter(
    (line) => ITEM.test(line.text) && line.column >= prefix.length + CODE_INDENT && document.isProse(line.start),
  );
  const [first] = items;
  if (!first || /^(?!1[.)])\d/.test(first.text)) return undefined;
  // The bullets of a docstring, in code that lacks its fence.
  if (contentLines(document, paragraph).some(({ text }) => isStatement(text) || text.startsWith('"""')))
    return undefined;
  const isIntroduced = /[:：][*_]*\s*$/.test(document.lines.get(first.line.number - 1).text.slice(-8));
  if (items.length < 2 && !isIntroduced && !closest(paragraph, "listItem")) return undefined;
  // After a blank line the same sublist goes on as indented code.
  const rest = nextSibling(paragraph);
  const goesOn = rest?.type === "code" && isIndentedCode(document, rest) && ITEM.test(rest.value.trimStart());
  const moved = document.lines
    .covering({ start: first.start, end: goesOn ? rest.end : paragraph.end })
    .filter((line) => indentOf(line) >= first.column);
  const edits = shiftLines(moved, prefix.length - first.column, quoteDepthOf(prefix));
  return {
    at: first,
    counterpart: "MD005",
    cause: `This list is indented ${first.column - prefix.length} columns past the text above`,
    outcome: "runs its items into that text",
    fix: (items.length > 1 || isIntroduced ? repair : guess)(
      "Align it with the text above",
      [...edits, ...items.map((item) => markerAt(item.start, item.text)), ...(goesOn ? [reparsed(rest)] : [])],
      { stage: goesOn ? "fences" : undefined },
    ),
  };
}

function markdownAsCode(document: Document, code: NodeOf<"code">): NestingFault | undefined {
  const above = previousSibling(code);
  const isInItem = code.parent?.type === "listItem";
  const lines = code.value
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "");
  const [first = ""] = lines;
  if (!above || document.hasDialect(above) || above.type === "html") return undefined;

  const isFence =
    /^(?:```|~~~)/.test(first) && lines.length > 2 && lines.some((line) => /^(?:`{3,}|~{3,})$/.test(line));
  const texts = lines.map((line) => line.replace(ITEM, ""));
  const isProse =
    texts.every((text) => proseScore(text, "") >= -0.5) &&
    texts.filter((text) => isSentence(text) || hasInlineMarkup(text)).length * 2 >= texts.length;
  const isPlainList = lines.length > 1 && lines.every((line) => /^(?:[-*]|\d+\.) [\p{L}\d ,.'’]+$/u.test(line));
  const isList = ITEM.test(first) && (isProse || isPlainList);
  const isAtList = isInItem || above.type === "list";
  // Outside a list, an indented block of Markdown is most often a sample.
  if (
    !(isAtList
      ? isFence || isList || (isProse && texts.some(hasInlineMarkup))
      : isList && above.type === "paragraph" && texts.some(hasInlineMarkup))
  )
    return undefined;

  const at = firstLineOf(document, code);
  const lastItem = above.type === "list" ? above.children.at(-1) : undefined;
  const column = indentOf(document.lines.at(at.start));
  const itemColumn = lastItem?.children[0] ? prefixOf(document, lastItem.children[0]).length : 0;
  const wanted = itemColumn > column ? itemColumn : prefixOf(document, code).length;
  if (document.lines.at(at.start).start <= above.end) return undefined;
  return {
    at,
    counterpart: !isFence && isList ? "MD005" : undefined,
    cause: `This ${isFence ? "fence" : isList ? "list" : "text"} misses the column of the ${isAtList ? "item's text" : "text above"}`,
    outcome: isFence ? "shows the backticks as code" : "shows it as code",
    fix: (isAtList && (isFence || isList) ? repair : guess)(
      "Align it with the text above",
      [...shiftBeside(document, code, code, wanted - column), reparsed(code)],
      { stage: "fences" },
    ),
  };
}
