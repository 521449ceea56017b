import type { Element } from "hast";
import { defaultHandlers, type State } from "hast-util-to-mdast";
import type { List } from "mdast";
import { attribute, isElement } from "../hast.ts";
import type { LoseNode } from "../loss.ts";
import { isBlank } from "./marks.ts";

export function list(state: State, node: Element, lose: LoseNode): List | undefined {
  // Editors put a sublist beside its item, not in it.
  let item: Element | undefined;
  node.children = node.children.filter((child) => {
    if (isElement(child, "li")) item = withBoxFirst(child);
    const isSublist = item !== undefined && isElement(child, "ul", "ol");
    if (isSublist) item?.children.push(child);
    return !isSublist;
  });
  const result = defaultHandlers.ol(state, node) as List;
  const start = result.start ?? 1;
  const isRenumbered = node.children.some(
    (child, index) => isElement(child, "li") && Number(child.properties.value ?? start + index) !== start + index,
  );
  if (
    result.ordered &&
    (node.properties.reversed || /^[ai]$/i.test(attribute(node, "type")) || isRenumbered || start < 0)
  )
    lose(node, "The list is numbered 1, 2, 3 from its start, not as it was");
  if (start < 0 || start > 1e8) result.start = 1;
  for (const entry of result.children)
    entry.spread = entry.children.some(
      (block, index) => index > 0 && (block.type !== "list" || (block.start ?? 1) !== 1),
    );
  result.spread = result.children.some(({ spread }) => spread);
  return result.children.length > 0 ? result : undefined;
}

/** A task's checkbox is only seen at the very start of its item. */
function withBoxFirst(parent: Element): Element {
  const first = parent.children.findIndex((child) => !isBlank(child));
  const opener = parent.children[first];
  if (isElement(opener, "input", "p", "label")) parent.children.splice(0, first);
  if (isElement(opener, "label")) parent.children = [...opener.children, ...parent.children.slice(1)];
  if (isElement(opener, "p")) withBoxFirst(opener);
  return parent;
}
