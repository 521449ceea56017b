import type { Element, ElementContent, Root } from "hast";
import { oneLine } from "../../document/one-line.ts";
import { counted, quoted } from "../../engine/wording.ts";
import {
  attribute,
  element,
  findElement,
  HEADINGS,
  hasClass,
  isElement,
  placed,
  replaceElements,
  text,
  textIn,
} from "../hast.ts";
import type { LoseNode } from "../loss.ts";

const SILENT = ["style", "link", "meta", "source", "track", "param", "datalist", "noembed", "noframes", "rp"];
const PLAYERS = ["iframe", "frame", "video", "audio", "embed", "object"];
const CONTROLS = ["button", "select", "textarea", "input"];

/** Takes out what is part of a page but not of its text, and says so. */
export function removeFurniture(tree: Root, lose: LoseNode): void {
  const scripts: Element[] = [];
  const titles: Element[] = [];
  const remove = (node: Element, what: string): [] => {
    const words = oneLine(textIn(node)) || attribute(node, "ariaLabel");
    lose(node, `The ${what}${words && ` ${quoted(words)}`} was left out`);
    return [];
  };
  replaceElements(tree, (node, parent) => {
    const { tagName } = node;
    // hast-util-to-mdast would drop an element with this, unreported.
    delete node.properties.dataMdast;
    if (tagName === "script" || tagName === "title") (tagName === "script" ? scripts : titles).push(node);
    if (tagName === "script" || tagName === "title" || SILENT.includes(tagName) || isPermalink(node)) return [];
    if (tagName === "nav" || attribute(node, "role") === "navigation") return remove(node, "navigation");
    if (isHidden(node))
      return textIn(node).trim() === "" && !findElement(node, (inner) => isElement(inner, "img"))
        ? []
        : remove(node, "hidden content");
    if (tagName === "svg") return attribute(node, "ariaHidden") === "true" ? [] : remove(node, "drawing");
    if (tagName === "template" || tagName === "dialog" || tagName === "canvas") return remove(node, `<${tagName}>`);
    if (PLAYERS.includes(tagName)) return asLink(node, lose) ?? remove(node, `<${tagName}>`);
    // An accordion's heading holds its text in a button.
    const isHeading = isElement(parent, ...HEADINGS) && textIn(parent).trim() === textIn(node).trim();
    if (!CONTROLS.includes(tagName) || isHeading || /^(?:checkbox|radio)$/i.test(attribute(node, "type")))
      return undefined;
    return attribute(node, "type") === "hidden" ? [] : remove(node, tagName === "button" ? "button" : "form field");
  });
  const [script] = scripts;
  if (script)
    lose(
      script,
      `${counted(scripts.length, "script")} left out, with whatever ${scripts.length > 1 ? "they show" : "it shows"}`,
    );
  if (titles[0]) keepTitle(tree, titles[0], lose);
}

function isHidden(node: Element): boolean {
  if (node.tagName === "body" || node.tagName === "html" || attribute(node, "role") === "tabpanel") return false;
  return node.properties.hidden === true || /(?:^|;)\s*display\s*:\s*none/i.test(attribute(node, "style"));
}

/** The sign beside a heading that links to it. Markdown's renderers add their own. */
function isPermalink(node: Element): boolean {
  if (node.tagName !== "a" || !attribute(node, "href").startsWith("#")) return false;
  const isMarked = hasClass(node, "headerlink", "hash-link", "anchor", "header-anchor", "doc-anchor", "mark");
  const isSign = (isMarked ? /^[\s\u200B¶§#🔗\p{Co}]*$/u : /^\s*[¶🔗]\s*$/u).test(textIn(node));
  if (isSign && node.properties.id) Object.assign(node, element("span", { id: node.properties.id }));
  return isSign && node.tagName === "a";
}

function asLink(node: Element, lose: LoseNode): ElementContent[] | undefined {
  const source = findElement(node, (inner) => isElement(inner, "source"));
  const href = attribute(node, "src") || attribute(node, "data") || (source && attribute(source, "src"));
  if (!href) return undefined;
  lose(node, `The <${node.tagName}> became a link to ${quoted(href)}`);
  return [placed(element("a", { href }, [text(attribute(node, "title") || href)]), node)];
}

/** A page's title becomes its heading, unless it has one. */
function keepTitle(tree: Root, title: Element, lose: LoseNode): void {
  const heading = findElement(tree, ({ tagName }) => tagName === "h1");
  const words = oneLine(textIn(title));
  if (words === "") return;
  if (!heading) tree.children.unshift(placed(element("h1", {}, [text(words)]), title));
  else if (!oneLine(textIn(heading)).includes(words)) lose(title, `The page's title ${quoted(words)} was left out`);
}
