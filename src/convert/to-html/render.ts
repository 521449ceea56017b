import type { Element, Root } from "hast";
import { type Options as RawOptions, raw } from "hast-util-raw";
import { defaultHandlers, type Handlers, toHast } from "mdast-util-to-hast";
import type { Document } from "../../document/document.ts";
import { isHtmlBlock } from "../../document/html.ts";
import { counted, quoted } from "../../engine/wording.ts";
import { element, isElement, placed, text } from "../hast.ts";
import { NestingGuard, parseWithinDepth } from "../html-nesting.ts";
import { ownNumbers } from "../list-numbers.ts";
import type { Lose } from "../loss.ts";
import { TEX_ENVIRONMENT } from "../math.ts";
import { blockquoteHandler } from "./alerts.ts";
import { linearHandlers } from "./linear-handlers.ts";
import { mdxHandlers } from "./mdx.ts";
import { withPositions } from "./positions.ts";
import { rawHtmlHandler, strayTagsOf } from "./raw-html.ts";
import { mathClasses, textHandler } from "./text.ts";

/** The document as an HTML tree, with its raw HTML parsed into it. It is not safe yet. */
export function render(document: Document, lose: Lose): Root {
  reportUnshown(document, lose);
  return parseRawHtml(
    renderMarkdown(document, lose, (stock) => asWritten(document, stock)),
    document,
  );
}

/** Keeps what GitHub would change: a list's own numbers, and the backslashes of a TeX environment. */
function asWritten(document: Document, stock: Handlers): Handlers {
  return {
    ...stock,
    list(state, node, parent) {
      const list = stock.list?.(state, node, parent) as Element;
      const items = list.children.filter((child) => isElement(child, "li"));
      for (const [index, value] of ownNumbers(document, node)?.entries() ?? [])
        Object.assign(items[index]?.properties ?? {}, { value });
      return list;
    },
    paragraph(state, node) {
      const source = document.slice(node);
      if (!TEX_ENVIRONMENT.test(source)) return defaultHandlers.paragraph(state, node);
      const formula = element("span", { className: mathClasses(source) }, [text(source.replace(/\n[ \t>]*/g, "\n"))]);
      return placed(element("p", {}, [placed(formula, node)]), node);
    },
  };
}

/** With raw HTML still as text. */
export function renderMarkdown(document: Document, lose: Lose, adapt = (stock: Handlers): Handlers => stock): Root {
  const handlers = adapt({
    ...linearHandlers(),
    ...mdxHandlers(document, lose),
    blockquote: blockquoteHandler(document),
    html: rawHtmlHandler(document),
    text: textHandler(document),
  });
  return toHast(withPositions(document), { allowDangerousHtml: true, clobberPrefix: "", handlers }) as Root;
}

export function parseRawHtml(tree: Root, document: Document): Root {
  if (document.nodes("html").length === 0) return tree;

  const { limits } = document.reading;
  const guard = new NestingGuard(limits);
  const stray = strayTagsOf(document);
  for (const node of document.nodes("html"))
    if (!stray.has(node) || isHtmlBlock(node)) guard.read(node.value, document.lines.numberAt(node.start));
  // It keeps positions only when given a file, of which it reads only the text.
  const file = document.text as unknown as RawOptions["file"];
  return parseWithinDepth(() => raw(tree, { file }) as Root, limits);
}

const DRAWN_LANGUAGES = ["mermaid", "geojson", "topojson", "stl"];

function reportUnshown(document: Document, lose: Lose): void {
  for (const code of document.nodes("code")) {
    if (DRAWN_LANGUAGES.includes(code.lang ?? "")) lose(code, `The ${code.lang} diagram is shown as its source`);
    if (code.meta) lose(code, `The code block's options ${quoted(code.meta)} were left out`);
  }
  for (const { children: rows } of document.nodes("table")) {
    for (const row of rows) {
      const extra = row.children.slice(rows[0]?.children.length).filter(({ children }) => children.length > 0);
      if (extra.length > 0) lose(row, `${counted(extra.length, "cell")} beyond the table's last column left out`);
    }
  }
  const cited = new Set(document.nodes("footnoteReference").map(({ identifier }) => identifier));
  const defined = new Set<string>();
  for (const note of document.nodes("footnoteDefinition")) {
    const reason = defined.has(note.identifier) ? "it is defined twice" : "nothing refers to it";
    if (defined.has(note.identifier) || !cited.has(note.identifier))
      lose(note, `The footnote ${quoted(note.label ?? note.identifier)} was left out: ${reason}`);
    defined.add(note.identifier);
  }
}
