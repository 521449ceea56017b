import type { Element, ElementContent, Root } from "hast";
import { fragmentOf } from "../../../convert/addresses.ts";
import { attribute, element, elementsIn, HEADINGS, isElement } from "../../../convert/hast.ts";
import type { LoseNode } from "../../../convert/loss.ts";
import { quoted } from "../../../engine/wording.ts";

/** typst refuses a link that leads nowhere or to two places, and pandoc drops the ids of most elements. */
export function settleAnchors(tree: Root, lose: LoseNode): void {
  const elements = elementsIn(tree);
  const linked = new Set(elements.map((node) => fragmentOf(attribute(node, "href"))));
  const labels = new Map<string, string>();
  const anchors = new Map<Element, Element>();
  for (const node of elements) {
    const ids = [attribute(node, "id"), attribute(node, "name")].filter(
      (id) => id && linked.has(id) && !labels.has(id),
    );
    Object.assign(node.properties, { id: undefined, name: undefined });
    if (ids.length === 0 || isElement(node, "tr", "tbody", "thead", "tfoot", "col", "colgroup")) continue;
    const label = `place-${labels.size + 1}`;
    for (const id of ids) labels.set(id, label);
    if (HEADINGS.includes(node.tagName)) node.properties.id = label;
    else if (isElement(node, "p", "li", "dt", "dd", "td", "th", "caption"))
      node.children.unshift(element("span", { id: label }));
    else anchors.set(node, element("span", { id: label }));
  }
  const settle = (parent: Root | Element, isInLink: boolean): void => {
    parent.children = (parent.children as ElementContent[]).flatMap((node): ElementContent | ElementContent[] => {
      if (node.type !== "element") return node;
      if (node.tagName === "a") retarget(node, isInLink, labels, lose);
      settle(node, isInLink || node.tagName === "a");
      return [anchors.get(node) ?? [], node].flat();
    });
  };
  settle(tree, false);
}

function retarget(link: Element, isInLink: boolean, labels: ReadonlyMap<string, string>, lose: LoseNode): void {
  const address = attribute(link, "href");
  const fragment = fragmentOf(address);
  const label = fragment && labels.get(fragment);
  if (label) link.properties.href = `#${label}`;
  else if (fragment !== undefined)
    lose(link, `The link to ${quoted(address)} leads nowhere, so only its text was kept`);
  if (isInLink || address === "" || (fragment !== undefined && !label))
    Object.assign(link, { tagName: "span", properties: {} });
}
