// Finds the citations of a text: bare numbers, and links and footnotes that carry their source.

import type { Document } from "../../document/document.ts";
import { oneLine } from "../../document/lines.ts";
import { definitionsOf, destination } from "../../document/links.ts";
import { isEscaped } from "../../document/prose.ts";
import { type Span, span, spanOfMatch } from "../../document/span.ts";
import { closest, type Node, type NodeOf, nextSibling, plainText } from "../../document/tree.ts";
import { isPreformatted } from "../whitespace/verbatim.ts";
import { isInSourceList, joinLines, listedNumbersOf } from "./source-list.ts";

/** A run of citation numbers in plain text: `[1]`, `[1][2]`, `[1, 2]` or `【1】`. */
export interface Marker extends Span {
  readonly numbers: readonly number[];
}

export interface Source {
  /** What makes two citations one source. */
  readonly key: string;
  /** As Markdown, on one line. */
  readonly text: string;
  /** The number that the answer gave it. */
  readonly number: number | undefined;
}

/** A citation that carries its source, as a link or a footnote. */
export interface LinkedCitation extends Span {
  readonly sources: readonly Source[];
  /** What it takes its sources from. */
  readonly definitions: readonly Node[];
}

const MARKER = /(?:\[[1-9]\d{0,2}(?:, ?[1-9]\d{0,2}){0,20}\]|【[1-9]\d{0,2}】){1,30}(?![(:])/g;
const MIN_CITED_WORDS = 3;

/** Leaves out indexing such as `x[1]`, and the entries of the list itself. */
export function markersOf(document: Document): Marker[] {
  const candidates = document.matchProse(MARKER).flatMap((match) => candidateAt(document, match) ?? []);
  // "claim[1]." and "items[1]." look alike. It takes one sure marker, or several words with a [1] among them.
  const hasFirst = candidates.some(({ numbers }) => numbers.includes(1));
  const citesOften = hasFirst && new Set(candidates.map(({ word }) => word)).size >= MIN_CITED_WORDS;
  return citesOften || candidates.some(({ isSure }) => isSure) ? candidates : [];
}

interface Candidate extends Marker {
  readonly isSure: boolean;
  /** The word that it follows. */
  readonly word: string | undefined;
}

/** `It is hot.`, `by 5%.**` */
const END_OF_SENTENCE = /(?:\p{L}{2}|[\d%)"”*])[.!?。！？]["”*]{0,3} ?$/u;
/** A word of three letters, an abbreviation, an ideograph, a number or punctuation, but no name such as `x` or `myList`. */
const END_OF_WORD = /(?:(?:^|[\s*("“-])\p{L}\p{Ll}{2,}|\s\p{Lu}{2,}|\p{Lo}|[\s$]\d[\d.,]*%?|[,;:"”*)])[*]{0,2} ?$/u;
/** Punctuation, or the end of the text or of a cell. */
const STOP = /^(?:[.,;:!?。，；]|\s*$|\s*\|)/;

function candidateAt(document: Document, match: RegExpExecArray): Candidate | undefined {
  const at = spanOfMatch(match);
  const leaf = document.leafAt(at.start);
  if (isInSourceList(document, at) || isEscaped(document.text, at.start)) return undefined;
  if (closest(leaf, "link", "linkReference") || isPreformatted(document, leaf)) return undefined;
  const before = document.masked.slice(Math.max(0, at.start - 40), at.start).replace(/^.*\n/s, "");
  const numbers = match[0].match(/\d+/g)?.map(Number) ?? [];

  const isListed = numbers.every((number) => listedNumbersOf(document).has(number));
  const mayBeInterval = match[0].includes(","); // [1, 2]
  const followsCall = /\w\([^()]*\)$/.test(before); // split(",")[1]
  const followsWord = END_OF_WORD.test(before) && !followsCall;
  const followsSentence = END_OF_SENTENCE.test(before) && !mayBeInterval; // It is hot.[1]
  const isSure = followsSentence || (isListed && (followsWord || /[\s(]$/.test(before)));
  const endsClause = followsWord && !mayBeInterval && STOP.test(document.text.slice(at.end, at.end + 3)); // It is hot[1].
  return isSure || endsClause ? { ...at, numbers, isSure, word: /\S*\s*$/.exec(before)?.[0] } : undefined;
}

/** Behind a space, `[1, 2]` may be an interval as well, and keeps its form. */
export function isPlainList({ text }: Document, { start, end }: Span): boolean {
  return text[start - 1] === " " && text.slice(start, end).includes(",");
}

type Link = NodeOf<"link" | "linkReference">;

export function linkedCitationsOf(document: Document): LinkedCitation[] {
  const byStart = (a: Span, b: Span): number => a.start - b.start;
  const links = [...document.nodes("link"), ...document.nodes("linkReference")]
    .filter((link) => !isInSourceList(document, link) && !closest(link, "footnoteDefinition"))
    .sort(byStart);
  const linked: LinkedCitation[] = [];
  for (const link of links) {
    const isInLastGroup = link.start < (linked.at(-1)?.end ?? 0);
    const citation = isInLastGroup ? undefined : citationAt(document, link);
    if (citation) linked.push(citation);
  }
  return [...linked, ...bracketedCitations(document), ...footnoteCitations(document)].sort(byStart);
}

/** The text of a link that is a citation's number: `1`, `[^1]`, `【1†a】` or `¹`. The groups are its digits. */
const NUMBER = /^(?:\[?\^?(\d{1,3})\^?\]?|【(\d{1,3})[^】]*】|[¹²³⁴-⁹][⁰¹²³⁴-⁹]?)$/;
/** `[oai_citation:1‡Almanac](…)` */
const CHATGPT_PREFIX = /^oai_citation:\d*‡/;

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
    if (document.text[node.start] !== "[" || !namesSource(document, node)) return undefined;
    links.push(node);
    if (document.text[node.end] === ")") return links;
    const gap = nextSibling(node);
    node = gap && /^[,;]? ?$/.test(document.slice(gap)) ? nextSibling(gap) : undefined;
  }
  return undefined;
}

function namesSource(document: Document, link: Link): boolean {
  const [text, url] = [plainText(link), addressOf(document, link)?.url ?? ""];
  const hasNumberedLabel = link.type === "linkReference" && /^\d+$/.test(link.identifier); // [Reuters][1]
  const isSiteName = /^(?:[a-z\d-]+\.)+[a-z]{2,}(?:\+\d+)?$/i.test(text); // [reuters.com+2](…)
  const isFromChatbot = /[?&]utm_source=(?:chatgpt\.com|openai|perplexity|copilot\.com)/.test(url);
  return hasNumberedLabel || isSiteName || isFromChatbot || NUMBER.test(text);
}

function addressOf(document: Document, link: Link): NodeOf<"link" | "definition"> | undefined {
  return link.type === "link" ? link : definitionsOf(document).get(link.identifier);
}

/** A number that opens its block, as in "[1](…) Install", cites nothing. */
function opensBlock(link: Node): boolean {
  return link.index === 0 && link.parent?.type !== "strong" && link.parent?.type !== "emphasis";
}

/** In "issue [12](…)" and "x[1]", the number is part of the sentence. */
function isPartOfSentence(document: Document, link: Link): boolean {
  if (!/^\d+$/.test(plainText(link))) return false;
  const before = document.text.slice(Math.max(0, link.start - 20), link.start);
  if (link.type === "linkReference") return /(?:^|\W)[a-z]$/i.test(before);
  return /(?:#|\b(?:issue|pr|page|chapter|section|step|part|rfc|figure|table|version|line)s? )$/i.test(before);
}

const WRAPPERS = [
  ["<sup>", "</sup>"],
  ["[", "]"],
  ["^", "^"],
] as const;

function withWrapper({ text }: Document, { start, end }: Span): Span {
  const [opener, closer] = WRAPPERS.find(([a, b]) => text.endsWith(a, start) && text.startsWith(b, end)) ?? ["", ""];
  return span(start - opener.length, end + closer.length);
}

/** Nothing unless every link leads to the web. */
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

/** "【4†Almanac】(https://…)", which only looks like a link. */
function bracketedCitations(document: Document): LinkedCitation[] {
  return document.matchProse(/【\d+(?::\d+)?†([^】\n]{0,200})】\((https?:\/\/[^\s()]+)\)/g).map((match) => {
    const [, name = "", url = ""] = match;
    const text = describeSource({ url }, name === "source" ? "" : name);
    return { ...spanOfMatch(match), sources: [{ key: url, text, number: undefined }], definitions: [] };
  });
}

/** A footnote that explains rather than cites stays a footnote. */
function footnoteCitations(document: Document): LinkedCitation[] {
  const cited = new Map<string, Pick<LinkedCitation, "sources" | "definitions">>();
  for (const definition of document.nodes("footnoteDefinition").toReversed()) {
    const source = footnoteSource(document, definition);
    if (source) cited.set(definition.identifier, { sources: [source], definitions: [definition] });
    else cited.delete(definition.identifier);
  }
  return document.nodes("footnoteReference").flatMap((reference) => {
    const found = cited.get(reference.identifier);
    return found ? { start: reference.start, end: reference.end, ...found } : [];
  });
}

/** An address, a DOI, an ISBN, or a year as in "(2019)". */
const BIBLIOGRAPHIC = /https?:\/\/|\bdoi:|\bISBN\b|[(,] ?(?:1[5-9]|20)\d\d[a-z]?[).,]/;
/** Names and titles have capitals. More words in lower case than this make an explanation. */
const MAX_PLAIN_WORDS = 12;

export function footnoteSource(
  document: Document,
  { children, identifier, parent }: NodeOf<"footnoteDefinition">,
): Source | undefined {
  const [paragraph, more] = children;
  if (paragraph?.type !== "paragraph" || more || parent?.type !== "root") return undefined;
  const text = joinLines(document.slice(paragraph));
  const words = plainText(paragraph).split(/\s+/);
  const explains = words.filter((word) => /^\p{Ll}+[,.]?$/u.test(word)).length > MAX_PLAIN_WORDS;
  if (explains || !BIBLIOGRAPHIC.test(text) || text.includes("[^")) return undefined;
  return { key: text, text, number: /^\d{1,3}$/.test(identifier) ? Number(identifier) : undefined };
}

export function sourceAt(address: NodeOf<"link" | "definition">, name = "", shown = ""): Source {
  const number = address.type === "definition" && /^\d{1,3}$/.test(address.identifier) ? address.identifier : shown;
  return { key: address.url, text: describeSource(address, name), number: number ? Number(number) : undefined };
}

/** Only such an address is sure to be linked whole with no brackets around it. */
const PLAIN_ADDRESS = /^https?:\/\/[\w.-]+\.[a-z]{2,}(?:[/?#](?:[\w./?=&%#+:@,-]*[A-Za-z\d/=])?)?$/;

/** "Title, Site — address", of whichever parts the citation had. */
function describeSource({ url, title }: { url: string; title?: string | null | undefined }, name: string): string {
  const isNamed = name !== "" && !url.includes(name) && !title?.includes(name);
  const words = [title === url ? "" : title, isNamed ? name : ""].filter(Boolean).join(", ");
  const address = PLAIN_ADDRESS.test(url) && !/&\w+;/.test(url) ? url : `[${asText(url)}](${destination({ url })})`;
  return words ? `${asText(words)} — ${address}` : address;
}

/** Inline markup, an underscore at the edge of a word, an entity, and the marker of a block. */
const WOULD_BE_MARKUP = /[\\`*[\]<~${]|(?<![\p{L}\d])_|_(?![\p{L}\d])|&(?=#?\w+;)|^[-+#>]|[.)](?= )(?<=^\d+.)/gu;

function asText(text: string): string {
  return oneLine(text).replace(WOULD_BE_MARKUP, "\\$&");
}
