import { type Document, perDocument } from "./document.ts";
import { matchesOf, type Span, spanOfMatch } from "./span.ts";
import type { NodeOf } from "./tree.ts";

export interface HtmlTag extends Span {
  readonly node: NodeOf<"html">;
  /** As written. */
  readonly name: string;
  readonly isClosing: boolean;
  /** Everything between the name and `>`. */
  readonly rest: string;
}

export interface HtmlAttribute extends Span {
  /** In lower case. */
  readonly name: string;
  readonly value: string;
  /** From its name to its closing quote. */
  readonly whole: Span;
}

export const VOID_ELEMENTS: ReadonlySet<string> = new Set(
  "area base br col embed hr img input link meta param source track wbr".split(" "),
);

/** Not those, such as `<link>` or `<data>`, whose names more often stand for a placeholder. */
export const HTML_ELEMENTS: ReadonlySet<string> = new Set(
  `a abbr article aside audio b bdi bdo big blockquote br caption center cite code col colgroup dd del details dfn div dl
  dt em embed figcaption figure font footer h1 h2 h3 h4 h5 h6 header hr i iframe img ins kbd li main mark nav ol p picture
  pre q rp rt ruby s samp section small source span strike strong sub summary sup table tbody td tfoot th thead time tr tt
  u ul var video wbr`.split(/\s+/),
);

const COMMENT_OR_TAG = /<!--[\s\S]*?(?:-->|$)|<(\/?)([A-Za-z][\w:.-]*)(?![\w:.-])((?:"[^"]*"|'[^']*'|[^<>"'])*)>/g;
/** Its groups are the name, and the value in double, single or no quotes. */
export const ATTRIBUTE = /(?<![\w:-])([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))/g;

/** The tags of the document's raw HTML, outside comments. */
export const htmlTagsOf = perDocument((document): readonly HtmlTag[] => {
  const tags: HtmlTag[] = [];
  for (const node of document.nodes("html")) {
    for (const { 0: whole, 1: slash, 2: name, 3: rest = "", index } of matchesOf(
      document.slice(node),
      COMMENT_OR_TAG,
    )) {
      const start = node.start + index;
      if (name) tags.push({ start, end: start + whole.length, node, name, isClosing: slash === "/", rest });
    }
  }
  return tags;
});

/** The attributes with a literal value on HTML tags and JSX elements. Each span is that of the value. */
export const htmlAttributesOf = perDocument((document): readonly HtmlAttribute[] => {
  const elements = [...document.nodes("mdxJsxFlowElement"), ...document.nodes("mdxJsxTextElement")];
  const openingTags: Span[] = [
    ...htmlTagsOf(document).filter(({ rest }) => rest.includes("=")),
    ...elements.map((element) => ({ start: element.start, end: element.children[0]?.start ?? element.end })),
  ];
  return openingTags.flatMap((tag) => attributesOfTag(document, tag));
});

export function attributesOfTag(document: Document, tag: Span): HtmlAttribute[] {
  return matchesOf(document.slice(tag), ATTRIBUTE).flatMap((match) => {
    const { 0: whole, 1: name = "", 2: doubleQuoted, 3: singleQuoted, 4: bare } = match;
    if (bare?.startsWith("{")) return [];
    const value = doubleQuoted ?? singleQuoted ?? bare ?? "";
    const end = tag.start + match.index + whole.length - (bare === undefined ? 1 : 0);
    return [{ name: name.toLowerCase(), value, start: end - value.length, end, whole: spanOfMatch(match, tag.start) }];
  });
}

const PHRASING_PARENTS = new Set([
  "paragraph",
  "heading",
  "tableCell",
  "emphasis",
  "strong",
  "delete",
  "link",
  "linkReference",
]);

export function isHtmlBlock(node: NodeOf<"html">): boolean {
  return !PHRASING_PARENTS.has(node.parent?.type ?? "root");
}
