import type { Element } from "hast";
import { defaultHandlers, type Handle, type NodeHandle, type State } from "hast-util-to-mdast";
import type { BlockContent, Code, Heading, RootContent } from "mdast";
import { oneLine } from "../../document/one-line.ts";
import { quoted } from "../../engine/wording.ts";
import { attribute, element, HEADINGS, isElement, textIn } from "../hast.ts";
import type { LoseNode } from "../loss.ts";
import { inlineHtml } from "../markdown/serialise.ts";
import { alert, details } from "./boxes.ts";
import { image, link } from "./links.ts";
import { list } from "./lists.ts";
import { MARKS } from "./marks.ts";
import { asOneLine, inHtml } from "./phrasing.ts";
import { tableHandler } from "./tables.ts";

export const NODE_HANDLERS: Record<string, NodeHandle> = { comment: () => undefined };

const flow: Handle = (state, node) => state.toFlow(state.all(node));

/** GitHub shows these, and Markdown has no syntax for them. */
const keepTag: Handle = (state, node) =>
  textIn(node).trim() === ""
    ? state.all(node)
    : [inlineHtml(`<${node.tagName}>`), ...state.all(node), inlineHtml(`</${node.tagName}>`)];

/** Where ours differ from those of hast-util-to-mdast, which drops much without a word. */
export function handlersFor(lose: LoseNode): Record<string, Handle> {
  const each = (tagNames: readonly string[], handle: Handle): Record<string, Handle> =>
    Object.fromEntries(tagNames.map((name) => [name, handle]));
  return {
    ...each(["p", "summary", "content", "element", "shadow", "command", "applet"], flow),
    ...each(["sub", "sup", "ins", "mark", "kbd"], keepTag),
    ...each(["ul", "ol", "dir", "menu"], (state, node) => list(state, node, lose)),
    ...each(["div", "aside"], (state, node) => alert(state, node) ?? flow(state, node, undefined)),
    ...each(HEADINGS, (state, node) => heading(state, node, lose)),
    ...each(["code", "tt", "samp"], inlineCode),
    a: (state, node) => link(state, node, lose),
    img: (state, node) => image(state, node, lose),
    input: (_, node) => ({ type: "text", value: node.properties.checked ? "☒" : "☐" }),
    rt: (state, node) => [{ type: "text", value: "(" }, ...state.all(node), { type: "text", value: ")" }],
    abbr(state, node) {
      if (node.properties.title) lose(node, `The explanation ${quoted(attribute(node, "title"))} was left out`);
      return state.all(node);
    },
    base(state, node) {
      if (URL.canParse(attribute(node, "href"))) state.frozenBaseUrl ??= attribute(node, "href");
    },
    wbr: () => undefined,
    pre: (state, node) => ({
      ...(defaultHandlers.pre(state, node) as Code),
      lang: attribute(node, "language") || null,
    }),
    table: tableHandler(lose),
    details,
    [MARKS.formula]: formula,
    [MARKS.anchor]: (_, node) => inlineHtml(`<a id="${inHtml(attribute(node, "value"))}"></a>`),
    [MARKS.noteReference]: (_, node) => ({ type: "footnoteReference", identifier: attribute(node, "value") }),
    [MARKS.note]: (state, node) => ({
      type: "footnoteDefinition",
      identifier: attribute(node, "value"),
      children: state.toFlow(state.all(node)) as BlockContent[],
    }),
  };
}

const formula: Handle = (_, node) => {
  // TeX ignores these spaces, and with them a renderer without math sees no tag, link or block in the source.
  const tex = attribute(node, "value").replace(/<(?=\S)|\](?=[([])/g, "$& ");
  const line = oneLine(tex.replace(/(?<!\\)%.*/g, ""));
  const delimiter = node.properties.isBlock ? "$$" : "$";
  return { ...inlineHtml(`${delimiter}${line}${delimiter}`), data: { hName: "math" } };
};

/** Code cannot hold a link, so the link goes around its part of the code. */
const inlineCode: Handle = (state, node) => {
  if (node.children.some((child) => isElement(child, "pre"))) return state.all(node);
  if (!node.children.some((child) => isElement(child, "a") && child.properties.href)) {
    const code = defaultHandlers.code(state, node);
    return { ...code, value: code.value.replace(/(?<!\s)\s*\n\s*/g, " ") };
  }
  const parts = node.children.map((child) =>
    isElement(child, "a")
      ? { ...child, children: [element("code", {}, child.children)] }
      : element("code", {}, [child]),
  );
  return parts.flatMap((part): RootContent | RootContent[] => {
    const words = textIn(part);
    if (part.tagName === "a") return state.one(part, node) as RootContent[];
    return words.trim() === ""
      ? { type: "text", value: words }
      : { type: "inlineCode", value: words.replace(/\s+/g, " ") };
  });
};

function heading(state: State, node: Element, lose: LoseNode): Heading | undefined {
  const children = asOneLine(state.toFlow(state.all(node)), () =>
    lose(node, "The blocks in a heading became its text"),
  );
  const depth = Number(node.tagName[1]) as Heading["depth"];
  return children.length > 0 ? { type: "heading", depth, children, position: node.position } : undefined;
}
