import { dropCellEscapes, mask, pipesAfterPairs, unmask } from "./dialect/mask.ts";
import { scanDialects } from "./dialect/scan.ts";
import type { DialectKind, DialectSpan } from "./dialect/spans.ts";
import { type FrontMatter, findFrontMatter } from "./front-matter.ts";
import { enforceLimits, enforceMetadataNesting, type Limits } from "./limits.ts";
import { Lines } from "./lines.ts";
import { type MdxError, parseMdxRecovering } from "./mdx-recovery.ts";
import { type Grammar, parseGfm } from "./parser.ts";
import { matchesOf, type Span, spanAt, spansWithin } from "./span.ts";
import { indexTree, NO_CHILDREN, type Node, type NodeOf, type NodeType, type Tree } from "./tree.ts";

/** How a text is to be read. */
export interface Reading {
  readonly grammar: Grammar;
  /** The dialect syntax to hide from the parser. */
  readonly dialects: ReadonlySet<DialectKind>;
  readonly limits: Limits;
}

let slotCount = 0;

/** A text, parsed once. Its line ends are all `\n`; see SourceText. */
export class Document {
  /** The grammar of the tree: GFM also for MDX whose errors could not be stepped over. */
  readonly grammar: Grammar;
  /** The text as the parser saw it: front matter blanked, dialect spans covered with filler. */
  readonly masked: string;
  readonly frontMatter: FrontMatter | undefined;
  /** Where the text below the front matter starts. */
  readonly contentStart: number;
  readonly dialectSpans: readonly DialectSpan[];
  readonly mdxErrors: readonly MdxError[];
  private readonly tree: Tree;
  /** What each `perDocument` function has worked out, at that function's slot. */
  readonly derived = new Array<unknown>(slotCount);
  private lineIndex: Lines | undefined;

  constructor(
    readonly text: string,
    readonly reading: Reading,
    /** The document of which this one is an indented body. */
    readonly parent?: Document,
  ) {
    enforceLimits(text, reading.limits);
    this.frontMatter = parent ? undefined : findFrontMatter(text);
    if (this.frontMatter) enforceMetadataNesting(this.slice(this.frontMatter.body), reading.limits);
    const contentStart = this.frontMatter?.end ?? 0;
    this.contentStart = contentStart;
    const spans = scanDialects(text, contentStart, reading.dialects, reading.grammar);
    const covered = spans.length > 0 ? mask(text, spans) : text;
    const masked = contentStart > 0 ? blank(text.slice(0, contentStart)) + covered.slice(contentStart) : covered;

    const mdx = reading.grammar === "mdx" ? parseMdxRecovering(masked, reading.limits) : undefined;
    this.mdxErrors = mdx?.errors ?? [];
    this.grammar = mdx?.root ? "mdx" : "gfm";
    const pipes = mdx?.root ? [] : pipesAfterPairs(masked);
    this.masked = pipes.length > 0 ? mask(masked, pipes) : (mdx?.masked ?? masked);
    this.tree = mdx?.root ? indexTree(mdx.root, reading.limits) : parseGfm(this.masked, reading.limits);
    if (pipes.length > 0) dropCellEscapes(this.tree, this.masked, pipes);
    unmask(this.tree, text, this.masked, (spans as readonly Span[]).concat(this.mdxErrors, pipes));
    this.dialectSpans = spans.filter((span) => !this.isCode(span.start));
  }

  get root(): NodeOf<"root"> {
    return this.tree.root;
  }

  get lines(): Lines {
    this.lineIndex ??= new Lines(this.text);
    return this.lineIndex;
  }

  /** Every node of a type, in order. */
  nodes<T extends NodeType>(type: T): readonly NodeOf<T>[] {
    return (this.tree.byType.get(type) ?? NO_CHILDREN) as readonly NodeOf<T>[];
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** The childless node at `offset`. Markup such as a list marker or a link's address belongs to none. */
  leafAt(offset: number): Node | undefined {
    // This repeats `spanAt`, which V8 runs much slower because its callers pass objects of many shapes.
    const { leaves } = this.tree;
    let low = 0;
    for (let high = leaves.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if ((leaves[middle] as Node).end > offset) high = middle;
      else low = middle + 1;
    }
    const leaf = leaves[low];
    return leaf && leaf.start <= offset ? leaf : undefined;
  }

  leavesWithin(range: Span): Node[] {
    return spansWithin(this.tree.leaves, range);
  }

  isCode(offset: number): boolean {
    const type = this.leafAt(offset)?.type;
    return type === "code" || type === "inlineCode";
  }

  /** Whether `offset` is in running text, outside any dialect span. */
  isProse(offset: number): boolean {
    return this.leafAt(offset)?.type === "text" && !spanAt(this.dialectSpans, offset);
  }

  hasDialect(range: Span): boolean {
    return spansWithin(this.dialectSpans, range).length > 0;
  }

  /** The matches of a global pattern that begin in running text. */
  matchProse(pattern: RegExp): RegExpExecArray[] {
    return matchesOf(this.masked, pattern).filter(({ index }) => this.isProse(index));
  }
}

function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => " ".repeat(line.length));
}

/** Makes knowledge that several rules need lazy, and computed once per document. */
export function perDocument<T>(compute: (document: Document) => T): (document: Document) => T {
  const slot = slotCount++;
  return (document) => {
    const { derived } = document;
    if (derived[slot] === undefined && !(slot in derived)) derived[slot] = compute(document);
    return derived[slot] as T;
  };
}

/** Syntax that MDX shows as plain text, and that a rule may still want to report. */
const FOREIGN_KINDS: ReadonlySet<DialectKind> = new Set(["directive", "admonition", "wiki-link", "math", "tex-math"]);

/** A document's dialect spans, with those that an MDX reading leaves in view because its renderer lacks them. */
export const foreignSpansOf = perDocument((document): readonly DialectSpan[] => {
  if (document.reading.grammar !== "mdx") return document.dialectSpans;
  const kinds = new Set([...FOREIGN_KINDS, ...document.reading.dialects]);
  return scanDialects(document.text, document.contentStart, kinds, "mdx").filter(
    ({ start }) => document.leafAt(start)?.type === "text",
  );
});
