import { DEBRIS, mayHoldDebris, withoutDebris } from "../../document/chatbot-markers.ts";
import type { Document } from "../../document/document.ts";
import { type Span, spanOfMatch } from "../../document/span.ts";
import { substitute } from "../../engine/exceptions.ts";
import { guess, repair } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { listedNumbersOf } from "../citations/source-list.ts";

export const chatDebris = defineRule({
  id: "chat-debris",
  severity: "error",
  cause: "other",
  fixes: ["repair", "guess"],
  summary: "Citation markers left by a chatbot",
  why: "They mean something only in the chat window they were copied from, and show as boxes or stray brackets everywhere else. Words and addresses that a marker wraps are kept, and so is its number if the text lists that source. A marker that the text quotes or names as an example is left alone.",
  advice: "Leave out a chat window's citation markers.",
  origin: "text copied from a chat window",
  examples: [
    { bad: "[cite_start]Rent is due monthly[cite: 14].\n", good: "Rent is due monthly.\n" },
    { bad: "Logs are kept. :contentReference[oaicite:3]{index=3}\n", good: "Logs are kept.\n" },
  ],
  check({ document, target, report }) {
    if (!mayHoldDebris(document)) return;
    const found = DEBRIS.flatMap(({ source, pattern, keep, countsSources, isAlsoText }) =>
      [...document.text.matchAll(pattern)].map((match) => ({
        ...spanOfMatch(match),
        source,
        isAlsoText,
        kept: countsSources ? asCitation(document, match[0]) : (keep?.(match) ?? ""),
      })),
    ).sort((a, b) => a.start - b.start || b.end - a.end);

    const markers: typeof found = [];
    for (const marker of found) {
      const last = markers.at(-1);
      if (document.isCode(marker.start) || marker.start < document.contentStart || (last && marker.start < last.end))
        continue;
      // Markers in a row go as one, so that the space around them is judged once.
      const gap = last && document.text.slice(last.end, marker.start);
      const joins = last && (gap === "" || (gap === " " && last.kept + marker.kept === ""));
      if (joins) Object.assign(last, { end: marker.end, kept: last.kept + marker.kept });
      else markers.push(marker);
    }
    const subjects = subjectsAmong(document, markers);
    // A text that speaks of one marker may well be showing the others.
    const isFromChatbot = subjects.size === 0 && markers.some(({ isAlsoText }) => !isAlsoText);
    for (const marker of markers) {
      const { source, kept, isAlsoText, ...at } = marker;
      if (subjects.has(marker) || (isAlsoText && !isFromChatbot && /\w/.test(document.text.charAt(at.start - 1))))
        continue;
      report({
        at,
        garbles: at,
        message: `This is a marker left by ${source}, which ${target.label} shows as stray characters`,
        fix: (isFromChatbot ? repair : guess)(
          kept ? "Keep only the text that it wraps" : "Remove the marker",
          substitute(kept ? at : withSpareSpace(document, at), kept),
        ),
      });
    }
  },
});

/** The markers that the text is about, and that cite nothing. */
function subjectsAmong(document: Document, markers: readonly Span[]): ReadonlySet<Span> {
  const shown = markers.filter((marker) => isOnShow(document, marker));
  const discussed = markers.filter((marker) => isDiscussed(document, marker));
  // In an answer that is full of citations, one may well follow "delete the file".
  return new Set(discussed.length * 2 > markers.length - shown.length ? [...shown, ...discussed] : shown);
}

/** In quotes, behind words that bring an example, or as all that an item or a row's first cell holds. */
function isOnShow({ text }: Document, { start, end }: Span): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 24), start), text.slice(end, end + 24)];
  const isQuoted = /(?:^|[\s(])["'“‘«「]$/.test(before) && /^[.,]?["'”’»」]/.test(after);
  const isExample = /\b(?:such as|e\.g\.,?|for example,?) $/i.test(before);
  // "…what they like [cite: 3]." ends its sentence, as a citation does.
  const isNamed =
    /\b(?:like|called|an?|the|(?:marker|tag|token|string|pattern)s?:?) $/i.test(before) && /^,? [\p{L}[]/u.test(after);
  const isKeyOfRow = /(?:^|\n)\| *$/.test(before) && /^ *\|/.test(after);
  // "[cite_start]" touches the claim that it opens.
  const opensNothing = text.slice(start, end).endsWith("_start]") && /^(?:\s|[.,?]|$)/.test(after);
  const isWholeItem = /(?:^|\n) *(?:[-*+]|\d+\.) $/.test(before) && /^ *(?:\n|$)/.test(after);
  return isQuoted || isExample || isNamed || isKeyOfRow || opensNothing || isWholeItem;
}

const ABOUT_MARKERS =
  /\b(?:markers?|citations?|artifacts?|regex|ChatGPT|Gemini|Perplexity|DeepSeek|Copilot|Grok|strip|remov\w+|delet\w+|appears?|looks? like)\b/i;

/** It stands as a word of a sentence that is about such things. A marker with private characters was never typed. */
function isDiscussed({ text, lines }: Document, { start, end }: Span): boolean {
  const standsAsWord =
    /[\p{L},:] $/u.test(text.slice(Math.max(0, start - 2), start)) && !/[\uE200-\uE206]/.test(text.slice(start, end));
  const line = lines.at(start);
  return (
    standsAsWord &&
    ABOUT_MARKERS.test(withoutDebris(text.slice(Math.max(line.start, start - 200), Math.min(line.end, end + 200))))
  );
}

/** `[web:2]` is `[2]`, where the answer lists a second source. */
function asCitation(document: Document, marker: string): string {
  const number = Number(marker.replace(/\D/g, ""));
  return listedNumbersOf(document).has(number) ? `[${number}]` : "";
}

/** Takes the space along that would otherwise be doubled, trail the line or precede punctuation. */
function withSpareSpace({ text, lines }: Document, { start, end }: Span): Span {
  const line = lines.at(start);
  const opensLine = /^[\s>]*(?:[-*+] +|\d+[.)] +|#+ +)?$/.test(
    text.slice(line.start, Math.min(start, line.start + 40)),
  );
  if (opensLine) return { start, end: text[end] === " " ? end + 1 : end };
  return {
    start: text[start - 1] === " " && /^\**(?:[\s.,;:!?)。，]|$)/.test(text.slice(end, end + 4)) ? start - 1 : start,
    end,
  };
}
