import { isMath } from "../../../document/dialect/spans.ts";
import type { Document } from "../../../document/document.ts";
import { type Edit, insert, replace } from "../../../document/edit.ts";
import { inlineBlockAt, isEscaped } from "../../../document/prose.ts";
import { matchesOf, spanAt, spanOfMatch } from "../../../document/span.ts";
import { closest } from "../../../document/tree.ts";
import { percentEncode } from "../../addresses.ts";
import { TEX_ENVIRONMENT } from "../../math.ts";
import type { StageContext } from "../stage.ts";
import { isInBareLink } from "./delimiters.ts";

/**
 * Rewrites what was written for something other than Markdown: Slack links, TeX norms, paths and patterns. It runs
 * before any escape is added, while every backslash is still the writer's.
 */
export function respellForeign({ document }: StageContext): Edit[] {
  return [...slackLinks(document), ...normsInCells(document), ...outsideTex(document, literalBackslashes(document))];
}

const SLACK_LINK = /<((?:https?:\/\/|mailto:)[^\s<>|\\]{1,2000})\\?\|([^<>\n]{1,500})>/g;

/** Slack's `<https://example.com|the plan>`, as a link of Markdown. */
function slackLinks(document: Document): Edit[] {
  return matchesOf(document.masked, SLACK_LINK).flatMap((match) => {
    const at = spanOfMatch(match);
    // The bracket of an autolink belongs to no leaf.
    const [first, last] = [document.leafAt(at.start + 1), document.leafAt(at.end - 2)];
    const isInLabel = [first, last].some(
      (leaf) => document.text[closest(leaf, "link", "linkReference")?.start ?? -1] === "[",
    );
    if (first?.type !== "text" || !last || isInLabel || isEscaped(document.text, at.start)) return [];
    const [, address = "", label = ""] = match;
    const url = percentEncode(document.text.slice(at.start + 1, at.start + 1 + address.length), /[()]/g);
    const words = document.text
      .slice(at.end - 1 - label.length, at.end - 1)
      .replace(/(?<!\\)[[\]]|(?<!\\)\\$/g, "\\$&");
    // Behind "!" it would be an image.
    const opensImage = document.text[at.start - 1] === "!" && !isEscaped(document.text, at.start - 1);
    return replace(
      { start: at.start - Number(opensImage), end: at.end },
      `${opensImage ? "\\!" : ""}[${words}](${url})`,
    );
  });
}

/** `\|x\|` around a term, and the `P\|Q` of a divergence. A lone one, as in `P(A\|B)`, is an escaped bar. */
const NORM = /(?<=^|[^\w)\]}]|\\[A-Za-z]+|\d|\\\|(?:[_^](?:\w|\{[^{}]*\}))*)\\\|(?:[^|()]|\([^|()]*\)){1,200}?\\\|/g;
const DIVERGENCE = /(?<=(?:KL|JS)[}\s]*(?:\\left)?[([][^|]{1,60})\\\|(?!\\\|)/g;

/** A cell takes the backslash from each `\|`, which would turn a norm into an absolute value. */
function normsInCells(document: Document): Edit[] {
  return document.dialectSpans
    .filter((span) => isMath(span) && inlineBlockAt(document, span.start)?.type === "tableCell")
    .flatMap((formula) => {
      const source = document.slice(formula);
      // `\|\|x\|\|` is `||x||` with every bar escaped.
      if (source.includes("\\|\\|")) return [];
      const bars = [...matchesOf(source, NORM), ...matchesOf(source, DIVERGENCE)].flatMap((match) => {
        const { start, end } = spanOfMatch(match, formula.start);
        return [start, end - 2];
      });
      return [...new Set(bars)].map((start) =>
        replace({ start, end: start + 2 }, /[A-Za-z]/.test(document.text.charAt(start + 2)) ? "\\Vert " : "\\Vert"),
      );
    });
}

/** `C:\Users`, `%TEMP%\logs`, `.\build`, `\\server\share` */
const WINDOWS_PATH = /^[("'“*_]*(?:[A-Za-z]:\\(?!\\)|%\w+%\\(?!\\)|(?:\.{1,2}|~|HK[A-Z_]+)\\\w|\\\\[\w.$-]+\\\w)/;
/** `\d` or `\frac`. A writer who escapes for Markdown would have doubled that backslash. */
const BACKSLASH_WORD = /\\[A-Za-z]/;
/** The backslashes that Markdown would drop from a path: those before a sign. A cell needs the one of `\|`. */
const IN_PATH = /\\[!-/:-@[-`{}~]/;
/** Before a sign that needs no escape within a line, as in `\d+\.\d+` and `\int\,dx`. */
const IN_PATTERN = /\\[.,;:!?+^(){}/-]/;

/** Keeps the backslashes that belong to a path or a pattern: `C:\Users\.config`, `\\server\share`, `\d\.\d`. */
function literalBackslashes(document: Document): Edit[] {
  if (!document.masked.includes("\\")) return [];
  return matchesOf(document.masked, /(?<!\S)[^\s\\]*\\\S*/g).flatMap(({ 0: word, index }) => {
    // Whoever doubles one backslash knows of escapes. Only a network path opens with two.
    if (word.replace(/^[("'“*_]*\\\\(?=\w)/, "").includes("\\\\")) return [];
    const dropped = WINDOWS_PATH.test(word) ? IN_PATH : BACKSLASH_WORD.test(word) ? IN_PATTERN : undefined;
    if (!dropped) return [];
    const escapes = matchesOf(word, /\\./g)
      .map(({ 0: pair, index: within }) => ({ pair, offset: index + within }))
      .filter(({ offset }) => document.isProse(offset + 1) && !isInBareLink(document, offset));
    if (!escapes.some(({ pair }) => dropped.test(pair))) return [];
    // A sign stays escaped. The backslashes before letters are doubled too, or pandoc would take them for TeX.
    return escapes.flatMap(({ pair, offset }) =>
      dropped.test(pair) ? insert(offset, "\\\\") : BACKSLASH_WORD.test(pair) ? insert(offset, "\\") : [],
    );
  });
}

/** A TeX environment without dollars is carried over as its source. */
export function outsideTex(document: Document, edits: Edit[]): Edit[] {
  if (edits.length === 0) return edits;
  const formulas = document.nodes("paragraph").filter((paragraph) => TEX_ENVIRONMENT.test(document.slice(paragraph)));
  return edits.filter(({ start }) => !spanAt(formulas, start));
}
