// Where parsers older than CommonMark read blocks otherwise: the blank lines that they need, and their lists.

import {
  blankLineAbove,
  CODE_INDENT,
  columnAt,
  markerOf,
  prefixOf,
  shiftBeside,
} from "../../../document/containers.ts";
import type { Document } from "../../../document/document.ts";
import { isFencedCode } from "../../../document/fences.ts";
import { isBlank, type Line } from "../../../document/lines.ts";
import { firstLineOf, isDialectOnly, isIndented } from "../../../document/prose.ts";
import { spanOfMatch, spansWithin } from "../../../document/span.ts";
import { itemsOf, type Node, type NodeType, previousSibling } from "../../../document/tree.ts";
import { insertTag, layout, repair, substitute } from "../../../engine/fix.ts";
import type { RuleContext } from "../../../engine/rule.ts";
import { withMarker } from "../../lists/item-edits.ts";
import type { Constructs, FindUses, Use } from "../construct.ts";

/** Blocks that need a blank line, or a margin, where CommonMark needs none. */
export const SPACING: Constructs = {
  "table-under-heading": tablesUnder(({ type }) => type === "heading" || type === "thematicBreak"),
  "table-under-fence": tablesUnder((above, document) => isFencedCode(document, above)),
  "block-under-table": blocksUnderTables,
  "list-under-text": listsUnderText,
  "block-under-item-text": blocksUnderItemText,
  "list-under-fence": listsUnderFences,
  "text-under-rule": textUnderRules,
  "block-under-text": blocksUnderText,
  "heading-under-list": headingsUnderLists,
  "quote-under-list": quotesAndLists,
  "fence-under-list": fencesUnderLists,
  "adjacent-lists": adjacentLists,
  "list-under-list": listsUnderLists,
  "indented-heading": indentedHeadings,
};

export const LISTS: Constructs = { "task-list": taskLists, "paren-list": parenLists, "list-start": lateStarts };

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

function tablesUnder(test: (above: Node, document: Document) => boolean): FindUses {
  return ({ document, targets }) =>
    targets.lacking("table") ? [] : touching(document, ["table"], (above) => test(above, document));
}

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

function listsUnderText({ document }: RuleContext): Use[] {
  return touching(document, ["list"], ({ type, parent }) => type === "paragraph" && parent?.type !== "listItem");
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

/** Python-Markdown reads an item's first lines, up to a blank one, as a whole. */
function hasBlankLine(document: Document, node: Node, end = node.end): boolean {
  return document.lines
    .covering({ start: node.start, end })
    .some((line) => isBlank(line.text) && !document.isCode(line.start));
}

function listsUnderFences({ document }: RuleContext): Use[] {
  return touching(document, ["list"], (above) => {
    if (!isFencedCode(document, above) || hangsFromStep(document, above)) return false;
    return above.parent?.type !== "listItem" || hasBlankLine(document, above.parent, above.start);
  });
}

const MAX_BLOCKS_IN_STEP = 20;

/**
 * Whether a block hangs from a numbered step, with no blank line between. CommonMark ends the list there.
 * Older parsers keep the block in the step, as its author meant, and number on below it.
 */
function hangsFromStep(document: Document, start: Node | undefined): boolean {
  let block = start;
  for (let count = 0; block && count < MAX_BLOCKS_IN_STEP; count++) {
    if (document.lines.isBlank(document.lines.numberAt(block.start) - 1)) return false;
    block = previousSibling(block);
    if (block?.type === "list" && block.ordered) return true;
  }
  return false;
}

function textUnderRules({ document }: RuleContext): Use[] {
  const isRuleOfHyphens = (node: Node): boolean => node.type === "thematicBreak" && document.slice(node).includes("-");
  return touching(document, ["paragraph", "heading", "list"], isRuleOfHyphens);
}

function blocksUnderText({ document }: RuleContext): Use[] {
  // A fence of backticks at the margin interrupts a paragraph in these parsers too.
  const interrupts = (block: Node): boolean => document.text[block.start] === "`" && !isIndented(document, block);
  return touching(
    document,
    ["heading", "blockquote", "code"],
    (above, block) => above.type === "paragraph" && !interrupts(block),
  );
}

const isListOrQuote = ({ type }: Node): boolean => type === "list" || type === "blockquote";

function headingsUnderLists({ document }: RuleContext): Use[] {
  return touching(
    document,
    ["heading", "thematicBreak"],
    (above, { type }) => isListOrQuote(above) || (above.type === "paragraph" && type === "thematicBreak"),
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

function fencesUnderLists({ document }: RuleContext): Use[] {
  return touching(document, ["code"], (above, block) => isListOrQuote(above) && !hangsFromStep(document, block));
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

function listsUnderLists({ document, targets }: RuleContext): Use[] {
  return touching(document, ["list"], (above, block) => {
    const isSublist =
      targets.allSupport("short-indent") &&
      (isIndented(document, above) || isIndented(document, block) || hangsFromStep(document, block));
    return above.type === "list" && block.type === "list" && above.ordered !== block.ordered && !isSublist;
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

function taskLists({ document }: RuleContext): Use[] {
  return document.nodes("list").flatMap((list) => {
    const boxes = itemsOf(list).flatMap((item) => {
      const box =
        typeof item.checked === "boolean" &&
        /\[[ xX]\]/.exec(document.text.slice(item.start, item.children[0]?.start ?? item.end));
      return box ? substitute(spanOfMatch(box, item.start), item.checked ? "☑" : "☐") : [];
    });
    const [first] = boxes;
    return first
      ? { at: first, outcome: "shows the brackets of this task list, not boxes", fix: repair("Write ☐ and ☑", boxes) }
      : [];
  });
}

function parenLists({ document }: RuleContext): Use[] {
  return document.nodes("list").flatMap((list) => {
    const items = itemsOf(list);
    if (!list.ordered || !items[0] || !markerOf(document, items[0]).text.endsWith(")")) return [];
    const edits = items.flatMap((item) => withMarker(document, item, markerOf(document, item).text.replace(")", ".")));
    return {
      at: firstLineOf(document, list),
      outcome: 'makes no list of items numbered with ")"',
      fix: repair('Number them with "."', edits),
    };
  });
}

function lateStarts(context: RuleContext): Use[] {
  const { document, targets } = context;
  const { lines } = document;
  const takesAttribute = targets.allSupport("start-attribute");
  return document.nodes("list").flatMap((list) => {
    const { firstNumber = 1 } = list;
    if (firstNumber === 1 || continuesListAbove(context, list)) return [];
    const last = lines.at(list.end - 1);
    const neighbours = [lines.get(lines.numberAt(list.start) - 1), last, lines.get(last.number + 1)];
    if (takesAttribute && neighbours.some(({ text }) => /\{:[^{}]*\bstart=/.test(text))) return [];
    const attribute = insertTag(last.end, `\n${prefixOf(document, list)}{: start="${firstNumber}"}`);
    return {
      at: firstLineOf(document, list),
      outcome: `numbers this list from 1, not from ${firstNumber}`,
      fix: takesAttribute ? repair("Give the number in an attribute", attribute) : undefined,
    };
  });
}

/** The block that parts two lists in CommonMark belongs to the first in this target, which numbers on. */
function continuesListAbove({ document, target, targets }: RuleContext, list: Node): boolean {
  const above = previousSibling(list);
  if (!above) return false;
  // To kramdown, any indentation at all keeps a block in the item.
  if (targets.allSupport("short-indent") && isIndented(document, above)) return true;
  return !target.features.has("fence-under-list") && hangsFromStep(document, above);
}
