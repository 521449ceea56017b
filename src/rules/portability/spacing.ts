import { blankLineAbove, CODE_INDENT, columnAt, prefixOf, shiftBeside } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { isFencedCode } from "../../document/fences.ts";
import { isBlank, type Line } from "../../document/lines.ts";
import { firstLineOf, isDialectOnly, isIndented } from "../../document/prose.ts";
import { spansWithin } from "../../document/span.ts";
import { type Node, type NodeType, previousSibling } from "../../document/tree.ts";
import { insertTag } from "../../engine/exceptions.ts";
import { layout, repair } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import type { Constructs, FindUses, Use } from "./construct.ts";
import { hangsFromStep } from "./steps.ts";

const NAMES: Partial<Record<NodeType, string>> = {
  paragraph: "text",
  heading: "heading",
  list: "list",
  listItem: "item",
  blockquote: "quote",
  code: "fence",
  table: "table",
  thematicBreak: "rule",
};

/** The blocks of some types that stand directly below a sibling which passes `test`. */
function touching(document: Document, types: readonly NodeType[], test: (above: Node, block: Node) => boolean): Use[] {
  return types
    .flatMap((type) => document.nodes(type))
    .flatMap((block) => {
      const above = previousSibling(block);
      const line = document.lines.at(block.start);
      const before = document.lines.get(line.number - 1);
      if (!above || isBlank(before.text) || !test(above, block)) return [];
      if (leavesNoText(document, before)) return [];
      return {
        at: firstLineOf(document, block),
        outcome: `needs a blank line above this ${NAMES[block.type]}, and joins it to the block above`,
        fix: layout("Add a blank line above it", blankLineAbove(line, prefixOf(document, block))),
      };
    });
}

/** A template tag leaves a blank line behind, and a callout's marker opens a block. A formula is text. */
function leavesNoText(document: Document, line: Line): boolean {
  const isMath = spansWithin(document.dialectSpans, line).some(({ kind }) => kind === "math" || kind === "tex-math");
  const content = document.masked.slice(line.start, line.end).replace(/^[ \t>]+/, "");
  return (isDialectOnly(content) && !isMath) || /^\[!\w+\]/.test(content);
}

/** Python-Markdown reads an item's first lines, up to a blank one, as a whole. */
function hasBlankLine(document: Document, node: Node, end = node.end): boolean {
  return document.lines
    .covering({ start: node.start, end })
    .some((line) => isBlank(line.text) && !document.isCode(line.start));
}

function blocksUnderItemText({ document }: RuleContext): Use[] {
  const isItemText = ({ type, parent }: Node): boolean => type === "paragraph" && parent?.type === "listItem";
  return [
    ...touching(document, ["list"], (above) => isItemText(above) && above.index > 0),
    // The body of a callout or tab is split otherwise, and keeps its items apart.
    ...(document.parent ? [] : touching(document, ["listItem"], (above) => hasBlankLine(document, above))),
    ...touching(
      document,
      ["heading", "blockquote"],
      (above, block) =>
        isItemText(above) &&
        above.index === 0 &&
        (block.type === "heading" || columnAt(document, block.start) >= CODE_INDENT),
    ),
  ];
}

function adjacentLists({ document, targets }: RuleContext): Use[] {
  return document.nodes("list").flatMap((list) => {
    const above = previousSibling(list);
    if (above?.type !== "list" || above.ordered === list.ordered) return [];
    const line = document.lines.at(list.start);
    const prefix = prefixOf(document, list);
    const blank = `${prefix.trimEnd()}\n`;
    const gap = document.lines.isBlank(line.number - 1) ? "" : blank;
    return {
      at: firstLineOf(document, list),
      outcome: `joins this list to the one above, and shows it with ${above.ordered ? "numbers" : "bullets"}`,
      fix: targets.allSupport("html-comment")
        ? repair("Part them with an empty comment", insertTag(line.start, `${gap}${prefix}<!-- -->\n${blank}`))
        : undefined,
    };
  });
}

function indentedHeadings({ document, target }: RuleContext): Use[] {
  return document.nodes("heading").flatMap((heading) => {
    const at = firstLineOf(document, heading);
    const excess = columnAt(document, at.start) - prefixOf(document, heading).length;
    // In a list, Python-Markdown has its own idea of the margin.
    const isInItem =
      heading.parent?.type === "listItem" && (heading.index === 0 || !target.features.has("content-indent"));
    if (excess <= 0 || isInItem || document.text[at.start] !== "#") return [];
    return {
      at,
      outcome: "makes no heading of hashes that are indented",
      fix: layout("Move it to the margin", shiftBeside(document, heading, heading, -excess)),
    };
  });
}

const isListOrQuote = ({ type }: Node): boolean => type === "list" || type === "blockquote";

function blocksUnderTables({ document, target, targets }: RuleContext): Use[] {
  if (targets.lacking("table")) return [];
  // Python-Markdown takes fences out before it looks for tables.
  const fences: NodeType[] = target.features.has("fence-under-list") ? [] : ["code"];
  return touching(
    document,
    ["heading", "list", "blockquote", "thematicBreak", ...fences],
    ({ type }) => type === "table",
  );
}

function blocksUnderText({ document }: RuleContext): Use[] {
  return touching(
    document,
    ["heading", "blockquote", "code"],
    (above, block) =>
      above.type === "paragraph" && !(document.text[block.start] === "`" && !isIndented(document, block)),
  );
}

function quotesAndLists({ document, target }: RuleContext): Use[] {
  // Within a list, pandoc lets any marker start an item.
  const startsAnywhere = (block: Node): boolean =>
    block.type === "list" && block.parent?.type === "listItem" && target.features.has("list-under-list");
  return touching(
    document,
    ["list", "blockquote"],
    (above, block) => isListOrQuote(above) && above.type !== block.type && !startsAnywhere(block),
  );
}

function listsUnderLists({ document, targets }: RuleContext): Use[] {
  return touching(document, ["list"], (above, block) => {
    const isSublist =
      targets.allSupport("short-indent") &&
      (isIndented(document, above) || isIndented(document, block) || hangsFromStep(document, block));
    return above.type === "list" && block.type === "list" && above.ordered !== block.ordered && !isSublist;
  });
}

const tablesUnder =
  (test: (above: Node, document: Document) => boolean): FindUses =>
  ({ document, targets }) =>
    targets.lacking("table") ? [] : touching(document, ["table"], (above) => test(above, document));

/** Blocks that need a blank line where CommonMark needs none. */
export const SPACING: Constructs = {
  "table-under-heading": tablesUnder(({ type }) => type === "heading" || type === "thematicBreak"),
  "table-under-fence": tablesUnder((above, document) => isFencedCode(document, above)),
  "block-under-table": blocksUnderTables,
  "list-under-text": ({ document }) =>
    touching(document, ["list"], ({ type, parent }) => type === "paragraph" && parent?.type !== "listItem"),
  "block-under-item-text": blocksUnderItemText,
  "list-under-fence": ({ document }) =>
    touching(
      document,
      ["list"],
      (above) =>
        isFencedCode(document, above) &&
        !hangsFromStep(document, above) &&
        (above.parent?.type !== "listItem" || hasBlankLine(document, above.parent, above.start)),
    ),
  "text-under-rule": ({ document }) =>
    touching(
      document,
      ["paragraph", "heading", "list"],
      (above) => above.type === "thematicBreak" && document.slice(above).includes("-"),
    ),
  "block-under-text": blocksUnderText,
  "heading-under-list": ({ document }) =>
    touching(
      document,
      ["heading", "thematicBreak"],
      (above, { type }) => isListOrQuote(above) || (above.type === "paragraph" && type === "thematicBreak"),
    ),
  "quote-under-list": quotesAndLists,
  "fence-under-list": ({ document }) =>
    touching(document, ["code"], (above, block) => isListOrQuote(above) && !hangsFromStep(document, block)),
  "adjacent-lists": adjacentLists,
  "list-under-list": listsUnderLists,
  "indented-heading": indentedHeadings,
};
