import type { Element, ElementContent, Root } from "hast";
import { isRemote } from "../../../convert/addresses.ts";
import {
  attribute,
  classesOf,
  element,
  elementsIn,
  findElement,
  hasClass,
  isElement,
  replaceElements,
  text,
  textIn,
} from "../../../convert/hast.ts";
import type { LoseNode } from "../../../convert/loss.ts";
import { formulaIn, mathScript } from "../../../convert/math.ts";
import { elementsInLinks, standIn } from "../../../convert/to-html/remote-media.ts";
import { quoted } from "../../../engine/wording.ts";
import { settleAnchors } from "./anchors.ts";
import { CLASSES } from "./filter.ts";
import { markFootnotes } from "./footnotes.ts";

export interface Preparation {
  readonly lose: LoseNode;
  /** Gives the name under which pandoc finds an image, or else the reason why it cannot. */
  stage(image: Element): { readonly name: string } | { readonly reason: string };
}

/** Rewrites a sanitised tree in the HTML that pandoc reads without dropping any of it. Returns the formulas. */
export function prepareForPandoc(tree: Root, preparation: Preparation): Element[] {
  const formulas: Element[] = [];
  const linked = elementsInLinks(tree);
  markFootnotes(tree);
  replaceElements(tree, (node) => {
    if (hasClass(node, "math")) {
      formulas.push({ ...node });
      return [mathScript(formulaIn(textIn(node)))];
    }
    reportLayout(node, preparation.lose);
    return node.tagName === "img" ? image(node, preparation, linked.has(node)) : adapt(node, preparation);
  });
  settleAnchors(tree, preparation.lose);
  return formulas;
}

function adapt(node: Element, preparation: Preparation): ElementContent[] | undefined {
  const { tagName, children } = node;
  if (tagName === "video" || tagName === "audio") return media(node, preparation.lose);
  if (tagName === "source") {
    preparation.lose(node, `The alternative image ${quoted(attribute(node, "srcSet"))} was left out`);
    return [];
  }
  // Pandoc knows a checkbox only at the very start of a list item.
  if (tagName === "input") return [text(node.properties.checked ? "☒" : "☐")];
  if (tagName === "p" && /^\\(?:newpage|pagebreak)$/.test(textIn(node)) && !findElement(node, () => true))
    return [element("div", { className: [CLASSES.pageBreak] })];

  if (tagName === "summary" || hasClass(node, "markdown-alert-title"))
    Object.assign(node, element("p", {}, [element("strong", {}, children)]));
  else if (hasClass(node, "markdown-alert")) node.tagName = "blockquote";
  else if (tagName === "details") node.tagName = "div";
  else if (tagName === "kbd") node.tagName = "code";
  else if (tagName === "code") node.properties.className = classesOf(node).map(plainLanguage);
  return undefined;
}

/** typst takes whatever follows the first word of a language for code. */
function plainLanguage(name: string): string {
  return name
    .replace(/\+\+$/, "pp")
    .replace(/#$/, "s")
    .replace(/(?<=^language-)([a-z]\w*)?.*/is, "$1");
}

function image(node: Element, { lose, stage }: Preparation, isInLink: boolean): ElementContent[] | undefined {
  const [address, description] = [attribute(node, "src"), attribute(node, "alt")];
  const staged = stage(node);
  if ("name" in staged) {
    const { alt, title, width, height, id } = node.properties;
    node.properties = { src: staged.name, alt, title, width, height, id };
    return undefined;
  }
  const isLinked = isRemote(address) && !isInLink;
  lose(
    node,
    `The image ${quoted(address)} ${staged.reason}: ${isLinked ? "a link" : "its description"} stands in its place`,
  );
  return [isRemote(address) ? standIn(node, address, isInLink) : text(description)];
}

function media(node: Element, lose: LoseNode): ElementContent[] {
  const source = [node, ...elementsIn(node)].map((holder) => attribute(holder, "src")).find(Boolean);
  lose(node, `The ${node.tagName} cannot be played${source ? ": a link stands in its place" : ", and was left out"}`);
  return source ? [element("a", { href: source }, [text(source)])] : [];
}

function reportLayout(node: Element, lose: LoseNode): void {
  const { align, reversed, value } = node.properties;
  if (align && align !== "left" && !isElement(node, "td", "th"))
    lose(node, `The alignment of <${node.tagName}> was left out`);
  if (reversed || value !== undefined) lose(node, "The list is numbered upwards from its start, without gaps");
}
