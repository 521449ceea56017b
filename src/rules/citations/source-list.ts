// Reads the list of sources that ends a chatbot's answer.

import { type Document, perDocument } from "../../document/document.ts";
import { contentLines } from "../../document/prose.ts";
import { type Span, span } from "../../document/span.ts";
import type { Node, NodeOf } from "../../document/tree.ts";

interface Entry {
  /** What the text's markers call it. */
  readonly number: number | undefined;
  /** As Markdown, on one line. */
  readonly text: string;
}

/** The sources that an answer lists, in whatever form. */
export interface SourceList {
  /** "Sources", "**References:**" and the like. */
  readonly label: Span | undefined;
  readonly entries: readonly Entry[];
  /** Where the entries stand; empty if there are none. */
  readonly body: Span;
  /** The entries are the items of one ordered list, as numbered. */
  readonly isOrderedList: boolean;
}

const LABEL =
  /^(?:#+ +)?[*_]*(?:sources?|citations?|references?|works cited|bibliography|learn more|quellen|fuentes|références|参考(?:文献|资料)|来源|引用|出典|출처|참고 ?(?:문헌|자료))[*_]*(?![*_]) ?[:：]?[*_]*\s*$/i;

/** `[1]`, `[^1]:`, `(1)` or `【1】` before an entry's text. The groups are its digits. */
const ENTRY_NUMBER = /^(?:\\?\[\^?(\d{1,3})\\?\](?!\():?|\((\d{1,3})\)|【(\d{1,3})】) *(?=\S)/;

/** The last one in the document. */
export const sourceListOf = perDocument((document): SourceList | undefined => {
  const blocks = document.root.children;
  for (let index = blocks.length - 1; index >= 0; index--) {
    const block = blocks[index] as Node;
    if (block.type !== "heading" && block.type !== "paragraph") continue;
    const line = document.lines.at(block.start);
    if (line.text.length > 40 || !LABEL.test(line.text.trim())) continue;
    const list = listFrom(document, blocks.slice(index), block.type === "heading" ? block : line);
    if (list) return list;
  }
  // With no label, only lines such as "[1] https://…" at the very end.
  const isEntry = ({ type, start }: Node): boolean =>
    type === "paragraph" && ENTRY_NUMBER.test(document.text.slice(start, start + 12));
  const start = blocks.findLastIndex((block) => !isEntry(block)) + 1;
  return start > 0 && start < blocks.length ? listFrom(document, blocks.slice(start), undefined) : undefined;
});

export const listedNumbersOf = perDocument(
  (document): ReadonlySet<number> => new Set(sourceListOf(document)?.entries.flatMap(({ number }) => number ?? [])),
);

export function isInSourceList(document: Document, { start }: Span): boolean {
  const body = sourceListOf(document)?.body;
  return body !== undefined && body.start <= start && start < body.end;
}

/** The list that opens `blocks`: a Markdown list, or paragraphs of numbered lines. */
function listFrom(document: Document, blocks: readonly Node[], label: Span | undefined): SourceList | undefined {
  const labelEnd = label?.end ?? -1;
  const entries: Entry[] = [];
  let body: Span | undefined;
  for (const block of blocks) {
    if (block.end <= labelEnd) continue;
    if (block.type === "list" && !body) return { label, ...listedItems(document, block) };
    const lines =
      block.type === "paragraph" ? contentLines(document, block).filter(({ start }) => start > labelEnd) : [];
    const found = entriesOf(lines.map((line) => document.slice(line)));
    if (found.length === 0) {
      // A label over nothing but definitions heads an empty list, which those will fill.
      if (body || block.type === "definition" || block.type === "footnoteDefinition") break;
      return undefined;
    }
    entries.push(...found);
    body = span((body ?? lines[0] ?? block).start, block.end);
  }
  const end = label?.end ?? 0;
  return { label, entries, body: body ?? span(end, end), isOrderedList: false };
}

function listedItems(document: Document, list: NodeOf<"list">): Omit<SourceList, "label"> {
  const first = list.firstNumber ?? 1;
  const written = list.children.map((item) => Number.parseInt(document.text.slice(item.start, item.start + 12), 10));
  // The text cites "1. 2. 5." as written, and "1. 1. 1." as the page shows it.
  const countsUp = written.every((number, index) => index === 0 || number > (written[index - 1] as number));
  const numbers = countsUp ? written : written.map((_, index) => first + index);
  const entries = list.children.map((item, index) => {
    const text = document.slice(span(item.children[0]?.start ?? item.end, item.end)).trim();
    return readEntry(joinLines(text), list.ordered ? numbers[index] : undefined);
  });
  const isOrderedList = list.ordered === true && entries.every(({ number }, index) => number === first + index);
  const end = list.start + document.slice(list).trimEnd().length;
  return { entries, body: span(list.start, end), isOrderedList };
}

/** A line with no number continues the entry above it. */
function entriesOf(lines: readonly string[]): Entry[] {
  const entries: Entry[] = [];
  for (const line of lines) {
    const entry = readEntry(line.replace(/\\$/, "").trimEnd());
    const last = entries.at(-1);
    if (entry.number !== undefined) entries.push(entry);
    else if (last) entries[entries.length - 1] = { ...last, text: `${last.text} ${entry.text}` };
    else return [];
  }
  return entries;
}

function readEntry(text: string, itemNumber?: number): Entry {
  const [mark = "", ...digits] = ENTRY_NUMBER.exec(text) ?? [];
  return { number: mark ? Number(digits.join("")) : itemNumber, text: text.slice(mark.length) };
}

export function joinLines(text: string): string {
  const lines = text.split("\n");
  return lines.map((line) => line.trim()).join(" ");
}
