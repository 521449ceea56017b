import type { Element, ElementContent, Parents, Root } from "hast";
import { GITHUB_ID_PREFIX } from "../../document/anchors.ts";
import { counted, quoted } from "../../engine/wording.ts";
import { github } from "../../targets/github.ts";
import { fragmentOf } from "../addresses.ts";
import { attribute, elementsIn, HEADINGS, isElement, textIn } from "../hast.ts";
import type { LoseNode } from "../loss.ts";
import { inlineMark, MARKS } from "./marks.ts";

/** Keeps links within the page working: one to a heading gets its slug, and any other place an anchor. */
export function keepLinkedAnchors(tree: Root, lose: LoseNode): void {
  const links = elementsIn(tree).filter((node) => node.tagName === "a" && fragmentOf(attribute(node, "href")));
  const unplaced = new Set(links.map((link) => fragmentOf(attribute(link, "href"))));
  const dropped: { id: string; node: Element }[] = [];
  const slug = github.slugRule();
  const slugs = new Map<string | undefined, string>();
  /** Ids wait for the next heading or text, since a section's id is that of its heading to a reader. */
  let waiting: string[] = [];
  const take = (node: Element, ownSlug?: string): void => {
    const ids = [attribute(node, "id"), node.tagName === "a" ? attribute(node, "name") : ""];
    const isPlace = HEADINGS.includes(node.tagName) || (node.tagName === "a" && !("href" in node.properties));
    const [own] = ids.filter(Boolean).map((id) => id.replace(GITHUB_ID_PREFIX, ""));
    if (isPlace && own && own !== ownSlug && ![own, ...ids].some((id) => unplaced.has(id)))
      dropped.push({ id: own, node });
    for (const id of ids)
      for (const name of [id, id.replace(GITHUB_ID_PREFIX, "")]) if (unplaced.delete(name)) waiting.push(name);
  };
  const anchors = (origin: ElementContent): Element[] =>
    waiting.splice(0).map((id) => inlineMark(MARKS.anchor, id, origin));

  const visit = (parent: Parents): void => {
    parent.children = (parent.children as ElementContent[]).flatMap((node): ElementContent[] => {
      if (!isElement(node)) return node.type === "text" && node.value.trim() !== "" ? [...anchors(node), node] : [node];
      const isWhole =
        isElement(
          node,
          "pre",
          "code",
          "img",
          "a",
          ...HEADINGS,
          ...Object.values(MARKS).filter((mark) => mark !== MARKS.note),
        ) &&
        (node.tagName !== "a" || "href" in node.properties);
      if (!isWhole) {
        take(node);
        visit(node);
        if (isElement(node, "p") && waiting.length > 0 && textIn(node).trim() !== "")
          node.children.push(...anchors(node));
        return [node];
      }
      const inner = elementsIn(node);
      const headings = [node, ...inner].filter((held) => isElement(held, ...HEADINGS));
      const [id] = headings.map((heading) =>
        slug(
          wordsOf(heading)
            .replace(/[\t\n ]+/g, " ")
            .trim(),
        ),
      );
      for (const held of [node, ...inner]) take(held, id);
      if (!id) return [...anchors(node), node];
      for (const name of waiting) slugs.set(name, id);
      waiting = [];
      return [node];
    });
  };
  visit(tree);
  const [first] = dropped;
  const others = dropped.length > 1 ? ` and ${counted(dropped.length - 1, "other")}` : "";
  if (first)
    lose(
      first.node,
      `Links from other pages will miss the anchor ${quoted(first.id)}${others}, which this one does not use`,
    );
  for (const link of links) {
    const id = slugs.get(fragmentOf(attribute(link, "href")));
    if (id) link.properties.href = `#${id}`;
  }
}

/** As the heading will read in Markdown. */
function wordsOf(node: ElementContent): string {
  if (!isElement(node)) return node.type === "text" ? node.value : "";
  return "value" in node.properties ? attribute(node, "value") : node.children.map(wordsOf).join("");
}
