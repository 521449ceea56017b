import { applyEdits, replace } from "../edit.ts";
import { type Span, spansWithin } from "../span.ts";
import { closest, type Node, type Tree } from "../tree.ts";
import { marginPattern } from "./scan.ts";
import type { DialectSpan } from "./spans.ts";

/** Punctuation, like the delimiters it stands for, so that emphasis beside a span parses as it really would. */
export const FILLER = "\u2E2E";
const FILLER_RUN = /\u2E2E+/g;

// Each matches the runs of a span to be covered, and has as its group those to be kept.
const ALL_BUT_MARGINS = /(\n[ \t>]*)|[^\n]+/g;
/** GitHub splits a row into cells before it looks for math, so the pipes in a formula stay. */
const ALL_BUT_MARGINS_AND_PIPES = /(\n[ \t>]*|\\?\|)|[^\n|\\]+|\\/g;

type MaskedSpan = Span & Partial<DialectSpan>;

/** Covers `spans` with filler of the same length, keeping line ends and the margins that place each line. */
export function mask(text: string, spans: readonly MaskedSpan[]): string {
  return applyEdits(
    text,
    spans.map((span) => replace(span, fillerFor(text, span))),
  );
}

function fillerFor(text: string, { kind, start, end }: MaskedSpan): string {
  const source = text.slice(start, end);
  if (kind === "admonition" || kind === "directive")
    return maskBody(source, text.slice(text.lastIndexOf("\n", start) + 1, start));
  if (!/[\n|]/.test(source)) return FILLER.repeat(source.length);
  if (kind === "comment") return source.replace(/[^\n]/g, FILLER);
  const runs = kind === "math" || kind === "tex-math" ? ALL_BUT_MARGINS_AND_PIPES : ALL_BUT_MARGINS;
  return source.replace(runs, (run, kept: string | undefined) => kept ?? FILLER.repeat(run.length));
}

/** Fills a body's own indentation too, or the parser would read indented code. */
function maskBody(source: string, margin: string): string {
  const indentation = new RegExp(`^${marginPattern(margin)}`);
  return source
    .split("\n")
    .map((line, index) => {
      const indent = index === 0 ? 0 : (indentation.exec(line)?.[0].length ?? 0);
      const kept = indent === line.length ? indent : Math.min(margin.length, indent);
      return line.slice(0, kept) + FILLER.repeat(line.length - kept);
    })
    .join("\n");
}

/** Puts the real text back into the values of the nodes that `spans` reach. */
export function unmask(tree: Tree, text: string, masked: string, spans: readonly Span[]): void {
  if (spans.length === 0) return;
  /** A value has lost its escapes and margins, so its filler is matched in order with that of `masked`, from `from` on. */
  const restore = (value: string, from: number): string => {
    let at = from - 1;
    return value.replace(FILLER_RUN, (run) => {
      let restored = "";
      while (restored.length < run.length) {
        const start = masked.indexOf(FILLER, at + 1);
        if (start === -1) return restored + run.slice(restored.length);
        for (at = start; masked[at + 1] === FILLER && restored.length + at + 1 - start < run.length; ) at++;
        restored += text.slice(start, at + 1);
      }
      return restored;
    });
  };
  /** Where the first filler of `tail` stands. It is counted from the node's end, since a label may have filler too. */
  const startOf = (tail: string, { end }: Node): number => {
    let at = end;
    for (let left = tail.split(FILLER).length - 1; left > 0; left--) at = masked.lastIndexOf(FILLER, at - 1);
    return at;
  };

  const reached = new Set<Node>();
  for (const span of spans) for (const node of spansWithin(tree.leaves, span)) reached.add(node);
  for (const node of reached) {
    if (node.type === "code")
      node.value = restore(node.value, node.lang ? masked.indexOf("\n", node.start) : node.start);
    else if (node.type === "text" && node.value === masked.slice(node.start, node.end))
      node.value = text.slice(node.start, node.end);
    else if ("value" in node) node.value = restore(node.value, node.start);
    else if ("alt" in node && node.alt) node.alt = restore(node.alt, node.start);
  }
  for (const type of ["link", "image", "definition"] as const) {
    for (const node of tree.byType.get(type) ?? []) {
      if (!("url" in node)) continue;
      const { url, title } = node;
      if (url.includes(FILLER)) node.url = restore(url, startOf(url + (title ?? ""), node));
      if (title?.includes(FILLER)) node.title = restore(title, startOf(title, node));
    }
  }
}

/** GitHub takes any pipe after a backslash as escaped. The parser does not where the backslashes pair up. */
export function pipesAfterPairs(text: string): Span[] {
  if (!text.includes("\\\\|")) return [];
  return [...text.matchAll(/(?<!\\)(?:\\\\)+\|/g)].map(({ 0: { length }, index }) => ({
    start: index + length - 1,
    end: index + length,
  }));
}

const FILLER_WITH_ESCAPE = new RegExp(`\\\\?${FILLER}`, "g");

/** In a cell, one backslash belongs to the pipe and is not shown. The tree must still have the `pipes` as filler. */
export function dropCellEscapes(tree: Tree, masked: string, pipes: readonly Span[]): void {
  const offsets = new Set(pipes.map(({ start }) => start));
  for (const node of new Set(pipes.flatMap((pipe) => spansWithin(tree.leaves, pipe)))) {
    if ((node.type !== "text" && node.type !== "inlineCode") || !closest(node, "tableCell")) continue;
    let at = node.start - 1;
    node.value = node.value.replace(FILLER_WITH_ESCAPE, (found) => {
      at = masked.indexOf(FILLER, at + 1);
      return offsets.has(at) ? FILLER : found;
    });
  }
}
