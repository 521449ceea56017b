import { columnAfter } from "../../src/document/lines.ts";
import {
  contains,
  firstIndexWhere,
  mergeSpans,
  overlaps,
  type Span,
  spanAt,
  spansWithin,
} from "../../src/document/span.ts";
import { BULLET } from "../../src/document/syntax.ts";
import type { Outline, Part } from "./outline.ts";

const HOLDS_TEXT = ["paragraph", "heading", "code", "tableCell"];
/** Their markers must touch the text: `** a**` is not bold. */
const HUGS_TEXT = ["emphasis", "strong", "delete"];

/** The selected Markdown as it was written, with the markers around it and the definitions that it needs. */
export function markdownExcerpt(outline: Outline, selected: Span): string {
  const builder = new ExcerptBuilder(outline.markdown, withBothTags(outline, selected));
  const excerpt = builder.excerpt(outline.root);
  const kept = mergeSpans(builder.kept);
  const needed = new Map<number, Span>();
  const noteNeeds = ({ start, end }: Span): void => {
    const indexAt = (offset: number): number => firstIndexWhere(outline.references, (each) => each.start >= offset);
    for (const { definition } of outline.references.slice(indexAt(start), indexAt(end)))
      if (!spanAt(kept, definition.start)) needed.set(definition.start, definition);
  };
  for (const span of kept) noteNeeds(span);
  for (const definition of needed.values()) noteNeeds(definition);
  const definitions = [...needed.values()].map((span) => builder.dedent(builder.take(span.start, span.end), span));
  return [excerpt, ...definitions].join("\n\n");
}

/** A raw HTML element is taken whole, unless the selection is only a part of its content. */
function withBothTags({ tagPairs }: Outline, selected: Span): Span {
  return tagPairs.reduce((span, [opener, closer]) => {
    const content = { start: opener.end, end: closer.start };
    const isPartOfContent = contains(content, span) && !contains(span, content);
    if (isPartOfContent || !overlaps({ start: opener.start, end: closer.end }, span)) return span;
    return { start: Math.min(span.start, opener.start), end: Math.max(span.end, closer.end) };
  }, selected);
}

/** Leaves out what is not selected, and writes nothing anew. */
class ExcerptBuilder {
  readonly kept: Span[] = [];

  constructor(
    private readonly markdown: string,
    private readonly selected: Span,
  ) {}

  /** From the innermost block that holds the whole selection. */
  excerpt(part: Part): string {
    const touched = this.touched(part);
    const [first = part] = touched;
    const isWhole = part.type !== "root" && part.type !== "tableRow" && this.isCovered(part);
    const spansCells = part.type === "table" && this.touched(first).length > 1;
    if (touched.length === 1 && !isWhole && !spansCells && !HOLDS_TEXT.includes(part.type)) return this.excerpt(first);
    const lacksMarker =
      part.type === "root" ||
      part.type === "tableCell" ||
      (part.type === "heading" && !isWhole) ||
      (part.type === "listItem" && touched.length > 0 && first !== part.children[0]);
    const cut = lacksMarker
      ? this.dedent(this.joined(touched), part.type === "root" ? part : first)
      : this.dedent(this.cut(part), part);
    return cut.trimEnd();
  }

  take(start: number, end: number): string {
    if (start < end) this.kept.push({ start, end });
    return this.markdown.slice(start, end);
  }

  /** Takes the margins of the lists and quotes around `place` off the further lines of `text`. */
  dedent(text: string, place: Span): string {
    const width = columnAfter(this.markdown.slice(this.lineStart(place.start), place.start));
    return text.replace(/(?<=\n)[ \t>]+/g, (margin) => {
      let length = 0;
      while (length < margin.length && columnAfter(margin.slice(0, length)) < width) length++;
      return margin.slice(length);
    });
  }

  private cut(part: Part): string {
    const { start, end, type, children } = part;
    if (type === "text") return this.take(Math.max(start, this.selected.start), Math.min(end, this.selected.end));
    const touched = this.touched(part);
    const [first, last] = [touched[0], touched.at(-1)];
    if (!first || !last || this.isCovered(part)) return this.take(start, end);
    if (type === "table") {
      const body = children[1];
      if (!body || last === children[0]) return this.take(start, body ? this.lineStart(body.start) - 1 : end);
      return this.take(start, body.start) + this.take(Math.max(first.start, body.start), last.end);
    }
    const content = this.joined(touched);
    const opener = this.openerOf(part, first);
    const closer = this.take(children.at(-1)?.end ?? end, end);
    if (type === "paragraph") return opener + withoutBlockMarker(content.trim()) + closer;
    if (type === "code") return opener + content.replace(/\n[ \t>]*$/, "") + closer;
    if (!HUGS_TEXT.includes(type)) return opener + content + closer;
    const words = content.trim();
    return content.replace(words, () => words && opener + words + closer);
  }

  private openerOf(part: Part, firstKept: Part): string {
    const [first = firstKept] = part.children;
    if (part.type !== "listItem" || firstKept === first) return this.take(part.start, first.start);
    // The item's later blocks keep their columns under a bare marker.
    const marker = /\S*/.exec(this.markdown.slice(part.start, first.start).trimStart())?.[0];
    return `${marker}\n${this.take(this.lineStart(firstKept.start), firstKept.start)}`;
  }

  private joined(parts: readonly Part[]): string {
    return parts
      .map((part, index) => this.take(parts[index - 1]?.end ?? part.start, part.start) + this.cut(part))
      .join("");
  }

  private touched({ children }: Part): Part[] {
    return spansWithin(children, this.selected);
  }

  private isCovered(part: Part): boolean {
    const [first, last] = [outermostLeaf(part, 0), outermostLeaf(part, -1)];
    const { start, end } = this.selected;
    return (
      (first.type === "text" ? start <= first.start : start < first.end) &&
      (last.type === "text" ? end >= last.end : end > last.start)
    );
  }

  private lineStart(offset: number): number {
    return offset === 0 ? 0 : this.markdown.lastIndexOf("\n", offset - 1) + 1;
  }
}

function outermostLeaf(part: Part, side: 0 | -1): Part {
  const child = part.children.at(side);
  return child ? outermostLeaf(child, side) : part;
}

const BLOCK_MARKER = new RegExp(String.raw`^(?:\d{1,9}(?=[.)] )|(?=(?:${BULLET}|#{1,6}) |>))`);

/** Cut from the middle of a line, "1. " or "# " would open a block. */
function withoutBlockMarker(text: string): string {
  return text.replace(BLOCK_MARKER, "$&\\");
}
