import { CODE_INDENT, columnAt, markerOf, prefixInside, shiftBeside } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { isIndentedCode } from "../../document/fences.ts";
import { firstLineOf } from "../../document/prose.ts";
import { closest, type Item, type Node } from "../../document/tree.ts";
import { layout } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import type { Use } from "../portability/construct.ts";
import { widenItem } from "./item-edits.ts";

/** Python-Markdown wants four spaces for each level of a list, whatever its markers. */
export function findShallowBodies({ document }: RuleContext): Use[] {
  return document.nodes("listItem").flatMap((item) => {
    const later = item.children.filter(
      (block) => document.lines.numberAt(block.start) > document.lines.numberAt(item.start),
    );
    if (later.length === 0) return [];
    const wanted = bodyColumn(document, item);
    const { column, contentColumn } = markerOf(document, item);
    const columnOf = (block: Node): number =>
      columnAt(document, firstLineOf(document, block).start) - (isIndentedCode(document, block) ? CODE_INDENT : 0);
    const shallow = later.filter((block) => columnOf(block) < wanted);
    // What follows the item's text with no blank line between is kept with it.
    const first = shallow.find(
      (block) => block.type === "list" || document.lines.isBlank(document.lines.numberAt(block.start) - 1),
    );
    if (!first) return [];
    const edits = later.some((block) => isIndentedCode(document, block))
      ? contentColumn < column + CODE_INDENT && widenItem(document, item)
      : wanted < contentColumn + CODE_INDENT &&
        shallow.flatMap((block) => shiftBeside(document, block, block, wanted - columnOf(block)));
    return {
      at: firstLineOf(document, first),
      outcome: `needs four spaces for each level of a list, and ${first.type === "list" ? "flattens this sublist" : "shows this outside its item"}`,
      fix: edits ? layout("Indent it by four", edits) : undefined,
    };
  });
}

function bodyColumn(document: Document, item: Item): number {
  const outer = closest(item.parent, "listItem", "blockquote", "footnoteDefinition");
  return (
    CODE_INDENT + (outer?.type === "listItem" ? bodyColumn(document, outer) : prefixInside(document, outer).length)
  );
}
