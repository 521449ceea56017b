import type { Element, ElementContent, Parents, Root } from "hast";
import { fragmentOf } from "../../../convert/addresses.ts";
import { attribute, element, findElement, isElement, replaceElements, text } from "../../../convert/hast.ts";
import { CLASSES } from "./filter.ts";

/** Marks footnotes for the filter, which makes real ones of them. */
export function markFootnotes(tree: Root): void {
  const section = tree.children.findLast((node) => isElement(node, "section") && "dataFootnotes" in node.properties);
  const list = isElement(section) ? findElement(section, ({ tagName }) => tagName === "ol") : undefined;
  if (!list) return;
  tree.children = tree.children.filter((node) => node !== section);
  const notes = new Map(
    list.children.filter((node) => isElement(node, "li")).map((note) => [attribute(note, "id"), note]),
  );
  const numbers = new Map<Element, number>();

  const mark = (parent: Parents, cite: (note: Element) => ElementContent[]): void =>
    replaceElements(parent, (node) => {
      if ("dataFootnoteBackref" in node.properties) return [];
      const [link] = node.children;
      const isReference = node.tagName === "sup" && isElement(link, "a") && "dataFootnoteRef" in link.properties;
      const note = isReference ? notes.get(fragmentOf(attribute(link, "href")) ?? "") : undefined;
      return note && cite(note);
    });
  mark(tree, (note) => {
    numbers.set(note, numbers.get(note) ?? numbers.size + 1);
    return [element("span", { className: [CLASSES.citation], dataNote: numbers.get(note) }, [text("*")])];
  });
  // A note cannot have notes, so one that is cited only by another follows the text of that one.
  const appended = new Set<Element>();
  const items = [...numbers].map(([note, number]) => {
    const parts = [note];
    for (const part of parts) {
      mark(part, (inner) => {
        if (numbers.has(inner)) return [text(` (see note ${numbers.get(inner)})`)];
        if (!appended.has(inner)) parts.push(inner);
        appended.add(inner);
        return [text(" (see below)")];
      });
    }
    return element(
      "div",
      { className: [CLASSES.note], dataNote: number },
      parts.flatMap(({ children }) => children),
    );
  });
  tree.children.push(element("div", {}, items));
}
