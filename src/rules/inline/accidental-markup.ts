import type { Document } from "../../document/document.ts";
import { type Edit, insert, replace } from "../../document/edit.ts";
import type { HtmlTag } from "../../document/html.ts";
import {
  blocksHolding,
  type ContentLine,
  contentLines,
  inlineBlockAt,
  isEscaped,
  paragraphsMatching,
  proseOf,
} from "../../document/prose.ts";
import { matchesOf, type Span, span, spanOfMatch } from "../../document/span.ts";
import { markerWidth, type Node } from "../../document/tree.ts";
import { isStatement } from "../../document/unmarked/prose-or-code.ts";
import { isUnmarked } from "../../document/unmarked/unmarked.ts";
import type { FixPart } from "../../engine/fix.ts";
import { type Fix, guess, repair, reparsed, substitute, toText } from "../../engine/fix.ts";
import { defineRule, type Report, type RuleContext } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";
import { isMeantAsHeading } from "../blocks/heading-marker.ts";
import { type Constructs, reportHaving, type Use } from "../portability/construct.ts";
import { between, isAccidental, starsAround, textAround } from "./emphasis-markers.ts";
import { vanishingTags } from "./vanishing-tags.ts";

export const accidentalMarkup = defineRule({
  id: "accidental-markup",
  severity: "warning",
  cause: "unescaped-character",
  fixes: ["guess", "repair"],
  concerns: "appearance",
  summary: "Plain text that Markdown takes for markup",
  why: "The asterisks of a product, the underscores of a Python name, the tildes of two ranges and anything in angle brackets vanish from the page. XML tags that come in pairs are left alone. It is an error where a target does worse: MkDocs makes a heading of `#123`, Jekyll a table of a line with a pipe, pandoc drops most of a Windows path, and VitePress fails on an unclosed tag.",
  advice: "Put names, placeholders and formulas with `*`, `_` or `<` in code spans.",
  examples: [
    { bad: "The volume is 2*3*4.\n", good: "The volume is 2\\*3\\*4.\n" },
    { bad: "Edit __init__.py first.\n", good: "Edit `__init__.py` first.\n" },
    { bad: "It returns a Vec<T> of rows.\n", good: "It returns a `Vec<T>` of rows.\n" },
  ],
  check(context) {
    reportHaving(context, MARKUP_IN_SOME_TARGETS);
    reportSparingCode(context, [...lostMarkers(context), ...lostTildes(context), ...lostTags(context)]);
  },
});

/** In code that lacks its fence, one finding for the block says so, and no fix adds markup. */
function reportSparingCode({ document, report }: RuleContext, findings: readonly Report[]): void {
  const reportedBlocks = new Set<Node | undefined>();
  for (const finding of findings) {
    const { at, message } = finding;
    const isCode = isStatement(document.lines.at(at.start).text) || isUnmarked(document, at.start);
    if (!isCode) {
      report(finding);
      continue;
    }
    const block = inlineBlockAt(document, at.start + 2);
    if (!reportedBlocks.has(block)) report({ at, message: `${message}. If this is code, put it in a fence` });
    reportedBlocks.add(block);
  }
}

/** `2*3*4`, `__init__.py` */
function lostMarkers({ document, target }: RuleContext): Report[] {
  const pairs = [...document.nodes("emphasis"), ...document.nodes("strong")];
  return pairs
    .filter((node) => isAccidental(document, node))
    .map((node) => {
      const word = wordAround(document, node);
      const isName = document.text[node.start] === "_";
      const codeFix = isName ? asCode(document, word) : globsAsCode(document, node);
      return {
        at: node,
        message: `${target.label} drops the ${isName ? "underscores" : "asterisks"} of ${quoted(document.slice(word))} and shows ${node.type === "strong" ? "bold" : "italics"}`,
        fix: codeFix ?? escapeMarkers(document, node),
      };
    });
}

/** `18~20 degrees for 3~4 days` */
function lostTildes({ document, target, targets }: RuleContext): Report[] {
  return document
    .nodes("delete")
    .filter((node) => targets.having("single-tilde") && isTwoRanges(document, node))
    .map((node) => ({
      at: node,
      message: `${target.label} drops both tildes and strikes out the text between them`,
      fix: escapeMarkers(document, node),
    }));
}

/** What a tilde leads in `~5`, `~$20` and `~/bin`. */
const NUMBER_OR_PATH = /^[$€£¥₩]?\d|^\//;

function isTwoRanges(document: Document, node: Node): boolean {
  const [before, after] = textAround(document, node);
  const content = between(document.masked, node);
  const isDoubled = content.startsWith("~");
  const isSubscript = /^\w{1,2}$/.test(content) && !/\d$/.test(before); // H~2~O
  if (isDoubled || isSubscript) return false;
  const bothLeadValues = NUMBER_OR_PATH.test(content) && NUMBER_OR_PATH.test(after);
  const bothJoinWords = /[\p{L}\d]$/u.test(before) && /^[\p{L}\d]/u.test(after); // Mon~Fri, Sat~Sun
  return bothLeadValues || bothJoinWords;
}

/** `Vec<T>`, `cd <folder>` */
function lostTags(context: RuleContext): Report[] {
  const { document, target, targets } = context;
  return vanishingTags(document).map((tag) => {
    const failing = targets.having("vue-template");
    const outcome = failing ? "fails to build, since it is never closed" : "does not show it";
    return {
      at: tag,
      severity: failing ? "error" : "warning",
      message: `${(failing ?? target).label} takes ${quoted(document.slice(tag))} for an HTML tag and ${outcome}`,
      fix: asCode(document, wordAround(document, tag)) ?? escapeTag(context, tag),
    };
  });
}

/** The start of a name, path or type. It takes in the comma of `Map<K, Vec<T>>`. */
const WORD_BEFORE = /(?:[\w./:@=<>-]|(?<=<\w{1,40}), )*$/;
/** The rest of one, with the brackets of a call, and without a full stop. */
const WORD_AFTER = /^(?:[\w/<>-]|[.:@](?=[\w<])|\(\))*/;

/** Takes in the rest of a name or path, such as `src/__init__.py` or `Map<K>`. */
function wordAround({ masked }: Document, { start, end }: Span): Span {
  const before = WORD_BEFORE.exec(masked.slice(Math.max(0, start - 100), start))?.[0] ?? "";
  const after = WORD_AFTER.exec(masked.slice(end, end + 100))?.[0] ?? "";
  return span(start - before.replace(/^[:=>]+/, "").length, end + after.length);
}

/** A code span keeps the source as it was written, and reads right in every renderer. */
function asCode(document: Document, word: Span): Fix | undefined {
  return fitsCodeSpan(document, word) ? guess("Set it as code", inBackticks(word)) : undefined;
}

function fitsCodeSpan(document: Document, word: Span): boolean {
  const [before, after] = textAround(document, word);
  const source = document.slice(word);
  const isCutShort = source.split("<").length !== source.split(">").length || after.startsWith(">"); // Map<K
  const holdsRealTag = /<\/|<br/.test(source); // <T><br>
  const holdsItalicMarker = /^_(?!_)|[^_]_$/.test(source); // _Vec<T>_
  const wouldNotParse = /[`\n|]/.test(source) || /[`\\]$/.test(before) || after.startsWith("`");
  if (isCutShort || holdsRealTag || holdsItalicMarker || wouldNotParse) return false;
  return document
    .leavesWithin(word)
    .every(({ type, parent }) => (type === "text" || type === "html") && parent?.type !== "link");
}

function inBackticks(word: Span): FixPart[] {
  return [insert(word.start, "`"), insert(word.end, "`"), reparsed(word)];
}

/** A code span for each of `*.md,*.txt`. Nothing if any word with a star is no glob. */
function globsAsCode(document: Document, node: Span): Fix | undefined {
  const { masked } = document;
  const [before] = textAround(document, node);
  const start = node.start - (/[\w./*-]*$/.exec(before)?.[0].length ?? 0);
  const end = node.end + (/^[\w./*-]*/.exec(masked.slice(node.end, node.end + 100))?.[0].length ?? 0);
  const source = masked.slice(start, end);
  const starred = matchesOf(source, /(?<![\w./*-])[\w./*-]*[\w/*]/g).filter(([word]) => word.includes("*"));
  const areGlobs = starred.every(([word]) => /\*\.[a-z]|\*\/|\/\*/.test(word));
  if (!areGlobs || source.includes("`")) return undefined;
  const changes = starred.flatMap((word) => inBackticks(spanOfMatch(word, start)));
  return guess("Set the globs as code", changes);
}

function escapeMarkers(document: Document, node: Node): Fix {
  const marker = document.text[node.start];
  const width = markerWidth(node);
  const escapes = (from: number): Edit[] => Array.from({ length: width }, (_, index) => insert(from + index, "\\"));
  return guess(`Escape each "${marker}"`, [
    ...escapes(node.start),
    ...escapes(node.end - width),
    toText(node),
    // In `1~2 **or 3~4**`, the bold can form only once the tildes are no pair.
    ...(marker === "~" ? starsAround(document, node) : []),
  ]);
}

function escapeTag({ targets }: RuleContext, { start, node }: HtmlTag): Fix {
  const edit = targets.allSupport("punctuation-escapes")
    ? insert(start, "\\")
    : substitute(span(start, start + 1), "&lt;");
  return guess('Escape the "<"', [edit, reparsed(node)]);
}

/** Plain text that is markup only where a target has the feature. */
const MARKUP_IN_SOME_TARGETS: Constructs = {
  "tight-heading": tightHeadings,
  "bare-metadata": bareMetadata,
  "pipe-line-table": pipeLines,
  "price-math": prices,
  citation: mentions,
  "raw-tex": windowsPaths,
};

/** `#123 is fixed` */
function tightHeadings({ document }: RuleContext): Use[] {
  return paragraphsMatching(document, /#/g).flatMap((paragraph) =>
    contentLines(document, paragraph).flatMap((line) => {
      const word = /^#+[^\s#]+/.exec(line.text)?.[0];
      if (!word || !document.isProse(line.start)) return [];
      const isAtMargin =
        line.start === paragraph.start || /^(?:> ?)*$/.test(document.text.slice(line.line.start, line.start));
      if (!isAtMargin || isMeantAsHeading(document, paragraph, line)) return [];
      return {
        at: span(line.start, line.start + word.length),
        severity: "error",
        outcome: `makes a heading of a line that opens with ${quoted(word)}`,
        fix: repair('Escape the "#"', insert(line.start, "\\")),
      };
    }),
  );
}

/** These are written as metadata on purpose. */
const METADATA_KEYS = /^(?:title|template|summary|description|authors?|date|hide|tags)$/i;

/** `Note: read this first`, as the first line of a file. */
function bareMetadata({ document }: RuleContext): Use[] {
  const [line, key = ""] = /^ {0,3}([\w-]+):.*/.exec(document.text) ?? [];
  if (!line || document.parent || METADATA_KEYS.test(key)) return [];
  const outcome = `takes an opening line like ${quoted(`${key}: …`)} for metadata, and does not show it`;
  const fix = repair("Put a blank line above it", insert(0, "\n"));
  return [{ at: span(0, line.length), severity: "error", outcome, fix }];
}

/** `Home | About` */
function pipeLines({ document }: RuleContext): Use[] {
  return paragraphsMatching(document, /\|/g).flatMap((paragraph) => {
    const lines = contentLines(document, paragraph);
    const pipes = lines.map((line) => barePipesIn(document, line));
    const first = pipes[0]?.[0];
    if (first === undefined || pipes.some(({ length }) => length === 0)) return [];
    // A leading pipe or a delimiter row shows a real table, which the table rules mend.
    if (lines.some(({ text }) => /^\||^[-:| ]+$/.test(text))) return [];
    const at = span(first, first + 1);
    const escapes = pipes.flat().map((pipe) => insert(pipe, "\\"));
    return {
      at,
      severity: "error",
      outcome: "makes a table of text in which every line has a pipe",
      fix: document.hasDialect(at) ? undefined : repair("Escape the pipes", escapes),
    };
  });
}

function barePipesIn(document: Document, line: ContentLine): number[] {
  const pipes = matchesOf(document.slice(line), /\|/g).map(({ index }) => line.start + index);
  return pipes.filter((offset) => {
    const type = document.leafAt(offset)?.type;
    const isInTemplate = document.masked[offset] !== "|";
    return type !== "inlineCode" && type !== "html" && !isInTemplate && !isEscaped(document.text, offset);
  });
}

/** `from $5 to $10` */
function prices({ document }: RuleContext): Use[] {
  return blocksHolding(document, "$").flatMap((block) => {
    const prose = proseOf(document, block);
    const dollars = matchesOf(prose, /\$/g).filter(
      ({ index }) => !isEscaped(prose, index) && document.isProse(block.start + index),
    );
    const [first, second] = dollars;
    if (!first || !second || !dollars.every(({ index }) => /\d/.test(prose.charAt(index + 1)))) return [];
    const escapes = dollars.map(({ index }) => insert(block.start + index, "\\"));
    return {
      at: spanOfMatch(first, block.start),
      severity: "error",
      outcome: "sets the text between two dollar signs as math",
      fix: repair("Escape the dollars", escapes),
    };
  });
}

/** `@alice`, but neither a cross-reference such as `@fig-map` nor a key such as `@doe2020`. */
const MENTION = /(?<=^|[\s(])@(?!(?:fig|tbl|sec|eq|lst|thm|def|exm)[-:])[A-Za-z][A-Za-z_-]*\b(?![:\d])/g;

function mentions({ document }: RuleContext): Use[] {
  // A page that cites in brackets or has a bibliography means its citations.
  if (/\[-?@\w|^(?:bibliography|references):/m.test(document.text)) return [];
  return document.matchProse(MENTION).map((match) => ({
    at: spanOfMatch(match),
    outcome: `takes ${quoted(match[0])} for a citation, which fails a PDF build`,
    fix: guess('Escape the "@"', insert(match.index, "\\")),
  }));
}

/** `C:\Users`, `%TEMP%\logs`, `..\bin`, `src\main.c` */
const WINDOWS_PATH = /(?<![\w\\])(?:[A-Za-z]:|%\w+%|\.{1,2}|\w{1,40})(?:\\[A-Za-z][\w.-]*(?<!\.))+(?![\w{])/g;

function windowsPaths({ document }: RuleContext): Use[] {
  return document.matchProse(WINDOWS_PATH).map((match) => ({
    at: spanOfMatch(match),
    severity: "error",
    outcome: `takes the backslashes of ${quoted(match[0])} for TeX, and drops the words behind them`,
    fix: repair("Double the backslashes", replace(spanOfMatch(match), match[0].replaceAll("\\", "\\\\"))),
  }));
}
