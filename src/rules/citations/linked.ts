import type { Document } from "../../document/document.ts";
import { definitionsOf } from "../../document/links.ts";
import { type Span, span, spanOfMatch } from "../../document/span.ts";
import { closest, type Node, type NodeOf, nextSibling, plainText } from "../../document/tree.ts";
import { footnoteCitations } from "./footnotes.ts";
import { describeSource, type LinkedCitation, type Source } from "./source.ts";
import { sourceListOf } from "./source-list.ts";

type Link = NodeOf<"link" | "linkReference">;

const NUMBER = /^(?:\[?\^?(\d{1,3})\^?\]?|【(\d{1,3})[^】]*】|[¹²³⁴-⁹][⁰¹²³⁴-⁹]?)$/;
const CHATGPT_PREFIX = /^oai_citation:\d*‡/;
const SITE_NAME = /^(?:[a-z\d-]+\.)+[a-z]{2,}(?:\+\d+)?$/i;
const FROM_A_CHATBOT = /[?&]utm_source=(?:chatgpt\.com|openai|perplexity|copilot\.com)/;

/** In order. */
export function linkedCitationsOf(document: Document): LinkedCitation[] {
  const body = sourceListOf(document)?.body;
  const links = [...document.nodes("link"), ...document.nodes("linkReference")]
    .filter(
      (link) => !(body && body.start <= link.start && link.start < body.end) && !closest(link, "footnoteDefinition"),
    )
    .sort((a, b) => a.start - b.start);
  const linked: LinkedCitation[] = [];
  for (const link of links) {
    const citation = link.start >= (linked.at(-1)?.end ?? 0) && citationAt(document, link);
    if (citation) linked.push(citation);
  }
  return [...linked, ...bracketedCitations(document), ...footnoteCitations(document)].sort((a, b) => a.start - b.start);
}

function citationAt(document: Document, link: Link): LinkedCitation | undefined {
  const group = groupFrom(document, link);
  if (group) return citing(document, span(link.start - 1, (group.at(-1) as Link).end + 1), group);
  const text = plainText(link);
  const isNumber = NUMBER.test(text) && !opensBlock(link) && !isPartOfSentence(document, link);
  if (!isNumber && !CHATGPT_PREFIX.test(text)) return undefined;
  return citing(document, withWrapper(document, link), [link]);
}

/** "([Reuters][1], [AP][2])": brackets that hold links to sources and nothing else. */
function groupFrom(document: Document, first: Node): Link[] | undefined {
  if (document.text[first.start - 1] !== "(") return undefined;
  const links: Link[] = [];
  for (let node: Node | undefined = first; node?.type === "link" || node?.type === "linkReference"; ) {
    const label = node.type === "linkReference" ? node.identifier : "";
    const text = plainText(node);
    const isSource =
      /^\d+$/.test(label) ||
      SITE_NAME.test(text) ||
      NUMBER.test(text) ||
      FROM_A_CHATBOT.test(addressOf(document, node)?.url ?? "");
    if (!isSource || document.text[node.start] !== "[") return undefined;
    links.push(node);
    if (document.text[node.end] === ")") return links;
    const gap = nextSibling(node);
    node = gap && /^[,;]? ?$/.test(document.slice(gap)) ? nextSibling(gap) : undefined;
  }
  return undefined;
}

function opensBlock(link: Node): boolean {
  return link.index === 0 && link.parent?.type !== "strong" && link.parent?.type !== "emphasis";
}

/** In "issue [12](…)" and "x[1]", the number is part of the sentence. */
function isPartOfSentence(document: Document, link: Link): boolean {
  const before = document.text.slice(Math.max(0, link.start - 20), link.start);
  const named = /(?:#|\b(?:issue|pr|page|chapter|section|step|part|rfc|figure|table|version|line)s? )$/i;
  return /^\d+$/.test(plainText(link)) && (link.type === "link" ? named : /(?:^|\W)[a-z]$/i).test(before);
}

/** "【4†Almanac】(https://…)", which only looks like a link. */
function bracketedCitations(document: Document): LinkedCitation[] {
  return [...document.matchProse(/【\d+(?::\d+)?†([^】\n]{0,200})】\((https?:\/\/[^\s()]+)\)/g)].map((match) => {
    const [, name = "", url = ""] = match;
    const text = describeSource({ url }, name === "source" ? "" : name);
    return { ...spanOfMatch(match), sources: [{ key: url, text, number: undefined }], definitions: [] };
  });
}

/** With the `<sup>` or the brackets around it. */
function withWrapper({ text }: Document, { start, end }: Span): Span {
  for (const [opener, closer] of [
    ["<sup>", "</sup>"],
    ["[", "]"],
    ["^", "^"],
  ] as const) {
    if (text.endsWith(opener, start) && text.startsWith(closer, end))
      return span(start - opener.length, end + closer.length);
  }
  return span(start, end);
}

function addressOf(document: Document, link: Link): NodeOf<"link" | "definition"> | undefined {
  return link.type === "link" ? link : definitionsOf(document).get(link.identifier);
}

function citing(document: Document, at: Span, links: readonly Link[]): LinkedCitation | undefined {
  const cited = links.flatMap((link) => {
    const text = plainText(link).replace(CHATGPT_PREFIX, "");
    const [isNumber, ...digits] = NUMBER.exec(text) ?? [];
    const own = { address: addressOf(document, link), name: isNumber ? "" : text, number: digits.join("") };
    // "[1][2]" is two citations, which the parser takes for one link.
    const isPair = link.type === "linkReference" && /^\d+$/.test(text) && text !== link.identifier;
    const earlier = isPair ? definitionsOf(document).get(text) : undefined;
    return earlier ? [{ address: earlier, name: "", number: text }, own] : [own];
  });
  const sources = cited.flatMap(({ address, name, number }) =>
    address && /^https?:\/\//.test(address.url) ? sourceAt(address, name, number) : [],
  );
  const definitions = cited.flatMap(({ address }) => (address?.type === "definition" ? address : []));
  return sources.length === cited.length ? { ...at, sources, definitions } : undefined;
}

export function sourceAt(address: NodeOf<"link" | "definition">, name = "", shown = ""): Source {
  const number = address.type === "definition" && /^\d{1,3}$/.test(address.identifier) ? address.identifier : shown;
  return { key: address.url, text: describeSource(address, name), number: number ? Number(number) : undefined };
}
