import type { Document } from "../document/document.ts";
import { type Edit, insert, replace } from "../document/edit.ts";
import { type Span, spanOfMatch } from "../document/span.ts";
import { atxHeading, EXPLICIT_ID, type Heading, wordingOf } from "./heading-text.ts";

const UNSEEN =
  /(?<!\\)(?:<!--[\s\S]*?-->|\{\/\*[\s\S]*?\*\/\}|\{:? *#[^\s{}*][^{}]*\}|<(a|span)\s(?:[^<>]*\s)?(?:id|name)=[^<>]*>)/gi;

/** Replaces the words of a heading. Its anchors, comments and `{#id}` stay, unless `title` brings them. */
export function reword(document: Document, heading: Heading, title: string): Edit {
  if (heading.children.length === 0) return replace(heading, atxHeading(heading.depth, title));
  const wording = wordingOf(document, heading);
  const kept = unseenParts(document, wording, title);
  const gaps = [...kept, { start: wording.end }].map(({ start: end }, index) => ({
    start: kept[index - 1]?.end ?? wording.start,
    end,
  }));
  const words = gaps.filter((gap) => document.slice(gap).trim() !== "");
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last) return insert(wording.start, `${title} `);
  const start = first.end - document.slice(first).trimStart().length;
  const end = last.start + document.slice(last).trimEnd().length;
  const amidWords = kept.filter((part) => part.start > start && part.start < end).map((part) => document.slice(part));
  return replace({ start, end }, amidWords.join("") + title);
}

function unseenParts(document: Document, wording: Span, title: string): Span[] {
  const text = document.slice(wording);
  const parts = [...text.matchAll(UNSEEN)].flatMap((match) => {
    const [written, element] = match;
    const part = spanOfMatch(match, wording.start);
    const isInTitle = title.includes(written) || (EXPLICIT_ID.test(written) && EXPLICIT_ID.test(title));
    if (isInTitle || document.isCode(part.start)) return [];
    const closer = `</${element}>`;
    const offset = element && !written.endsWith("/>") ? text.indexOf(closer, match.index) : -1;
    return offset === -1
      ? [part]
      : [part, { start: wording.start + offset, end: wording.start + offset + closer.length }];
  });
  return parts.sort((a, b) => a.start - b.start);
}
