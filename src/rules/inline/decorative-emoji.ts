import type { Document } from "../../document/document.ts";
import { type Edit, rewrite } from "../../document/edit.ts";
import type { Restyling } from "../../document/shape.ts";
import { type Span, span } from "../../document/span.ts";
import type { Node } from "../../document/tree.ts";
import { restyle } from "../fix.ts";
import { defineRule, type RuleContext } from "../rule.ts";
import { withText } from "../style/restylings.ts";
import { quoted } from "../wording.ts";
import { STATUS_MARK, spellsStatus, statusOf, wordFor } from "./status-marks.ts";

const PICTURE = String.raw`(?![©®™‼⁉↔-↪⌨⌘♀♂♠-♦](?!\uFE0F))\p{Extended_Pictographic}[\uFE0E\uFE0F]?\p{Emoji_Modifier}?[\u{E0020}-\u{E007F}]*`;
const EMOJI = String.raw`${PICTURE}(?:\u200D\p{Extended_Pictographic}\uFE0F?\p{Emoji_Modifier}?)*|\p{Regional_Indicator}{2}|${STATUS_MARK}`;
const KEYCAP = String.raw`\d\uFE0F?\u20E3|🔟`;
const LEADING = new RegExp(
  String.raw`^(?<lead>[*_[]{0,3}(?:\d{1,3}\\?[.)] +[*_]{0,3})?)(?:(?<keycap>${KEYCAP}) *|(?:(?:${EMOJI})[ \u00A0]*){1,8})`,
  "u",
);
/** In a list of several, colours, flags, thumbs and trends are a key to the items. */
const LEGEND = /^(?:[🔴🟠🟡🟢🔵🟣🟤⚫⚪🟥-🟫⭐★👍👎📈📉⬆⬇➕➖]|\p{Regional_Indicator})/u;

/** Words that need no Yes or No before them. */
const VERDICT =
  /^[*_]*(?:good|bad|right|wrong|(?:in)?correct|do|don['’]t|avoid|never|always|pros|cons|(?:dis)?advantages)\b/i;

const EMOJI_OR_WORDS = new RegExp(String.raw`🔟|10|\uFE0F?\u20E3|${EMOJI}|Yes|No|Partial|Warning|[.:\s]`, "gu");
const strip = (text: string): string => text.replace(EMOJI_OR_WORDS, "");
const [inHeadings, inParagraphs] = [withText("heading", strip), withText("paragraph", strip)];
const withoutEmoji: Restyling = (shape) => inHeadings(shape).flatMap(inParagraphs);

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
  why: "It is read aloud, and ends up in anchors and outlines. What it means is kept: a keycap becomes its number, and where there are crosses the marks become Yes and No. Ratings, an emoji that the item defines, and colours, flags or thumbs that tell items apart are left alone.",
  examples: [
    { bad: "# 🚀 Launch\n\n- 📦 Pack\n", good: "# Launch\n\n- Pack\n" },
    { bad: "# Kit\n\n- ✅ Cups\n- ❌ Glass\n", good: "# Kit\n\n- Yes: Cups\n- No: Glass\n" },
  ],
  check(context) {
    const { document } = context;
    const headed = document.nodes("heading").flatMap((heading) => leadingEmoji(document, heading));
    const headingsHaveCrosses = headed.some(isCross);
    for (const emoji of headed) reportEmoji(context, emoji, "heading", headingsHaveCrosses);
    for (const list of document.nodes("list")) {
      const found = list.children.flatMap(({ children: [text] }) =>
        text?.type === "paragraph" ? leadingEmoji(document, text) : [],
      );
      const keys = new Set(found.filter(({ text }) => LEGEND.test(text)).map(({ text }) => text.trim()));
      const hasCrosses = found.some(isCross);
      for (const emoji of found) {
        if (keys.size < 2 || !keys.has(emoji.text.trim())) reportEmoji(context, emoji, "item", hasCrosses);
      }
    }
  },
});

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
  return document.isProse(at.start) ? [{ ...at, block, text: document.slice(at), number }] : [];
}

function reportEmoji({ document, report }: RuleContext, emoji: Leading, place: string, marksMean: boolean): void {
  const rest = document.text.slice(emoji.end, emoji.end + 20);
  const status = marksMean && !spellsStatus(rest) && !VERDICT.test(rest) ? statusOf(emoji.text) : undefined;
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
  if (closer) return rewrite(span(start - markers.length, end + closer.length), words);
  // At the start of an item, "1. " or "- " would open a list.
  const opensItem = block.type === "paragraph" && start === block.start;
  const digits = opensItem ? /^(?:\d+(?=[.)] )|(?=(?:[-+>]|#+) ))/.exec(words + rest)?.[0] : undefined;
  if (digits === undefined) return rewrite(span(start, end), words);
  return words ? rewrite(span(start, end), `${digits}\\. `) : rewrite(span(start, end + digits.length), `${digits}\\`);
}
