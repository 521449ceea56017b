import type { Element } from "hast";
import { defaultHandlers, type Handle, type State } from "hast-util-to-mdast";
import type { BlockContent, Code, Heading, Image, List, PhrasingContent, RootContent } from "mdast";
import { oneLine } from "../../document/lines.ts";
import { quoted } from "../../engine/wording.ts";
import { normalised, schemeOf } from "../addresses.ts";
import { attribute, classesOf, element, HEADINGS, hasClass, isElement, textIn } from "../hast.ts";
import type { LoseNode } from "../loss.ts";
import { inlineHtml } from "../markdown.ts";
import { isBlank, MARKS } from "./marks.ts";
import { asOneLine, tableHandler } from "./tables.ts";

/** Replaces the handlers of hast-util-to-mdast that would drop something unreported, and writes the marks. */
export function handlersFor(lose: LoseNode): Record<string, Handle> {
  const each = (tagNames: readonly string[], handle: Handle): Record<string, Handle> =>
    Object.fromEntries(tagNames.map((name) => [name, handle]));
  return {
    ...each(["p", "summary", "content", "element", "shadow", "command", "applet"], flow),
    ...each(["sub", "sup", "ins", "mark", "kbd"], keepTag),
    ...each(["ul", "ol", "dir", "menu"], (state, node) => list(state, node, lose)),
    ...each(["div", "aside"], (state, node) => alert(state, node) ?? flow(state, node)),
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
    [MARKS.formula]: (_, node) => formula(node),
    [MARKS.anchor]: (_, node) => inlineHtml(`<a id="${escapeHtml(attribute(node, "value"))}"></a>`),
    [MARKS.noteReference]: (_, node) => ({ type: "footnoteReference", identifier: attribute(node, "value") }),
    [MARKS.note]: (state, node) => ({
      type: "footnoteDefinition",
      identifier: attribute(node, "value"),
      children: flow(state, node) as BlockContent[],
    }),
  };
}

function flow(state: State, node: Element): RootContent[] {
  return state.toFlow(state.all(node));
}

/** GitHub shows these tags, and Markdown has no syntax for them. */
function keepTag(state: State, node: Element): RootContent[] {
  if (textIn(node).trim() === "") return state.all(node);
  return [inlineHtml(`<${node.tagName}>`), ...state.all(node), inlineHtml(`</${node.tagName}>`)];
}

function list(state: State, node: Element, lose: LoseNode): List | undefined {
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
  const countsOtherwise = node.properties.reversed || /^[ai]$/i.test(attribute(node, "type")) || start < 0;
  if (result.ordered && (countsOtherwise || isRenumbered))
    lose(node, "The list is numbered 1, 2, 3 from its start, not as it was");
  if (start < 0 || start > 1e8) result.start = 1;
  // Only a list that counts from 1 can follow a paragraph without a blank line.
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

const ALERT_KINDS: Readonly<Record<string, RegExp>> = {
  TIP: /\b(?:tip|hint)\b/,
  IMPORTANT: /\bimportant\b/,
  WARNING: /\b(?:warning|attention)\b/,
  CAUTION: /\b(?:caution|danger|error)\b/,
};

/** GitHub's alerts, and the admonitions of Sphinx and MkDocs. */
function alert(state: State, node: Element): RootContent | undefined {
  if (!hasClass(node, "markdown-alert", "admonition")) return undefined;
  const names = classesOf(node).join(" ");
  const kind = Object.keys(ALERT_KINDS).find((name) => ALERT_KINDS[name]?.test(names)) ?? "NOTE";
  const content = node.children.flatMap((child) => {
    if (!isElement(child) || !hasClass(child, "markdown-alert-title", "admonition-title")) return child;
    return textIn(child).trim().toUpperCase() === kind ? [] : element("p", {}, [element("strong", {}, child.children)]);
  });
  const blocks = flow(state, { ...node, children: content }) as BlockContent[];
  const marker: BlockContent = { type: "paragraph", children: [inlineHtml(`[!${kind}]`)] };
  const [first, ...rest] = blocks;
  const joined = first?.type === "paragraph" && { ...first, children: [inlineHtml(`[!${kind}]\n`), ...first.children] };
  return { type: "blockquote", children: joined ? [joined, ...rest] : [marker, ...blocks], position: node.position };
}

function heading(state: State, node: Element, lose: LoseNode): Heading | undefined {
  const children = asOneLine(flow(state, node), () => lose(node, "The blocks in a heading became its text"));
  const depth = Number(node.tagName[1]) as Heading["depth"];
  return children.length > 0 ? { type: "heading", depth, children, position: node.position } : undefined;
}

/** Code cannot hold a link, so the link goes around its part of the code. */
function inlineCode(state: State, node: Element): RootContent | RootContent[] {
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
}

function link(state: State, node: Element, lose: LoseNode): RootContent[] {
  const url = addressOf(state, node, "href", lose);
  const children = state.all(node) as PhrasingContent[];
  if (url === undefined) return children;
  const isEmpty = children.every((child) => child.type === "text" && child.value.trim() === "");
  if (!isEmpty) return [{ type: "link", url, title: titleOf(node), children }];
  if (!url.startsWith("#")) lose(node, `The link to ${quoted(url)} has no text, and was left out`);
  return children;
}

function addressOf(state: State, node: Element, name: string, lose: LoseNode): string | undefined {
  const written = normalised(attribute(node, name)).trim();
  const scheme = schemeOf(written) ?? "";
  if (/^(?:javascript|vbscript)$/.test(scheme) || (scheme === "data" && !/^data:image\//i.test(written))) {
    lose(node, `The address ${quoted(written)} was removed: its scheme is not allowed`);
    return undefined;
  }
  const isResolved = !written.startsWith("#") && URL.canParse(written, state.frozenBaseUrl) && !scheme;
  return (isResolved && written ? state.resolve(written) : written) || undefined;
}

function image(state: State, node: Element, lose: LoseNode): Image | PhrasingContent {
  const alt = oneLine(attribute(node, "alt"));
  // A page that loads its images late keeps a placeholder in `src`.
  node.properties.src =
    attribute(node, "dataSrc") || attribute(node, "src") || attribute(node, "srcSet").trim().split(/,?\s/)[0];
  const url = addressOf(state, node, "src", lose);
  return url === undefined ? { type: "text", value: alt } : { type: "image", url, alt, title: titleOf(node) };
}

function titleOf(node: Element): string | null {
  return oneLine(attribute(node, "title")) || null;
}

/** Markdown has no syntax for `<details>`, so its tags stay, with Markdown between them. */
function details(state: State, node: Element): RootContent[] {
  const summary = node.children.find((child) => isElement(child, "summary"));
  const body = flow(state, { ...node, children: node.children.filter((child) => child !== summary) });
  const blocks = summary ? flow(state, summary) : [];
  const [first] = blocks;
  const isPlain =
    blocks.length < 2 && first?.type === "paragraph" && first.children.every(({ type }) => type === "text");
  const html = (value: string): RootContent => ({ type: "html", value });
  const opening = `<details${node.properties.open ? " open" : ""}>`;
  if (!summary || !first) return [html(opening), ...body, html("</details>")];
  const head = isPlain
    ? [html(`${opening}\n<summary>${escapeHtml(textIn(summary).trim())}</summary>`)]
    : [html(`${opening}\n<summary>`), ...blocks, html("</summary>")];
  return [...head, ...body, html("</details>")];
}

/** Text or an attribute's value within raw HTML, which may stand in a table cell. */
function escapeHtml(value: string): string {
  return value.replace(/[&<>"|\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function formula(node: Element): RootContent {
  // TeX ignores the added spaces. Without them, a renderer that has no math would find a tag in `a<b>c`.
  const tex = attribute(node, "value").replace(/<(?=\S)|\](?=[([])/g, "$& ");
  const line = oneLine(tex.replace(/(?<!\\)%.*/g, ""));
  const delimiter = node.properties.isBlock ? "$$" : "$";
  return { ...inlineHtml(`${delimiter}${line}${delimiter}`), data: { hName: "math" } };
}
