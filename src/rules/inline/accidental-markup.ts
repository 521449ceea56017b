import type { Document } from "../../document/document.ts";
import { type Edit, insert } from "../../document/edit.ts";
import { inlineBlockAt } from "../../document/prose.ts";
import { type Span, span, spanOfMatch } from "../../document/span.ts";
import { markerWidth, type Node } from "../../document/tree.ts";
import { isStatement } from "../../document/unmarked/prose-or-code.ts";
import { isUnmarked } from "../../document/unmarked/unmarked.ts";
import { reparsed, substitute, toText } from "../../engine/exceptions.ts";
import { type Fix, guess } from "../../engine/fix.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";
import { reportHaving } from "../portability/construct.ts";
import { around, isAccidental } from "./accidental-emphasis.ts";
import { starsAround } from "./flanking.ts";
import { RENDERER_MARKUP } from "./renderer-markup.ts";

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
    const { document, target, targets } = context;
    reportHaving(context, RENDERER_MARKUP);
    const report = sparingCode(context);
    for (const node of [...document.nodes("emphasis"), ...document.nodes("strong")]) {
      const width = markerWidth(node);
      if (isAccidental(document, node)) {
        const word = wordAround(document, node);
        const isName = document.text[node.start] === "_";
        report({
          at: node,
          message: `${target.label} drops the ${isName ? "underscores" : "asterisks"} of ${quoted(document.slice(word))} and shows ${width === 2 ? "bold" : "italics"}`,
          fix: (isName ? asCode(document, word) : globsAsCode(document, node)) ?? escapeMarkers(document, node, width),
        });
      }
    }
    for (const node of document.nodes("delete")) {
      if (!targets.having("single-tilde") || !isTwoRanges(document, node)) continue;
      report({
        at: node,
        message: `${target.label} drops both tildes and strikes out the text between them`,
        fix: escapeMarkers(document, node, 1),
      });
    }
    for (const tag of vanishingTags(document)) {
      const word = wordAround(document, tag);
      const failing = targets.having("vue-template");
      report({
        at: tag,
        severity: failing ? "error" : "warning",
        message: `${(failing ?? target).label} takes ${quoted(document.slice(tag))} for an HTML tag and ${failing ? "fails to build, since it is never closed" : "does not show it"}`,
        fix:
          asCode(document, word) ??
          guess('Escape the "<"', [
            targets.allSupport("punctuation-escapes")
              ? insert(tag.start, "\\")
              : substitute(span(tag.start, tag.start + 1), "&lt;"),
            reparsed(tag.node),
          ]),
      });
    }
  },
});

/** In code that lacks its fence, one finding for the block says so, and no fix adds markup. */
function sparingCode({ document, report }: RuleContext): RuleContext["report"] {
  const reported = new Set<Node | undefined>();
  return (found) => {
    const isCode = isStatement(document.lines.at(found.at.start).text) || isUnmarked(document, found.at.start);
    if (!isCode) return report(found);
    const block = inlineBlockAt(document, found.at.start + 2);
    if (!reported.has(block)) report({ at: found.at, message: `${found.message}. If this is code, put it in a fence` });
    reported.add(block);
  };
}

function isTwoRanges(document: Document, node: Node): boolean {
  const [before, after] = around(document, node);
  const content = document.masked.slice(node.start + 1, node.end - 1);
  if (content.startsWith("~")) return false;
  const opensNumberOrPath = /^[$€£¥₩]?\d|^\//;
  // "H~2~O" is a subscript elsewhere.
  if (/^\w{1,2}$/.test(content) && !/\d$/.test(before)) return false;
  return (
    (opensNumberOrPath.test(content) && opensNumberOrPath.test(after)) ||
    (/[\p{L}\d]$/u.test(before) && /^[\p{L}\d]/u.test(after))
  );
}

/** Takes in the rest of a name or path, such as `src/__init__.py` or `Map<K>`. */
function wordAround(document: Document, range: Span): Span {
  const { masked } = document;
  const before =
    /(?:[\w./:@=<>-]|(?<=<\w{1,40}), )*$/
      .exec(masked.slice(Math.max(0, range.start - 100), range.start))?.[0]
      .replace(/^[:=>]+/, "") ?? "";
  const after = /^(?:[\w/<>-]|[.:@](?=[\w<])|\(\))*/.exec(masked.slice(range.end, range.end + 100))?.[0] ?? "";
  return { start: range.start - before.length, end: range.end + after.length };
}

/** A code span keeps the source as it was written, and reads right in every renderer. */
function asCode(document: Document, word: Span): Fix | undefined {
  const [before, after] = around(document, word);
  const source = document.slice(word);
  const isBalanced = source.split("<").length === source.split(">").length;
  const isPlain =
    !/<\/|<br/.test(source) &&
    document
      .leavesWithin(word)
      .every(({ type, parent }) => (type === "text" || type === "html") && parent?.type !== "link");
  if (!isBalanced || !isPlain || /[`\\]$/.test(before) || /^[`>]/.test(after) || /[`\n|]|^_(?!_)|[^_]_$/.test(source))
    return undefined;
  return guess("Set it as code", [insert(word.start, "`"), insert(word.end, "`"), reparsed(word)]);
}

function globsAsCode(document: Document, node: Span): Fix | undefined {
  const start = node.start - (/[\w./*-]*$/.exec(around(document, node)[0])?.[0].length ?? 0);
  const source =
    document.masked.slice(start, node.end) +
    (/^[\w./*-]*/.exec(document.masked.slice(node.end, node.end + 100))?.[0] ?? "");
  const words = [...source.matchAll(/(?<![\w./*-])[\w./*-]*[\w/*]/g)].filter(([word]) => word.includes("*"));
  if (source.includes("`") || !words.every(([word]) => /\*\.[a-z]|\*\/|\/\*/.test(word))) return undefined;
  const edits = words
    .map((word) => spanOfMatch(word, start))
    .flatMap((word) => [insert(word.start, "`"), insert(word.end, "`"), reparsed(word)]);
  return guess("Set the globs as code", edits);
}

function escapeMarkers(document: Document, node: Span, width: number): Fix {
  const escapes = (from: number): Edit[] => Array.from({ length: width }, (_, index) => insert(from + index, "\\"));
  // Bold that one of the tildes stands in could not close.
  const isTilde = document.text[node.start] === "~";
  return guess(`Escape each "${document.text[node.start]}"`, [
    ...escapes(node.start),
    ...escapes(node.end - width),
    toText(node),
    ...(isTilde ? starsAround(document, node) : []),
  ]);
}
