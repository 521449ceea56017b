import type { Element, ElementContent, Parents, Root } from "hast";
import { quoted } from "../../engine/wording.ts";
import { addressesInSet, isRemote } from "../addresses.ts";
import { attribute, element, elementsIn, isElement, placed, replaceElements, text } from "../hast.ts";
import type { LoseNode } from "../loss.ts";

/** Of all that the sanitiser lets through, only these make a browser load something. */
const LOADING_ATTRIBUTES = ["src", "srcSet", "poster"];

/** Leaves nothing in a sanitised tree that a browser would load from another host. A link stands in its place. */
export function blockRemoteMedia(tree: Root, lose: LoseNode): void {
  const linked = elementsInLinks(tree);
  replaceElements(tree, function block(node): ElementContent[] | undefined {
    const isPlayer = isElement(node, "video", "audio");
    const parts = [node, ...(isPlayer ? node.children.filter((child) => isElement(child, "source")) : [])];
    const blocked = parts.flatMap((part) => takeRemote(part));
    if (blocked.length === 0) return undefined;

    const isEmptied = !parts.some(({ properties }) => properties.src || properties.srcSet);
    const main = isEmptied && node.tagName !== "source" ? blocked.find(({ name }) => name !== "poster") : undefined;
    for (const each of blocked) {
      const what = isPlayer && each.name === "src" ? node.tagName : "image";
      const fate = each === main ? `: ${linked.has(node) ? "its description" : "a link"} stands in its place` : "";
      lose(node, `The remote ${what} ${quoted(each.address)} was blocked${fate}`);
    }
    node.children = node.children.filter((child) => !isElement(child, "source") || child.properties.src);
    if (!main) return isEmptied && node.tagName === "source" ? [] : undefined;
    // What a player holds is for a browser that cannot play it, as now none can.
    replaceElements(node, block);
    return [
      standIn(node, main.address, linked.has(node)),
      ...(node.children.length > 0 ? [text(" ")] : []),
      ...node.children,
    ];
  });
}

/** Removes the attributes that name another host. */
function takeRemote(node: Element): { name: string; address: string }[] {
  return LOADING_ATTRIBUTES.flatMap((name) => {
    const value = attribute(node, name);
    const address = (name === "srcSet" ? addressesInSet(value) : [value]).find(isRemote);
    if (address === undefined) return [];
    delete node.properties[name];
    return { name, address };
  });
}

export function elementsInLinks(tree: Parents): Set<Element> {
  return new Set(elementsIn(tree).flatMap((node) => (node.properties.href ? elementsIn(node) : [])));
}

/** A link in place of an image or player. A link cannot hold another, so a badge leaves only its description. */
export function standIn(node: Element, address: string, isInLink: boolean): ElementContent {
  const label = text(attribute(node, "alt").trim() || address);
  const { id, title } = node.properties;
  if (isInLink) return id ? element("span", { id }, [label]) : label;
  return placed(element("a", { href: address, id, title }, [label]), node);
}
