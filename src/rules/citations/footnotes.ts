import type { Document } from "../../document/document.ts";
import { type NodeOf, plainText } from "../../document/tree.ts";
import type { LinkedCitation, Source } from "./source.ts";

const BIBLIOGRAPHIC = /https?:\/\/|\bdoi:|\bISBN\b|[(,] ?(?:1[5-9]|20)\d\d[a-z]?[).,]/;
/** Names and titles have capitals, and few words between. */
const MOST_PLAIN_WORDS = 12;

/** A footnote that explains rather than cites stays a footnote. */
export function footnoteCitations(document: Document): LinkedCitation[] {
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

export function footnoteSource(
  document: Document,
  { children, identifier, parent }: NodeOf<"footnoteDefinition">,
): Source | undefined {
  const [paragraph, more] = children;
  if (paragraph?.type !== "paragraph" || more || parent?.type !== "root") return undefined;
  const text = document
    .slice(paragraph)
    .split("\n")
    .map((line) => line.trim())
    .join(" ");
  const words = plainText(paragraph).split(/\s+/);
  const explains = words.filter((word) => /^\p{Ll}+[,.]?$/u.test(word)).length > MOST_PLAIN_WORDS;
  if (explains || !BIBLIOGRAPHIC.test(text) || text.includes("[^")) return undefined;
  return { key: text, text, number: /^\d{1,3}$/.test(identifier) ? Number(identifier) : undefined };
}
