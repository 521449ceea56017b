import { type Document, perDocument } from "../../document/document.ts";
import { contentLines } from "../../document/prose.ts";
import { type Span, span } from "../../document/span.ts";
import type { Node, NodeOf } from "../../document/tree.ts";

export interface Entry {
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
const NUMBERED = /^(?:\\?\[\^?(\d{1,3})\\?\](?!\():?|\((\d{1,3})\)|【(\d{1,3})】) *(?=\S)/;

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
  const start =
    blocks.findLastIndex(
      (block) => !NUMBERED.test(document.text.slice(block.start, block.start + 12)) || block.type !== "paragraph",
    ) + 1;
  return start > 0 && start < blocks.length ? listFrom(document, blocks.slice(start), undefined) : undefined;
});

function listFrom(document: Document, blocks: readonly Node[], label: Span | undefined): SourceList | undefined {
  const entries: Entry[] = [];
  const spans: Span[] = [];
  for (const block of blocks) {
    if (block.end <= (label?.end ?? -1)) continue;
    if (block.type === "list" && entries.length === 0) return { label, ...listedItems(document, block) };
    const lines =
      block.type === "paragraph" ? contentLines(document, block).filter(({ start }) => start > (label?.end ?? -1)) : [];
    const found = entriesOf(lines.map((line) => document.slice(line)));
    if (found.length === 0) {
      const headsDefinitions = block.type === "definition" || block.type === "footnoteDefinition";
      if (entries.length === 0 && !headsDefinitions) return undefined;
      break;
    }
    entries.push(...found);
    spans.push(span(lines[0]?.start ?? block.start, block.end));
  }
  const end = spans.at(-1)?.end ?? label?.end ?? 0;
  return { label, entries, body: span(spans[0]?.start ?? end, end), isOrderedList: false };
}

/** A line with no number continues the entry above it. */
function entriesOf(lines: readonly string[]): Entry[] {
  const entries: Entry[] = [];
  for (const line of lines) {
    const entry = numbered(line.replace(/\\$/, "").trimEnd(), undefined);
    const last = entries.at(-1);
    if (entry.number !== undefined) entries.push(entry);
    else if (last) entries[entries.length - 1] = { ...last, text: `${last.text} ${entry.text}` };
    else return [];
  }
  return entries;
}

function numbered(text: string, otherwise: number | undefined): Entry {
  const [mark = "", ...numbers] = NUMBERED.exec(text) ?? [];
  return { number: mark ? Number(numbers.join("")) : otherwise, text: text.slice(mark.length) };
}

function listedItems(document: Document, list: NodeOf<"list">): Omit<SourceList, "label"> {
  const first = list.firstNumber ?? 1;
  const written = list.children.map((item) => Number.parseInt(document.text.slice(item.start, item.start + 12), 10));
  const countsUp = written.every((number, index) => index === 0 || number > (written[index - 1] as number));
  const entries = list.children.map((item, index) => {
    const text = document.slice(span(item.children[0]?.start ?? item.end, item.end)).trim();
    const shown = list.ordered ? first + index : undefined;
    return numbered(
      text
        .split("\n")
        .map((line) => line.trim())
        .join(" "),
      countsUp && list.ordered ? written[index] : shown,
    );
  });
  const isOrderedList = list.ordered === true && entries.every(({ number }, index) => number === first + index);
  const end = list.start + document.slice(list).trimEnd().length;
  return { entries, body: span(list.start, end), isOrderedList };
}

export const listedNumbersOf = perDocument(
  (document): ReadonlySet<number> => new Set(sourceListOf(document)?.entries.flatMap(({ number }) => number ?? [])),
);
