import type { ElementContent, Text } from "hast";
import { defaultHandlers, type Handler, type Handlers } from "mdast-util-to-hast";
import { EMBEDDED_IMAGE, LINK_SCHEMES, schemeOf } from "../../src/convert/addresses.ts";
import { attribute, element, isElement, textIn } from "../../src/convert/hast.ts";
import { isMath } from "../../src/document/dialect/spans.ts";
import type { Document } from "../../src/document/document.ts";
import { isHtmlBlock } from "../../src/document/html.ts";
import { firstIndexWhere, type Span, spansWithin } from "../../src/document/span.ts";
import type { Node, NodeOf } from "../../src/document/tree.ts";
import { extentOfCode, referencesOf } from "./outline.ts";
import { alignProse, pieceOfText, type Unrendered } from "./pieces.ts";

/** The preview's changes to the HTML writer: text knows its source, and what the writer would drop is shown as written. */
export function previewHandlers(document: Document, refused: ReadonlySet<Node>, stock: Handlers): Handlers {
  const used = new Set(referencesOf(document).map(({ definition }) => definition.start));
  const unusedAsSource: Handler = (_, node) =>
    used.has(node.start) ? undefined : asSource(document, node, "A definition that nothing uses", "block");

  const link: Handler = (state, node) => {
    const made = (node.type === "link" ? defaultHandlers.link : defaultHandlers.linkReference)(state, node);
    const scheme = !Array.isArray(made) && isElement(made) ? schemeOf(attribute(made, "href")) : undefined;
    const isShown = node.children.length > 0 && LINK_SCHEMES.includes(scheme ?? "https");
    return isShown ? made : asSource(document, node, "A link that cannot be followed");
  };
  const image: Handler = (state, node) =>
    node.type === "image" && EMBEDDED_IMAGE.test(node.url)
      ? defaultHandlers.image(state, node)
      : asSource(document, node, "An image, which is not loaded");
  const code: Handler = (state, node) => {
    const made = (node.type === "code" ? defaultHandlers.code : defaultHandlers.inlineCode)(state, node);
    const holder = made.children.find((child) => isElement(child)) ?? made;
    // A code span that wraps is shown on one line, so its lines cannot be matched.
    const kind = node.type === "inlineCode" && document.slice(node).includes("\n") ? "whole" : "code";
    holder.children = [pieceOfText(textIn(holder), { ...extentOfCode(document, node), kind })];
    return made;
  };

  return {
    ...stock,
    text(state, node, parent) {
      if (document.hasDialect(node)) return aroundDialects(document, node);
      const shown = [stock.text?.(state, node, parent) ?? []].flat().map(textIn).join("");
      return pieceOfText(shown, { start: node.start, end: node.end, kind: "prose" });
    },
    html: (state, node, parent) =>
      refused.has(node)
        ? asSource(document, node, "HTML that is not rendered", isHtmlBlock(node) ? "block" : "inline")
        : stock.html?.(state, node, parent),
    tableRow(state, node, table) {
      const { align, children } = node.parent as NodeOf<"table">;
      // The stock handler would search all the rows to learn whether this is the first.
      const row = defaultHandlers.tableRow(state, node, {
        type: "table",
        align,
        children: table?.children.slice(0, 1) as [],
      });
      for (const cell of (node as Node).children.slice(children[0]?.children.length)) {
        const [start, end] = [cell.children[0]?.start, cell.children.at(-1)?.end];
        if (start !== undefined && end !== undefined)
          row.children.push(element("td", {}, [asSource(document, { start, end }, "A cell beyond the last column")]));
      }
      return row;
    },
    code,
    inlineCode: code,
    link,
    linkReference: link,
    image,
    imageReference: image,
    definition: unusedAsSource,
    footnoteDefinition: unusedAsSource,
  };
}

export function asSource(
  document: Document,
  { start, end }: Span,
  what: string,
  form: Unrendered["form"] = "inline",
): Text {
  const margin = new RegExp(`\\n[ \\t>]{0,${document.lines.position(start).column - 1}}`, "g");
  const source = document.slice({ start, end }).replace(margin, "\n");
  return pieceOfText(source, { start, end, kind: "whole", unrendered: { what, form } });
}

/** Dialect syntax is no node of the tree, so it is cut out of the text that holds it. */
function aroundDialects(document: Document, node: NodeOf<"text">): ElementContent[] {
  const places = alignProse(node.value, document.slice(node));
  const indexOf = (offset: number): number => firstIndexWhere(places, (place) => node.start + place >= offset);
  const prose = (start: number, end: number): Text[] =>
    start < end ? [pieceOfText(node.value.slice(indexOf(start), indexOf(end)), { start, end, kind: "prose" })] : [];
  let from = node.start;
  const parts = spansWithin(document.dialectSpans, node).flatMap((span) => {
    const within = { start: Math.max(span.start, node.start), end: Math.min(span.end, node.end) };
    const before = prose(from, within.start);
    from = within.end;
    if (isMath(span)) return [...before, asSource(document, within, "Math", "math")];
    return [...before, asSource(document, within, "Another dialect's syntax")];
  });
  return [...parts, ...prose(from, node.end)];
}
