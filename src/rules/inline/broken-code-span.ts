import { codeSpan } from "../../document/backticks.ts";
import type { Document } from "../../document/document.ts";
import { insert } from "../../document/edit.ts";
import { blocksHolding, type InlineBlock, isEscaped } from "../../document/prose.ts";
import type { Span } from "../../document/span.ts";
import { matchesOf, span, spanOfMatch } from "../../document/span.ts";
import type { FixEdit } from "../../engine/exceptions.ts";
import { reparsed, substitute } from "../../engine/exceptions.ts";
import { guess } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";

export const brokenCodeSpan = defineRule({
  id: "broken-code-span",
  counterparts: { MD038: ["no-space-in-code"] },
  severity: "error",
  cause: "unescaped-character",
  fixes: ["guess"],
  summary: "A missing or backslash-escaped backtick",
  why: "Backticks pair up from the left, so one too few turns the prose between later spans into code and their code into prose. A backslash does not escape a backtick inside a span: it takes a longer pair.",
  advice: "Pair every backtick, and show one inside double backticks.",
  examples: [
    { bad: "Skip `cache/`, logs/` and `tmp/`.\n", good: "Skip `cache/`, `logs/` and `tmp/`.\n" },
    { bad: "Write `a \\` b` here.\n", good: "Write ``a ` b`` here.\n" },
  ],
  check({ document, target, report }) {
    for (const block of blocksHolding(document, "`", /(?<![`\\])`(?!`)/y)) {
      const ticks = ticksIn(document, block);
      const escaped = mendEscaped(document, ticks);
      const missing = escaped ? undefined : findMissing(document, block, ticks);
      if (escaped) {
        const message = `A backslash does not escape a backtick in code, so ${target.label} ends the span there`;
        report({
          at: escaped.at,
          message,
          fix: guess("Use a longer pair of backticks", [...escaped.edits, reparsed(span(escaped.at.start, block.end))]),
        });
      } else if (missing) {
        const flips = ticks.at(-1) !== missing.tick;
        // Beside another backtick, the new one would only make a longer run.
        const joinsRun = document.text.slice(Math.max(0, missing.at - 1), missing.at + 1).includes("`");
        report({
          at: { start: missing.tick, end: missing.tick + 1 },
          garbles: {
            start: Math.min(missing.at, missing.tick),
            end: flips ? block.end : Math.max(missing.at, missing.tick),
          },
          // Prose that has turned into code starts and ends with a space.
          counterpart: flips ? "MD038" : undefined,
          message: `This backtick has no ${missing.mate}, so ${target.label} ${flips ? "swaps code and prose from here on" : "shows it as text"}`,
          fix: joinsRun
            ? undefined
            : guess(`Add the ${missing.mate}`, [
                insert(missing.at, "`"),
                reparsed(span(Math.min(missing.at, missing.tick), block.end)),
              ]),
        });
      }
    }
  },
});

/** The offsets of single backticks, but for those inside longer spans and those escaped in prose. */
function ticksIn(document: Document, block: InlineBlock): number[] {
  const offsets = [...document.masked.slice(block.start, block.end).matchAll(/(?<!`)`(?!`)/g)].map(
    ({ index }) => block.start + index,
  );
  return offsets.filter((offset) => {
    const leaf = document.leafAt(offset);
    return leaf?.type === "inlineCode"
      ? document.text[leaf.start + 1] !== "`"
      : leaf?.type === "text" && !isEscaped(document.text, offset);
  });
}

function mendEscaped(document: Document, ticks: readonly number[]): { at: Span; edits: FixEdit[] } | undefined {
  const { text } = document;
  const index = ticks.findIndex((tick, at) => at % 2 === 1 && text[tick - 1] === "\\" && tick - 2 !== ticks[at - 1]);
  const opener = ticks[index - 1];
  if (opener === undefined) return undefined;
  const code = /^`((?:\\`|[^`\n])+)(?<!\\)`/.exec(text.slice(opener, opener + 1000))?.[1];
  // "`C:\` and `D:\`" are two sound spans.
  if (code === undefined || /[\s(]$/.test(code)) return undefined;

  const at = { start: opener, end: opener + code.length + 2 };
  const bare = code.replaceAll("\\`", "`");
  const written = codeSpan(bare);
  const lead = written.slice(0, (written.length - bare.length) / 2);
  const backslashes = matchesOf(code, /\\(?=`)/g).map((backslash) =>
    substitute(spanOfMatch(backslash, opener + 1), ""),
  );
  return {
    at,
    edits: [
      substitute(span(opener, opener + 1), lead),
      ...backslashes,
      substitute(span(at.end - 1, at.end), [...lead].reverse().join("")),
    ],
  };
}

interface MissingTick {
  readonly tick: number;
  readonly mate: "opening backtick" | "closing backtick";
  readonly at: number;
}

function findMissing(document: Document, block: InlineBlock, ticks: readonly number[]): MissingTick | undefined {
  const { masked } = document;
  // A template string of JavaScript may run over many blocks.
  if (ticks.length % 2 === 0 || /\$\{(?:(?!\$\{)[^}`])*[?:] *`|` : ["`]/.test(document.slice(block))) return undefined;
  const sides = (tick: number): string =>
    `${tick === block.start ? " " : masked[tick - 1]}\`${masked.slice(tick + 1, Math.min(block.end, tick + 3))}  `;
  const canOnlyOpen = (tick: number): boolean => /^[\s(["“*|（，、]`(?![\s,;)]|[.:]\s)/.test(sides(tick));
  const canOnlyClose = (tick: number): boolean => /^[^\s(["“]`(?:[\s,;)|，。、）]|[.:!?*][\s*])/.test(sides(tick));

  for (let index = 0; index < ticks.length; index += 2) {
    const [opener, closer] = [ticks[index] as number, ticks[index + 1]];
    if (canOnlyClose(opener)) {
      const word = /[^\s`|*"“\p{Lo}]+$/u
        .exec(masked.slice(Math.max(block.start, opener - 200), opener))?.[0]
        .replace(/^\((?!.*\))/, "");
      return word && /\w/.test(word) ? { tick: opener, mate: "opening backtick", at: opener - word.length } : undefined;
    }
    if (canOnlyOpen(opener) && (closer === undefined || canOnlyOpen(closer))) {
      const word = /^[^\s`|\p{Lo}]+/u
        .exec(masked.slice(opener + 1, Math.min(block.end, opener + 200)))?.[0]
        .replace(/[*.,;:!?]+$/, "");
      // `quoted' is an old way to quote.
      const isQuotation = /^[^`]{0,60}\w'(?!\w)/.test(masked.slice(opener + 1, opener + 64));
      if (!word || !/\w/.test(word) || isQuotation) return undefined;
      return {
        tick: opener,
        mate: "closing backtick",
        at: opener + 1 + (word.includes("(") ? word : word.replace(/\)$/, "")).length,
      };
    }
  }
  return undefined;
}
