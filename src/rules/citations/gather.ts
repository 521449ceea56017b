import type { Document } from "../../document/document.ts";
import { definitionsOf, destination } from "../../document/links.ts";
import { matchesOf, mergeSpans, type Span, span, spanAt, spanOfMatch } from "../../document/span.ts";
import type { Node, NodeOf } from "../../document/tree.ts";
import type { FixEdit } from "../../engine/exceptions.ts";
import { insertTag, respell, substitute } from "../../engine/exceptions.ts";
import { footnoteSource } from "./footnotes.ts";
import { sourceAt } from "./linked.ts";
import { isPlainList, type Marker } from "./markers.ts";
import type { LinkedCitation, Source } from "./source.ts";
import { listedNumbersOf, type SourceList, sourceListOf } from "./source-list.ts";

export const SOURCES_HEADING = "## Sources";

/** The edits that make every citation `[n]`, and list every source under one heading. */
export function gatherSources(
  document: Document,
  citations: readonly LinkedCitation[],
  markers: readonly Marker[],
): FixEdit[] {
  const list = sourceListOf(document);
  const entries = list?.entries ?? [];
  const { definitions, uncited } = definitionsToMove(document, citations);
  const listedAt = new Map(entries.flatMap(({ text }, index) => addressesIn(text).map((key) => [key, index] as const)));
  const added = inOrder(
    [...citations.flatMap(({ sources }) => sources), ...uncited].filter(({ key }) => !listedAt.has(key)),
  );
  const texts = [...entries, ...added].map(({ text }) => text);
  const first = firstNumber(document, markers, texts.length);

  const places = new Map([...listedAt, ...added.map(({ key }, index) => [key, entries.length + index] as const)]);
  const renumbered = new Map(entries.map(({ number }, index) => [number, first + index]));
  const cited = (numbers: readonly number[]): string => [...new Set(numbers)].map((number) => `[${number}]`).join("");
  const kept = list?.isOrderedList && entries[0]?.number === first ? entries.length : 0;
  const items = texts.map((text, index) => `${first + index}. ${text}`).slice(kept);
  const removals = linesOf(document, definitions);
  return [
    ...citations.map((citation) => {
      const numbers = citation.sources.map(({ key }) => first + (places.get(key) as number));
      const startsLink = document.text[citation.end] === "(";
      return substitute(withSpaceBefore(document, citation), cited(numbers) + (startsLink ? " " : ""));
    }),
    ...markers.map((marker) => {
      const numbers = marker.numbers.map((number) => renumbered.get(number) ?? number);
      const inPlace = document
        .slice(marker)
        .replace(/\d+/g, (number) => String(renumbered.get(Number(number)) ?? number));
      return substitute(marker, isPlainList(document, marker) ? inPlace : cited(numbers));
    }),
    ...inlined(document, definitions, citations),
    ...unlinked(document, definitions, [...citations, ...markers]),
    // A second definition of an address may have another title, but a footnote has only its words.
    ...removals.map((lines) => (/^\s*\[\^/.test(document.slice(lines)) ? respell : substitute)(lines, "")),
    ...(list ? relist(document, list, items, kept > 0) : [appended(document, items, removals)]),
  ];
}

/** A numbered definition left behind would make a link of the marker with its number, so all of those go. */
function definitionsToMove(
  document: Document,
  citations: readonly LinkedCitation[],
): { definitions: Set<Node>; uncited: Source[] } {
  const definitions = new Set(citations.flatMap((citation) => citation.definitions));
  const referenced = new Set(labelledLinks(document).map(({ identifier }) => identifier));
  const uncited: Source[] = [];
  for (const definition of document.nodes("definition")) {
    if (definitions.has(definition) || !/^\d+$/.test(definition.identifier)) continue;
    definitions.add(definition);
    if (!referenced.has(definition.identifier)) uncited.push(sourceAt(definition));
  }
  const movesFootnotes = [...definitions].some(({ type }) => type === "footnoteDefinition");
  for (const footnote of movesFootnotes ? document.nodes("footnoteDefinition") : []) {
    const source = definitions.has(footnote) ? undefined : footnoteSource(document, footnote);
    if (!source) continue;
    definitions.add(footnote);
    uncited.push(source);
  }
  return { definitions, uncited };
}

function addressesIn(text: string): string[] {
  return text.match(/https?:\/\/[^\s<>()[\]]+/g) ?? [];
}

/** One for each address, with the fullest description: by the answer's own numbers, or else as first cited. */
function inOrder(sources: readonly Source[]): Source[] {
  const byKey = new Map<string, Source>();
  for (const source of sources) {
    const known = byKey.get(source.key);
    byKey.set(
      source.key,
      known ? { ...known, text: source.text.length > known.text.length ? source.text : known.text } : source,
    );
  }
  const unique = [...byKey.values()];
  return unique.every(({ number }) => number !== undefined)
    ? unique.sort((a, b) => (a.number ?? 0) - (b.number ?? 0))
    : unique;
}

/** No source may take the number of a marker that has none, which would credit it with that claim. */
function firstNumber(document: Document, markers: readonly Marker[], count: number): number {
  const listed = listedNumbersOf(document);
  const first = sourceListOf(document)?.entries[0]?.number ?? 1;
  const unlisted = markers.flatMap(({ numbers }) => numbers.filter((number) => !listed.has(number)));
  const collides = unlisted.some((number) => number >= first && number < first + count);
  return collides ? unlisted.reduce((a, b) => Math.max(a, b)) + 1 : first;
}

function withSpaceBefore({ text }: Document, { start, end }: Span): Span {
  return span(
    /\S $/.test(text.slice(Math.max(0, start - 2), start)) && !/[|>-]/.test(text.charAt(start - 2)) ? start - 1 : start,
    end,
  );
}

/** All references but a bare `[1]`, which reads the same with no definition. */
function labelledLinks(document: Document): NodeOf<"linkReference" | "imageReference">[] {
  return [...document.nodes("linkReference"), ...document.nodes("imageReference")].filter(
    (reference) => !/^\[\d+\]$/.test(document.slice(reference)),
  );
}

/** Ordinary links that shared a definition with the citations keep their address. */
function inlined(document: Document, moved: ReadonlySet<Node>, citations: readonly LinkedCitation[]): FixEdit[] {
  return labelledLinks(document).flatMap(({ identifier, referenceType, start, end }) => {
    const definition = definitionsOf(document).get(identifier);
    if (!definition || !moved.has(definition) || spanAt(citations, start)) return [];
    const label = referenceType === "shortcut" ? end : document.text.lastIndexOf("[", end - 1);
    return respell(span(label, end), `(${destination(definition)})`);
  });
}

/** A bare `[1]` that is no citation, as in `x[1]`, is text again once its definition has gone. */
function unlinked(document: Document, moved: ReadonlySet<Node | undefined>, cited: readonly Span[]): FixEdit[] {
  const rewritten = mergeSpans(cited);
  return document
    .nodes("linkReference")
    .filter((link) => moved.has(definitionsOf(document).get(link.identifier)) && !spanAt(rewritten, link.start))
    .filter((link) => /^\[\d+\]$/.test(document.slice(link)))
    .map((link) => respell(link, document.slice(link)));
}

/** Each with the line ends before it, so that no gap is left. */
function linesOf({ lines }: Document, nodes: Iterable<Node>): Span[] {
  return mergeSpans(
    [...nodes].map((node) => {
      const above = lines.lastWithText(lines.numberAt(node.start) - 1).number;
      const last = lines.lastWithText(lines.numberAt(node.end - 1)).number;
      const isFollowed = !lines.isBlank(last + 1);
      return isFollowed && above < lines.numberAt(node.start) - 1 && !/^ *\[[^\]]+\]:/.test(lines.get(last + 1).text)
        ? lines.whole(lines.numberAt(node.start), last)
        : span(lines.get(above).end, lines.get(last).end);
    }),
  );
}

function appended({ text }: Document, items: readonly string[], removals: readonly Span[]): FixEdit {
  const end = Math.max(text.trimEnd().length, removals.at(-1)?.end ?? 0);
  return substitute(span(end, text.length), `\n\n${SOURCES_HEADING}\n\n${items.join("\n")}\n`);
}

/** What numbers an entry: a list's marker, a citation's number, or both. */
const ENTRY_MARK = /^[ \t]*(?:(?:[-*+]|\d+[.)]) +)?(?:\\?\[\^?\d{1,3}\\?\](?!\():?|\(\d{1,3}\)|【\d{1,3}】)?/gm;

function relist(
  document: Document,
  { label, body }: SourceList,
  items: readonly string[],
  keepsList: boolean,
): FixEdit[] {
  const lead = span(label?.start ?? body.start, body.start);
  if (keepsList)
    return [substitute(lead, `${SOURCES_HEADING}\n\n`), insertTag(body.end, items.map((item) => `\n${item}`).join(""))];
  const entries = matchesOf(document.slice(body), ENTRY_MARK).flatMap((match) => {
    const mark = spanOfMatch(match, body.start);
    const end = Math.min(body.end, document.lines.at(mark.start).end + 1);
    return [substitute(mark, ""), respell(span(mark.end, end), "")];
  });
  return [
    substitute(lead, `${SOURCES_HEADING}\n\n${items.join("\n")}`),
    ...entries.filter(({ start, end }) => end > start),
  ];
}
