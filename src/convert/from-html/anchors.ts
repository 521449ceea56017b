import type { Element, ElementContent, Parents, Root } from "hast";
import { GITHUB_ID_PREFIX } from "../../document/anchors.ts";
import { counted, quoted } from "../../engine/wording.ts";
import { github } from "../../targets/github.ts";
import { fragmentOf } from "../addresses.ts";
import { attribute, elementsIn, HEADINGS, isElement, textIn } from "../hast.ts";
import type { LoseNode } from "../loss.ts";
import { inlineMark, isBlank, MARKS } from "./marks.ts";

/** An anchor can stand before these, but not inside. */
const INDIVISIBLE = ["pre", "code", "img", ...HEADINGS, MARKS.formula, MARKS.anchor, MARKS.noteReference];

/** Keeps links within the page working: one to a heading gets its slug, and any other place an anchor. */
export function keepLinkedAnchors(tree: Root, lose: LoseNode): void {
  const links = elementsIn(tree).filter((node) => node.tagName === "a" && fragmentOf(attribute(node, "href")));
  const placer = new AnchorPlacer(new Set(links.map((link) => fragmentOf(attribute(link, "href")))));
  placer.visit(tree);
  for (const link of links) {
    const slug = placer.slugs.get(fragmentOf(attribute(link, "href")));
    if (slug) link.properties.href = `#${slug}`;
  }
  const [first, ...others] = placer.dropped;
  if (!first) return;
  const anchors = quoted(first.id) + (others.length > 0 ? ` and ${counted(others.length, "other")}` : "");
  lose(first.node, `Links from other pages will miss the anchor ${anchors}, which this one does not use`);
}

/** Moves each linked id to the next heading or text: to a reader, the id of a `<section>` is that of its heading. */
class AnchorPlacer {
  /** From an id to the slug of the heading that takes its place. */
  readonly slugs = new Map<string | undefined, string>();
  /** The ids of headings and anchors to which nothing in the page links. */
  readonly dropped: { id: string; node: Element }[] = [];
  private readonly slugOf = github.slugRule();
  private readonly pending: string[] = [];

  constructor(private readonly unplaced: Set<string | undefined>) {}

  visit(parent: Parents): void {
    parent.children = (parent.children as ElementContent[]).flatMap((node) => [...this.anchorsBefore(node), node]);
  }

  private anchorsBefore(node: ElementContent): Element[] {
    if (!isElement(node)) return isBlank(node) ? [] : this.pendingAnchors(node);
    if (!INDIVISIBLE.includes(node.tagName) && !isLink(node)) {
      this.takeIds(node);
      this.visit(node);
      if (node.tagName === "p" && this.pending.length > 0 && textIn(node).trim() !== "")
        node.children.push(...this.pendingAnchors(node));
      return [];
    }
    const elements = [node, ...elementsIn(node)];
    const headings = elements.filter((each) => isElement(each, ...HEADINGS));
    // Each heading takes a slug, since a repeated one is numbered.
    const [slug] = headings.map((heading) =>
      this.slugOf(
        wordsOf(heading)
          .replace(/[\t\n ]+/g, " ")
          .trim(),
      ),
    );
    for (const each of elements) this.takeIds(each, slug);
    if (!slug) return this.pendingAnchors(node);
    for (const id of this.pending.splice(0)) this.slugs.set(id, slug);
    return [];
  }

  private takeIds(node: Element, slug?: string): void {
    const written = [attribute(node, "id"), node.tagName === "a" ? attribute(node, "name") : ""].filter(Boolean);
    const ids = written.flatMap((id) => [id, id.replace(GITHUB_ID_PREFIX, "")]);
    const own = written[0]?.replace(GITHUB_ID_PREFIX, "");
    const isAnchor = HEADINGS.includes(node.tagName) || (node.tagName === "a" && !isLink(node));
    if (isAnchor && own && own !== slug && ![own, ...written].some((id) => this.unplaced.has(id)))
      this.dropped.push({ id: own, node });
    for (const id of ids) if (this.unplaced.delete(id)) this.pending.push(id);
  }

  private pendingAnchors(origin: ElementContent): Element[] {
    return this.pending.splice(0).map((id) => inlineMark(MARKS.anchor, id, origin));
  }
}

function isLink({ tagName, properties }: Element): boolean {
  return tagName === "a" && "href" in properties;
}

/** As the heading will read in Markdown. */
function wordsOf(node: ElementContent): string {
  if (!isElement(node)) return node.type === "text" ? node.value : "";
  return "value" in node.properties ? attribute(node, "value") : node.children.map(wordsOf).join("");
}
