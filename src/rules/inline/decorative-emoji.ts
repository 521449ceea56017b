import { type Document, perDocument } from "../../document/document.ts";
import { type Edit, replace } from "../../document/edit.ts";
import type { Restyling } from "../../document/shape.ts";
import { type Span, span } from "../../document/span.ts";
import { SHORT_ORDINAL } from "../../document/syntax.ts";
import type { List, Node } from "../../document/tree.ts";
import { restyle } from "../../engine/fix.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";
import { withText } from "../restylings.ts";
import { STATUS_MARK, type Status, spellsStatus, statusOf, wordFor } from "./status-marks.ts";

export const decorativeEmoji = defineRule({
  id: "decorative-emoji",
  severity: "error",
  cause: "other",
  fixes: ["restyle"],
  concerns: "style",
  summary: "An emoji that leads a heading or a list item",
  why: "It is read aloud, and ends up in anchors and outlines. What it means is kept: a keycap becomes its number, and where there are crosses the marks become Yes and No. Emoji that differ within a list tell its items apart, and are left alone. So are boxes, ratings, an emoji that the item defines, and colours, flags or states that tell headings apart.",
  examples: [
    { bad: "# 🚀 Launch\n\n- 📦 Pack\n", good: "# Launch\n\n- Pack\n" },
    { bad: "# Kit\n\n- ✅ Cups\n- ❌ Glass\n", good: "# Kit\n\n- Yes: Cups\n- No: Glass\n" },
  ],
  check(context) {
    checkHeadings(context);
    checkItems(context);
  },
});

/** The emoji that lead a heading or an item, with the spaces behind them. */
interface Leading extends Span {
  readonly block: Node;
  readonly text: string;
  /** What a keycap shows. */
  readonly number: string | undefined;
}

function checkHeadings(context: RuleContext): void {
  const { document } = context;
  const found = document.nodes("heading").flatMap((heading) => leadingEmoji(document, heading) ?? []);
  const legend = legendAmong(found);
  const hasCrosses = found.some(isCross);
  for (const emoji of found) {
    const tellsHeadingsApart = legend.has(markOf(emoji)) || (!hasCrosses && marksOneOfSeries(document, emoji));
    if (!tellsHeadingsApart) reportEmoji(context, emoji, "heading", hasCrosses);
  }
}

function checkItems(context: RuleContext): void {
  const { document } = context;
  const lists = document.nodes("list").map((list) => ({ list, found: emojiOfItems(document, list) }));
  const all = lists.flatMap(({ found }) => found);
  const legend = legendAmong(all);
  const hasCrosses = all.some(isCross);
  const isDecoration = (emoji: Leading): boolean =>
    !LEGEND_MARK.test(emoji.text) && statusOf(emoji.text) !== "Partial" && !legend.has(markOf(emoji));
  for (const { list, found } of lists) {
    if (wouldMisleadAsWords(document, found)) continue;
    const reportItem = (emoji: Leading): void => reportEmoji(context, emoji, "item", hasCrosses);
    if (keepMeaningAsWords(found)) found.forEach(reportItem);
    else if (leadEveryItemAlike(list, found)) found.filter(isDecoration).forEach(reportItem);
  }
}

/** Signs such as © and ↔ are text, unless a variation selector asks for the picture. */
const NOT_TEXT_SIGN = String.raw`(?![©®™‼⁉↔-↪⌨⌘♀♂♠-♦](?!\uFE0F))`;
/** With its variation selector, skin tone and tags. */
const PICTURE = String.raw`\p{Extended_Pictographic}[\uFE0E\uFE0F]?\p{Emoji_Modifier}?[\u{E0020}-\u{E007F}]*`;
const JOINED_PICTURE = String.raw`\u200D\p{Extended_Pictographic}\uFE0F?\p{Emoji_Modifier}?`;
const FLAG = String.raw`\p{Regional_Indicator}{2}`;
const EMOJI = String.raw`(?:${NOT_TEXT_SIGN}${PICTURE}(?:${JOINED_PICTURE})*|${FLAG}|${STATUS_MARK})[ \u00A0]*`;
const KEYCAP = String.raw`\d\uFE0F?\u20E3|🔟`;
/** What may stand before the emoji: `**`, `[` or `1. `. */
const LEAD = String.raw`[*_[]{0,3}(?:\d{1,3}\\?[.)] +[*_]{0,3})?`;
const LEADING_EMOJI = new RegExp(`^(?<lead>${LEAD})(?:(?<keycap>${KEYCAP}) *|(?:${EMOJI}){1,8})`, "u");

function leadingEmoji(document: Document, block: Node): Leading | undefined {
  const from = block.children[0]?.start;
  if (from === undefined) return undefined;
  const source = document.masked.slice(from, Math.min(block.end, from + 200));
  const match = LEADING_EMOJI.exec(source);
  if (!match) return undefined;
  const { lead = "", keycap } = match.groups ?? {};
  const at = span(from + lead.length, from + match[0].length);
  const [text, rest] = [document.slice(at), source.slice(match[0].length)];
  const standsAlone = !/^[^\n]*[\p{L}\p{N}`\u2E2E]/u.test(rest); // ⭐⭐⭐
  const isDefined = /^(?:(?:means|is|stands|indicates|marks)\b|[=:])/.test(rest); // 🚧 means unfinished
  const isTaskBox = /^[☑☒]/.test(text);
  if (standsAlone || isDefined || isTaskBox || !document.isProse(at.start)) return undefined;
  return { ...at, block, text, number: keycap === "🔟" ? "10" : keycap?.charAt(0) };
}

function emojiOfItems(document: Document, list: List): Leading[] {
  return list.children.flatMap(({ children: [first] }) =>
    first?.type === "paragraph" ? (leadingEmoji(document, first) ?? []) : [],
  );
}

function markOf({ text }: Leading): string {
  return text.replace(/\s|\uFE0E|\uFE0F/g, "");
}

function isCross({ text }: Leading): boolean {
  return statusOf(text) === "No";
}

/** Colours, flags, thumbs, trends, locks and states of progress: marks that stand for a value, as in a legend. */
const LEGEND_MARK =
  /^(?:[🔴🟠🟡🟢🔵🟣🟤⚫⚪🟥-🟫⬛⬜▪▫◼◻◾◽⭐★👍👎📈📉⬆⬇➕➖⏳⌛🚧🔄⏸🔒🔓❓❗]|\p{Regional_Indicator})/u;

/** `🔴` and `🟢`, or `✅` and `⏳`: the marks that stand for a value, once there are two to tell apart. */
function legendAmong(emoji: readonly Leading[]): ReadonlySet<string> {
  const marks = [...new Set(emoji.map(markOf))].filter((mark) => LEGEND_MARK.test(mark) || statusOf(mark));
  return new Set(marks.length > 1 && marks.some((mark) => LEGEND_MARK.test(mark)) ? marks : []);
}

/** "✅ Task 1" beside "Task 2", which is yet to be done. */
function marksOneOfSeries(document: Document, { block, text, end }: Leading): boolean {
  if (!statusOf(text) && !LEGEND_MARK.test(text)) return false;
  return seriesOfHeadings(document).has(seriesOf(document.text.slice(end, block.end)));
}

const seriesOfHeadings = perDocument(
  (document) =>
    new Set(
      document
        .nodes("heading")
        .map(({ children, end }) => seriesOf(document.text.slice(children[0]?.start ?? end, end))),
    ),
);

/** The first word of a title, with any number as 1. */
function seriesOf(title: string): string {
  return /^[*_]*([^\s*_:]*)/.exec(title)?.[1]?.replace(/\d+/g, "1") ?? "";
}

const FAILURE = /\b(?:fail\w*|errors?|broken|missing|denied|rejected|disabled|unsupported|unavailable|down|not)\b/i;

/** "No: Tests failed" would say the opposite of "❌ Tests failed", and "Yes: No warnings" is no better. */
function wouldMisleadAsWords({ text }: Document, found: readonly Leading[]): boolean {
  const misleads = (emoji: Leading): boolean => {
    const words = text.slice(emoji.end, Math.min(emoji.block.end, emoji.end + 200));
    return isCross(emoji) ? FAILURE.test(words) : /^[*_]*no\b/i.test(words);
  };
  return found.some(isCross) && found.some(misleads);
}

/** Ticks among crosses become Yes and No, and keycaps become numbers. */
function keepMeaningAsWords(found: readonly Leading[]): boolean {
  const areAnswers = found.some(isCross) && found.every(({ text }) => statusOf(text));
  return areAnswers || found.every(({ number }) => number);
}

function leadEveryItemAlike(list: List, found: readonly Leading[]): boolean {
  return found.length === list.children.length && new Set(found.map(markOf)).size === 1;
}

/** Only beside crosses does a tick say "Yes". Alone it is decoration. */
function reportEmoji({ document, report }: RuleContext, emoji: Leading, place: string, hasCrosses: boolean): void {
  const rest = document.text.slice(emoji.end, emoji.end + 20);
  const statusWords = hasCrosses ? statusInWords(emoji, rest) : "";
  const words = emoji.number ? `${emoji.number}. ` : statusWords;
  const title = words ? `Write ${quoted(words.trim())}` : "Remove it";
  const review = statusWords ? "Check that the word says what the mark meant" : undefined;
  report({
    at: span(emoji.start, emoji.start + emoji.text.trimEnd().length),
    message: `This ${place} opens with ${quoted(emoji.text.trim())}, which a screen reader reads out`,
    fix: restyle(title, replacing(emoji, words, rest), withoutEmoji, { review }),
  });
}

/** Words that need no Yes or No before them. */
const VERDICTS: Partial<Record<Status, RegExp>> = {
  Yes: /^[*_]*(?:good|right|correct|do(?! not|n['’]t)|always|pros|advantages)\b/i,
  No: /^[*_]*(?:bad|wrong|incorrect|do not|don['’]t|avoid|never|cons|disadvantages)\b/i,
};

/** "Yes: ", unless the words behind the mark say as much. */
function statusInWords({ text }: Leading, rest: string): string {
  const status = statusOf(text);
  if (!status || spellsStatus(status, rest) || VERDICTS[status]?.test(rest)) return "";
  return `${wordFor(status, rest)}: `;
}

function replacing({ start, end, block }: Leading, words: string, rest: string): Edit {
  // "**🚀** Launch" loses its markers too.
  const [closer, markers = ""] = /^([*_]{1,3}) +/.exec(rest) ?? [];
  if (closer) return replace(span(start - markers.length, end + closer.length), words);
  // At the start of an item, "1. ", "- " or "# " would open a block, so it gets an escape.
  const opensItem = block.type === "paragraph" && start === block.start;
  const beforeEscape = opensItem ? /^(?:\d+(?=[.)] )|(?=(?:[-+>]|#+) ))/.exec(words + rest)?.[0] : undefined;
  if (beforeEscape === undefined) return replace(span(start, end), words);
  if (words) return replace(span(start, end), `${beforeEscape}\\. `);
  return replace(span(start, end + beforeEscape.length), `${beforeEscape}\\`);
}

const EMOJI_OR_STATUS = new RegExp(`^(${SHORT_ORDINAL} )?(?:${EMOJI})*(?:(?:Yes|No|Partial|Warning): )*`, "u");
const ONLY_ORDINAL = new RegExp(`^(?:${SHORT_ORDINAL} )?$`);

/** Compares a block without the emoji that leads it, or the word or number that took its place. */
const withoutEmoji: Restyling = (shape) => {
  if (shape.type !== "heading" && shape.type !== "paragraph") return [shape];
  let isLeading = true;
  const bare = (text: string): string => {
    if (!isLeading) return text;
    const rest = text
      .replace(/^(\d)\uFE0F?\u20E3 *|^🔟 */u, (_, digit = "10") => `${digit}. `)
      .replace(EMOJI_OR_STATUS, "$1")
      .trimStart();
    isLeading = ONLY_ORDINAL.test(rest);
    return rest;
  };
  return withText(shape.type, bare)(shape);
};
