import type { Document } from "../../document/document.ts";
import { perDocument } from "../../document/document.ts";
import { type Edit, replace } from "../../document/edit.ts";
import type { Restyling } from "../../document/shape.ts";
import { type Span, span } from "../../document/span.ts";
import type { Node } from "../../document/tree.ts";
import { restyle } from "../../engine/fix.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";
import { withText } from "../restylings.ts";
import type { Status } from "./status-marks.ts";
import { STATUS_MARK, spellsStatus, statusOf, wordFor } from "./status-marks.ts";

const PICTURE = String.raw`(?![©®™‼⁉↔-↪⌨⌘♀♂♠-♦](?!\uFE0F))\p{Extended_Pictographic}[\uFE0E\uFE0F]?\p{Emoji_Modifier}?[\u{E0020}-\u{E007F}]*`;
const EMOJI = String.raw`${PICTURE}(?:\u200D\p{Extended_Pictographic}\uFE0F?\p{Emoji_Modifier}?)*|\p{Regional_Indicator}{2}|${STATUS_MARK}`;
const KEYCAP = String.raw`\d\uFE0F?\u20E3|🔟`;
const LEADING = new RegExp(
  String.raw`^(?<lead>[*_[]{0,3}(?:\d{1,3}\\?[.)] +[*_]{0,3})?)(?:(?<keycap>${KEYCAP}) *|(?:(?:${EMOJI})[ \u00A0]*){1,8})`,
  "u",
);
/** Colours, flags, thumbs, trends, locks and states of progress, which are a key even in headings. */
const LEGEND = /^(?:[🔴🟠🟡🟢🔵🟣🟤⚫⚪🟥-🟫⬛⬜▪▫◼◻◾◽⭐★👍👎📈📉⬆⬇➕➖⏳⌛🚧🔄⏸🔒🔓❓❗]|\p{Regional_Indicator})/u;
const OUTCOME = /\b(?:fail\w*|errors?|broken|missing|denied|rejected|disabled|unsupported|unavailable|down|not)\b/i;
/** A ticked or crossed box is a task's state. */
const BOX = /^[☑☒]/;
/** Words that need no Yes or No before them. */
const VERDICTS: Partial<Record<Status, RegExp>> = {
  Yes: /^[*_]*(?:good|right|correct|do(?! not|n['’]t)|always|pros|advantages)\b/i,
  No: /^[*_]*(?:bad|wrong|incorrect|do not|don['’]t|avoid|never|cons|disadvantages)\b/i,
};

const LEAD = new RegExp(String.raw`^(\d{1,3}[.)] )?(?:(?:${EMOJI})[ \u00A0]*)*(?:(?:Yes|No|Partial|Warning): )*`, "u");

/** Compares a block without the emoji that leads it, or the word or number that took its place. */
const withoutEmoji: Restyling = (shape) => {
  if (shape.type !== "heading" && shape.type !== "paragraph") return [shape];
  let isLeading = true;
  const bare = (text: string): string => {
    if (!isLeading) return text;
    const rest = text
      .replace(/^(\d)\uFE0F?\u20E3 *|^🔟 */u, (_, digit = "10") => `${digit}. `)
      .replace(LEAD, "$1")
      .trimStart();
    isLeading = /^(?:\d{1,3}[.)] )?$/.test(rest);
    return rest;
  };
  return withText(shape.type, bare)(shape);
};

interface Leading extends Span {
  readonly block: Node;
  readonly text: string;
  readonly number: string | undefined;
}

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
    const { document } = context;
    const headed = document.nodes("heading").flatMap((heading) => leadingEmoji(document, heading));
    const lists = document.nodes("list").map((list) => ({
      list,
      found: list.children.flatMap(({ children: [text] }) =>
        text?.type === "paragraph" ? leadingEmoji(document, text) : [],
      ),
    }));

    const [headingKeys, headingsHaveCrosses] = [keysAmong(headed), headed.some(isCross)];
    for (const emoji of headed)
      if (!headingKeys.has(markOf(emoji)) && (headingsHaveCrosses || !marksOneOfSeries(document, emoji)))
        reportEmoji(context, emoji, "heading", headingsHaveCrosses);
    const items = lists.flatMap(({ found }) => found);
    const [itemKeys, hasCrosses] = [keysAmong(items), items.some(isCross)];
    for (const { list, found } of lists) {
      // "No: Tests failed" would say the opposite, and "Yes: No warnings" is no better.
      const wordsOf = ({ end, block }: Leading): string => document.text.slice(end, Math.min(block.end, end + 200));
      if (found.some(isCross) && found.some((emoji) => (isCross(emoji) ? OUTCOME : /^[*_]*no\b/i).test(wordsOf(emoji))))
        continue;
      const isUniform = found.length === list.children.length && new Set(found.map(markOf)).size === 1;
      // Ticks and crosses keep their meaning as words, and keycaps as numbers.
      const hasWords =
        (found.some(isCross) && found.every(({ text }) => statusOf(text))) || found.every(({ number }) => number);
      for (const emoji of hasWords || isUniform ? found : [])
        if (hasWords || !(LEGEND.test(emoji.text) || statusOf(emoji.text) === "Partial" || itemKeys.has(markOf(emoji))))
          reportEmoji(context, emoji, "item", hasCrosses);
    }
  },
});

/** "✅ Task 1" beside "Task 2", which is yet to be done. */
function marksOneOfSeries(document: Document, { block, text, end }: Leading): boolean {
  if (!statusOf(text) && !LEGEND.test(text)) return false;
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

function markOf({ text }: Leading): string {
  return text.replace(/\s|\uFE0E|\uFE0F/g, "");
}

/** The marks of a legend, and the ticks among them, once there are two to tell apart. */
function keysAmong(emoji: readonly Leading[]): ReadonlySet<string> {
  const marks = [...new Set(emoji.map(markOf))];
  const states = marks.filter((mark) => LEGEND.test(mark) || statusOf(mark));
  return new Set(states.length > 1 && states.some((mark) => LEGEND.test(mark)) ? states : []);
}

function isCross({ text }: Leading): boolean {
  return statusOf(text) === "No";
}

/** Nothing where the emoji is all that the block says, or its subject. */
function leadingEmoji(document: Document, block: Node): Leading[] {
  const from = block.children[0]?.start;
  if (from === undefined) return [];
  const source = document.masked.slice(from, Math.min(block.end, from + 200));
  const match = LEADING.exec(source);
  if (!match || !/^[^\n]*[\p{L}\p{N}`\u2E2E]/u.test(source.slice(match[0].length))) return [];
  if (/^(?:(?:means|is|stands|indicates|marks)\b|[=:])/.test(source.slice(match[0].length))) return [];
  const { lead = "", keycap } = match.groups ?? {};
  const at = span(from + lead.length, from + match[0].length);
  const number = keycap && (keycap === "🔟" ? "10" : keycap.charAt(0));
  return document.isProse(at.start) && !BOX.test(document.slice(at))
    ? [{ ...at, block, text: document.slice(at), number }]
    : [];
}

function reportEmoji({ document, report }: RuleContext, emoji: Leading, place: string, marksMean: boolean): void {
  const rest = document.text.slice(emoji.end, emoji.end + 20);
  const meaning = marksMean ? statusOf(emoji.text) : undefined;
  const status = meaning && !spellsStatus(meaning, rest) && !VERDICTS[meaning]?.test(rest) ? meaning : undefined;
  const words = emoji.number ? `${emoji.number}. ` : status ? `${wordFor(status, rest)}: ` : "";
  const review = status && "Check that the word says what the mark meant";
  report({
    at: span(emoji.start, emoji.start + emoji.text.trimEnd().length),
    message: `This ${place} opens with ${quoted(emoji.text.trim())}, which a screen reader reads out`,
    fix: restyle(words ? `Write ${quoted(words.trim())}` : "Remove it", replacing(emoji, words, rest), withoutEmoji, {
      review,
    }),
  });
}

function replacing({ start, end, block }: Leading, words: string, rest: string): Edit {
  // "**🚀** Launch" loses its markers too.
  const [closer, markers = ""] = /^([*_]{1,3}) +/.exec(rest) ?? [];
  if (closer) return replace(span(start - markers.length, end + closer.length), words);
  // At the start of an item, "1. " or "- " would open a list.
  const opensItem = block.type === "paragraph" && start === block.start;
  const digits = opensItem ? /^(?:\d+(?=[.)] )|(?=(?:[-+>]|#+) ))/.exec(words + rest)?.[0] : undefined;
  if (digits === undefined) return replace(span(start, end), words);
  return words ? replace(span(start, end), `${digits}\\. `) : replace(span(start, end + digits.length), `${digits}\\`);
}
