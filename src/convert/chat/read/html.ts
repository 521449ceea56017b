import { parseEntities } from "parse-entities";
import { type Document, perDocument } from "../../../document/document.ts";
import {
  HTML_ELEMENTS,
  htmlTagsOf,
  type Tag as ScannedTag,
  SELF_ENDING_ELEMENTS,
  scanAttributes,
  scanHtml,
} from "../../../document/html.ts";
import { type Span, span } from "../../../document/span.ts";
import type { NodeOf } from "../../../document/tree.ts";
import type { Block, Cell, ListItem, Style } from "../content.ts";
import { flatten, type Reader } from "./builder.ts";
import { addImage, addLines, linkable, openLink } from "./inline.ts";

const each = <T>(names: string, value: T): [string, T][] => names.split(" ").map((name) => [name, value]);

const STYLE_OF = new Map<string, Style | "code">([
  ...each("b strong summary dt", "bold" as const),
  ...each("i em cite dfn var", "italic" as const),
  ...each("s del strike", "strike" as const),
  ...each("u ins", "underline" as const),
  ...each("code kbd samp tt", "code" as const),
]);
/** These end a paragraph. */
const BLOCKS = new Set(
  "article aside caption center dd details div dl dt figcaption figure footer header main nav p section summary".split(
    " ",
  ),
);
const CONTAINERS = /^(?:blockquote|h[1-6]|li|[ou]l|table|t[dhr])$/;
const MEDIA = new Set(["audio", "embed", "iframe", "source", "video"]);
/** Without attributes, these say nothing that their content does not. */
const NEUTRAL = new Set(
  "body caption dd div dl figcaption figure html p section span tbody tfoot thead wbr".split(" "),
);
const MAX_DEPTH = 250;

interface Tag {
  readonly type: "tag";
  /** In lower case. */
  readonly name: string;
  readonly isClosing: boolean;
  readonly attributes: ReadonlyMap<string, string>;
}

type HtmlToken = { readonly source: string } & (Tag | { readonly type: "text" | "comment" });

/** Reads raw HTML for its words, and for as much of its form as Markdown could have given them. */
export class HtmlReader {
  private readonly lists: ListItem[][] = [];
  private readonly tables: HtmlTable[] = [];
  private endLink: (() => void) | undefined;
  private subOrSupEnd = "";
  /** An open element whose content is not running text. */
  private verbatim: { readonly name: string; readonly at: Span; text: string; language?: string } | undefined;

  constructor(private readonly reader: Reader) {}

  read(node: NodeOf<"html">, isBlock: boolean): void {
    const { document } = this.reader;
    let at = span(node.start, node.start);
    let line = document.lines.numberAt(node.start);
    for (const token of htmlTokens(document, node.value)) {
      this.readToken(token, at, isBlock);
      const lineEnds = token.source.split("\n").length - 1;
      line += lineEnds;
      if (lineEnds > 0) at = document.lines.get(line);
    }
    this.endVerbatim();
  }

  /** Ends the styles and the link that a block's HTML left open. */
  endBlock(): void {
    this.closeLink();
    this.reader.builder.resetStyles();
  }

  private readToken(token: HtmlToken, at: Span, isBlock: boolean): void {
    const { verbatim } = this;
    if (token.type === "comment") this.reader.lose(at, "An HTML comment is left out");
    else if (token.type !== "tag") {
      if (verbatim) verbatim.text += decodeEntities(token.source);
      else this.readText(token.source, at);
    } else if (verbatim) {
      if (token.isClosing && token.name === verbatim.name) this.endVerbatim();
      if (token.name === "br") verbatim.text += "\n";
      const language = /\blang(?:uage)?-(\S+)/.exec(token.attributes.get("class") ?? "")?.[1];
      if (language) verbatim.language = language;
    } else if (isBlock && !token.isClosing && /^(?:pre|script|style)$/.test(token.name)) {
      this.verbatim = { name: token.name, at, text: "" };
    } else if (CONTAINERS.test(token.name)) this.readContainer(token, at);
    else this.readTag(token, at);
  }

  private readText(source: string, at: Span): void {
    // A line end beside an element is the layout of the source.
    const text = source.replace(/^\s+/, " ");
    const trimmed = text.trimEnd();
    const skipped = source.slice(0, source.length - text.length + 1).split("\n").length - 1;
    const { lines } = this.reader.document;
    const start = skipped > 0 ? lines.get(lines.numberAt(at.start) + skipped).start : at.start;
    addLines(this.reader, trimmed === text ? text : `${trimmed} `, start, addHtmlText);
  }

  private readTag({ name, isClosing, attributes }: Tag, at: Span): void {
    const { builder, degrade } = this.reader;
    const style = STYLE_OF.get(name);
    if (BLOCKS.has(name)) builder.endParagraph();
    if (style) builder.setStyle(style, !isClosing);
    else if (name === "br") builder.addBreak(at);
    else if (name === "q") builder.addText(isClosing ? "”" : "“", at);
    else if (name === "a") this.readAnchor(attributes.get("href"), isClosing, at);
    else if (name === "sup" || name === "sub") this.readSubOrSup(name, isClosing, at);
    else if (isClosing) return;
    else if (name === "hr") builder.addBlock({ type: "rule", at });
    else if (name === "img") addImage(this.reader, attributes.get("src") ?? "", attributes.get("alt") ?? "", at);
    else if (name === "details") degrade(at, "A folded section is shown open");
    else if (MEDIA.has(name) && attributes.has("src")) {
      degrade(at, `The <${name}> element cannot be embedded`);
      const endLink = openLink(this.reader, attributes.get("src") ?? "", "", at);
      builder.addText(attributes.get("title") || name, at);
      endLink();
      builder.addText(" ", at);
    } else if (!NEUTRAL.has(name) || attributes.size > 0)
      degrade(at, `The <${name}> tag is left out; its text is kept`);
  }

  private readAnchor(address: string | undefined, isClosing: boolean, at: Span): void {
    this.closeLink();
    if (address !== undefined) this.endLink = openLink(this.reader, address, "", at);
    else if (!isClosing) this.reader.degrade(at, "An anchor is left out");
  }

  private closeLink(): void {
    this.endLink?.();
    this.endLink = undefined;
  }

  /** `10<sup>3</sup>` must not read as 103. Away from a word, these elements only make small print. */
  private readSubOrSup(name: "sup" | "sub", isClosing: boolean, at: Span): void {
    const { builder, degrade } = this.reader;
    if (isClosing) builder.addText(this.subOrSupEnd, at);
    this.subOrSupEnd = !isClosing && builder.isInWord ? ")" : "";
    if (this.subOrSupEnd) builder.addText(name === "sup" ? "^(" : "_(", at);
    if (!isClosing) degrade(at, `${name === "sup" ? "Superscript" : "Subscript"} is written on the line`);
  }

  private readContainer({ name, isClosing, attributes }: Tag, at: Span): void {
    const { builder, degrade } = this.reader;
    const number = (attribute: string): number => Number(/^\d{1,9}/.exec(attributes.get(attribute) ?? "") ?? 1);
    // An item, a row and a cell end where the next begins.
    if (name === "li") builder.close(["li"], ["ol", "ul"]);
    else if (/^t[dhr]$/.test(name)) builder.close(["td", "th"], ["table"]);
    else if (isClosing) builder.close([name]);
    if (isClosing || builder.depth >= MAX_DEPTH) {
      builder.endParagraph();
      return;
    }

    const [list, table] = [this.lists.at(-1), this.tables.at(-1)];
    if (name === "ol" || name === "ul") this.openList(name, name === "ol" ? number("start") : undefined, at);
    else if (name === "li" && list) builder.open(name, (blocks) => list.push({ checked: undefined, blocks, at }));
    else if (name === "table") this.openTable(at);
    else if (name === "tr") table?.startRow();
    else if ((name === "td" || name === "th") && table) {
      const [columns, rows] = [number("colspan") || 1, number("rowspan")];
      if (columns > 1 || rows > 1) degrade(at, "A merged cell is written in its first row and column");
      builder.open(name, (blocks) => table.addCell(flatten(blocks), name === "th", columns, rows));
    } else if (name === "blockquote") {
      builder.open(name, (blocks) => builder.addBlock({ type: "quote", alert: undefined, blocks, at }));
    } else if (name.startsWith("h")) {
      const depth = Number(name.slice(1));
      builder.open(name, (blocks) => builder.addBlock({ type: "heading", depth, runs: flatten(blocks), at }));
    }
  }

  private openList(tag: string, firstNumber: number | undefined, at: Span): void {
    const { builder } = this.reader;
    const items: ListItem[] = [];
    this.lists.push(items);
    builder.open(tag, (strays) => {
      this.lists.pop();
      builder.addBlock({ type: "list", firstNumber, isLoose: false, items, at });
      for (const block of strays) builder.addBlock(block);
    });
  }

  private openTable(at: Span): void {
    const { builder } = this.reader;
    const table = new HtmlTable();
    this.tables.push(table);
    builder.open("table", (caption) => {
      this.tables.pop();
      for (const block of [...caption, table.toBlock(at)]) builder.addBlock(block);
    });
  }

  private endVerbatim(): void {
    if (!this.verbatim) return;
    const { name, at, text, language } = this.verbatim;
    this.verbatim = undefined;
    if (name !== "pre") this.reader.lose(at, `A <${name}> element is left out`);
    else this.reader.builder.addBlock({ type: "code", language, text: text.replace(/^\n/, "").trimEnd(), at });
  }
}

const MAX_COLUMN_SPAN = 20;

/** Lays the cells of an HTML table out on a grid. A merged cell keeps its first place and leaves the others empty. */
class HtmlTable {
  private readonly rows: Cell[][] = [];
  /** By column, the first row that a cell from above no longer covers. */
  private readonly coveredUntil: number[] = [];
  private hasHeader = true;

  startRow(): void {
    if (this.rows.at(-1)?.length !== 0) this.rows.push([]);
  }

  addCell(cell: Cell, isHeader: boolean, columnSpan: number, rowSpan: number): void {
    if (this.rows.length === 0) this.startRow();
    const index = this.rows.length - 1;
    const row = this.rows[index] ?? [];
    if (index === 0 && !isHeader && cell.length > 0) this.hasHeader = false;
    while ((this.coveredUntil[row.length] ?? 0) > index) row.push([]);
    for (let column = 0; column < Math.min(columnSpan, MAX_COLUMN_SPAN); column++) {
      this.coveredUntil[row.length] = index + rowSpan;
      row.push(column === 0 ? cell : []);
    }
  }

  toBlock(at: Span): Block {
    const rows = this.rows.filter((row) => row.length > 0);
    const header = this.hasHeader ? (rows.shift() ?? []) : [];
    return { type: "table", header, rows, alignments: [], at };
  }
}

/** Splits raw HTML into tags, comments and text. */
function* htmlTokens(document: Document, html: string): Generator<HtmlToken> {
  let read = 0;
  for (const token of scanHtml(html, { isPlain: true })) {
    if (token.type === "tag" && !isRealElement(document, token)) continue;
    if (token.start > read) yield { type: "text", source: html.slice(read, token.start) };
    const source = html.slice(token.start, token.end);
    read = token.end;
    if (token.type === "comment") yield { type: "comment", source };
    else yield { ...token, source, name: token.name.toLowerCase(), attributes: attributesIn(token.rest) };
  }
  if (read < html.length) yield { type: "text", source: html.slice(read) };
}

const ELEMENTS = new Set([...HTML_ELEMENTS, ..."body head html script style".split(" ")]);
const NEED_NO_END_TAG = new Set([...SELF_ENDING_ELEMENTS, "br", "hr", "wbr"]);

const closedNames = perDocument(
  (document) => new Set(htmlTagsOf(document).flatMap(({ name, isClosing }) => (isClosing ? [name] : []))),
);

/** Not the `<T>` of `Vec<T>`, the `<P>` of `Box<P>`, or a `<table>` that stands for the name of a table. */
function isRealElement(document: Document, { name, rest }: ScannedTag): boolean {
  if (!ELEMENTS.has(name.toLowerCase())) return false;
  const needsNoEndTag = NEED_NO_END_TAG.has(name.toLowerCase()) && name !== "P";
  return needsNoEndTag || rest.includes("=") || closedNames(document).has(name);
}

function attributesIn(source: string): Map<string, string> {
  return new Map(scanAttributes(source).map(({ name, value }) => [name, decodeEntities(value)]));
}

/** Only those with a semicolon, so that `?a=1&copy=2` stays as it is. */
function decodeEntities(html: string): string {
  return html.includes("&") ? parseEntities(html, { nonTerminated: false, attribute: true }) : html;
}

const BARE_ADDRESS = /(https?:\/\/[^\s<>"]*[^\s<>"'.,:;!?)\]*_`])/;

/** The parser finds no addresses in raw HTML, and escaping one as text would break it. */
function addHtmlText({ builder }: Reader, source: string, at: Span): void {
  for (const [index, text] of decodeEntities(source).split(BARE_ADDRESS).entries()) {
    const url = index % 2 === 1 && !builder.link && linkable(text);
    if (url) builder.addRun({ kind: "text", text, link: { url, isBare: true }, at });
    else builder.addText(text, at);
  }
}
