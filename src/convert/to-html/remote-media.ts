import type { Root } from "hast";
import { quoted } from "../../rules/wording.ts";
import { addressesInSet, isRemote } from "../addresses.ts";
import { attribute, replaceElements, text } from "../hast.ts";
import type { LoseNode } from "../loss.ts";

/** Leaves nothing in a sanitised tree that a browser would load from another host. An image becomes its description. */
export function blockRemoteMedia(tree: Root, lose: LoseNode): void {
  replaceElements(tree, (node) => {
    let isBlocked = false;
    for (const name of ["src", "poster", "srcSet"]) {
      const value = attribute(node, name);
      const remote = (name === "srcSet" ? addressesInSet(value) : [value]).find(isRemote);
      if (remote === undefined) continue;
      delete node.properties[name];
      isBlocked = true;
      lose(
        node,
        `The remote ${node.tagName === "img" || name !== "src" ? "image" : "media"} ${quoted(remote)} was blocked`,
      );
    }
    if (!isBlocked || node.properties.src || node.properties.srcSet) return undefined;
    if (node.tagName === "source") return [];
    return node.tagName === "img" ? [text(attribute(node, "alt"))] : undefined;
  });
}
