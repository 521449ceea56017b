import type { Document } from "../../document/document.ts";
import { rewrite } from "../../document/edit.ts";
import { type Span, spanOfMatch } from "../../document/span.ts";
import { listedNumbersOf } from "../citations/source-list.ts";
import { repair } from "../fix.ts";
import { defineRule } from "../rule.ts";
import { DEBRIS, mayHoldDebris } from "./debris-patterns.ts";

export const chatDebris = defineRule({
  id: "chat-debris",
  severity: "error",
  cause: "other",
  fixes: ["repair"],
  summary: "Citation markers left by a chatbot",
  why: "They mean something only in the chat window they were copied from, and show as boxes or stray brackets everywhere else. Words and addresses that a marker wraps are kept, and so is its number if the text lists that source.",
  examples: [
    { bad: "[cite_start]Rent is due monthly[cite: 14].\n", good: "Rent is due monthly.\n" },
    { bad: "Logs are kept. :contentReference[oaicite:3]{index=3}\n", good: "Logs are kept.\n" },
  ],
  check({ document, target, report }) {
    if (!mayHoldDebris(document)) return;
    const found = DEBRIS.flatMap(({ source, pattern, keep, countsSources }) =>
      [...document.text.matchAll(pattern)].map((match) => ({
        ...spanOfMatch(match),
        source,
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
    for (const { source, kept, ...at } of markers) {
      report({
        at,
        garbles: at,
        message: `This is a marker left by ${source}, which ${target.label} shows as stray characters`,
        fix: repair(
          kept ? "Keep only the text that it wraps" : "Remove the marker",
          rewrite(kept ? at : withSpareSpace(document, at), kept),
          { alters: ["html", "dialect"] },
        ),
      });
    }
  },
});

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
