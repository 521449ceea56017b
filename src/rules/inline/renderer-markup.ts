import { insert, replace } from "../../document/edit.ts";
import { blocksHolding, contentLines, isEscaped, paragraphsMatching, proseOf } from "../../document/prose.ts";
import { spanOfMatch } from "../../document/span.ts";
import { guess, repair } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";
import { isMeantAsHeading } from "../blocks/heading-marker.ts";
import type { Constructs, Use } from "../portability/construct.ts";

function tightHeadings({ document }: RuleContext): Use[] {
  return paragraphsMatching(document, /#/g).flatMap((paragraph) =>
    contentLines(document, paragraph).flatMap((line) => {
      const word = /^#+[^\s#]+/.exec(line.text)?.[0];
      const isAtMargin =
        line.start === paragraph.start || /^(?:> ?)*$/.test(document.text.slice(line.line.start, line.start));
      if (!word || !isAtMargin || !document.isProse(line.start) || isMeantAsHeading(document, paragraph, line))
        return [];
      return {
        at: { start: line.start, end: line.start + word.length },
        severity: "error",
        outcome: `makes a heading of a line that opens with ${quoted(word)}`,
        fix: repair('Escape the "#"', insert(line.start, "\\")),
      };
    }),
  );
}

function bareMetadata({ document }: RuleContext): Use[] {
  const [line, key = ""] = /^ {0,3}([\w-]+):.*/.exec(document.text) ?? [];
  // These are written as metadata on purpose.
  if (!line || document.parent || /^(?:title|template|summary|description|authors?|date|hide|tags)$/i.test(key))
    return [];
  return [
    {
      at: { start: 0, end: line.length },
      severity: "error",
      outcome: `takes an opening line like ${quoted(`${key}: …`)} for metadata, and does not show it`,
      fix: repair("Put a blank line above it", insert(0, "\n")),
    },
  ];
}

function pipeLines({ document }: RuleContext): Use[] {
  return paragraphsMatching(document, /\|/g).flatMap((paragraph) => {
    const lines = contentLines(document, paragraph);
    const isBare = (offset: number): boolean => {
      const type = document.leafAt(offset)?.type;
      return type !== "inlineCode" && type !== "html" && !isEscaped(document.text, offset) && !isInTemplate(offset);
    };
    const isInTemplate = (offset: number): boolean => document.masked[offset] !== "|";
    const pipes = lines.map((line) =>
      [...document.slice(line).matchAll(/\|/g)].map(({ index }) => line.start + index).filter(isBare),
    );
    const first = pipes[0]?.[0];
    // Rows with pipes at their ends are a table that other rules mend.
    if (
      first === undefined ||
      pipes.some(({ length }) => length === 0) ||
      lines.some(({ text }) => /^\||^[-:| ]+$/.test(text))
    )
      return [];
    return {
      at: { start: first, end: first + 1 },
      severity: "error",
      outcome: "makes a table of text in which every line has a pipe",
      fix: document.hasDialect({ start: first, end: first + 1 })
        ? undefined
        : repair(
            "Escape the pipes",
            pipes.flat().map((pipe) => insert(pipe, "\\")),
          ),
    };
  });
}

function prices({ document }: RuleContext): Use[] {
  return blocksHolding(document, "$").flatMap((block) => {
    const prose = proseOf(document, block);
    const dollars = [...prose.matchAll(/\$/g)].filter(
      ({ index }) => !isEscaped(prose, index) && document.isProse(block.start + index),
    );
    const [first, second] = dollars;
    if (!first || !second || !dollars.every(({ index }) => /\d/.test(prose[index + 1] ?? ""))) return [];
    return {
      at: spanOfMatch(first, block.start),
      severity: "error",
      outcome: "sets the text between two dollar signs as math",
      fix: repair(
        "Escape the dollars",
        dollars.map(({ index }) => insert(block.start + index, "\\")),
      ),
    };
  });
}

function citations({ document }: RuleContext): Use[] {
  // A page that cites in brackets or has a bibliography means its citations.
  if (/\[-?@\w|^(?:bibliography|references):/m.test(document.text)) return [];
  return [
    ...document.matchProse(/(?<=^|[\s(])@(?!(?:fig|tbl|sec|eq|lst|thm|def|exm)[-:])[A-Za-z][A-Za-z_-]*\b(?![:\d])/g),
  ].map((match) => ({
    at: spanOfMatch(match),
    outcome: `takes ${quoted(match[0])} for a citation, which fails a PDF build`,
    fix: guess('Escape the "@"', insert(match.index, "\\")),
  }));
}

function windowsPaths({ document }: RuleContext): Use[] {
  return [
    ...document.matchProse(/(?<![\w\\])(?:[A-Za-z]:|%\w+%|\.{1,2}|\w{1,40})(?:\\[A-Za-z][\w.-]*(?<!\.))+(?![\w{])/g),
  ].map((match) => ({
    at: spanOfMatch(match),
    severity: "error",
    outcome: `takes the backslashes of ${quoted(match[0])} for TeX, and drops the words behind them`,
    fix: repair("Double the backslashes", replace(spanOfMatch(match), match[0].replaceAll("\\", "\\\\"))),
  }));
}

/** Plain text that is markup in some renderers only. */
export const RENDERER_MARKUP: Constructs = {
  "tight-heading": tightHeadings,
  "bare-metadata": bareMetadata,
  "pipe-line-table": pipeLines,
  "price-math": prices,
  citation: citations,
  "raw-tex": windowsPaths,
};
