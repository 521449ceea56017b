import type { Document } from "../../document/document.ts";
import { perDocument } from "../../document/document.ts";
import { rareCharactersOf } from "../../document/rare-characters.ts";
import { matchesOf, type Span, span, spanOfMatch } from "../../document/span.ts";
import { reparsed, substitute } from "../../engine/exceptions.ts";
import { repair } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { codePointName, counted, quoted } from "../../engine/wording.ts";

// Without the `u` flag, which makes this search several times slower: tags and selectors as surrogate pairs.
const HIDDEN =
  /[\u202A-\u202E\u2066-\u2069]+|(?:\uDB40[\uDC00-\uDC7F])+|(?:[\uFE00-\uFE0F]|\uDB40[\uDD00-\uDDEF]){3,}|(?:[\u200B\u200C\u2060-\u2064\uFEFF]|\u200D)+/g;
const MAY_HIDE = /[\u200B-\u2069\uDB40\uFEFF]|[\uFE00-\uFE0F]{3}/;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const WITHOUT_SPACES = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u;
/** Letters of scripts that shape with joiners, and the parts of emoji. */
const TAKES_JOINERS =
  /[^\P{L}\p{sc=Latin}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Cyrillic}\p{sc=Greek}]|[\p{M}\p{Extended_Pictographic}\p{Emoji_Modifier}]/u;

export const hiddenCharacters = defineRule({
  id: "hidden-characters",
  severity: "error",
  cause: "other",
  fixes: ["repair"],
  concerns: "characters",
  summary: "Invisible characters that reorder, hide or break text",
  why: "Bidirectional overrides make text read differently than it runs, tag characters carry instructions that only a model sees, and zero-width characters break searches and copied commands. Those that emoji, flags, Persian, Indic or Thai text need are left alone. One in a string of code, or that the text is about, has no fix.",
  advice: "Type the text, rather than paste it with its invisible characters.",
  origin: "text pasted with its invisible characters",
  examples: [{ bad: "Run the in\u200Bstaller.\n", good: "Run the installer.\n" }],
  check({ document, report }) {
    if (!MAY_HIDE.test(rareCharactersOf(document))) return;
    for (const match of matchesOf(document.text, HIDDEN)) {
      const at = spanOfMatch(match);
      const message = describe(document, at, match[0]);
      // The character may be all that keeps a fence from opening.
      const opensFence = /^(?:```|~~~)/.test(document.text.slice(at.end, at.end + 3));
      if (message)
        report({
          at,
          message,
          fix: isData(document, at)
            ? undefined
            : repair(
                "Remove the invisible characters",
                [substitute(at, ""), ...(opensFence ? [reparsed(span(at.end, document.text.length))] : [])],
                { stage: opensFence ? "fences" : undefined },
              ),
        });
    }
  },
});

const speaksOfThem = perDocument(({ text }) =>
  /zero.width|\b(?:ZWSP|ZWN?J|BOM)\b|U\+(?:200[B-D]|FEFF|202[A-E])/i.test(text),
);

/** Alone between quotes, or in a string or sample of code, the character is there on purpose. */
function isData(document: Document, { start, end }: Span): boolean {
  const { text } = document;
  if (/^(?:""|''|``|“”|‘’|\[\]|\/\/)$/.test(text.charAt(start - 1) + text.charAt(end)) && text.charAt(end + 1) !== "`")
    return true;
  if (!document.isCode(start)) return false;
  const before = text.slice(
    Math.max(document.lines.at(start).start, document.leafAt(start)?.start ?? 0, start - 500),
    start,
  );
  return speaksOfThem(document) || /["']/.test(before.replace(/\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g, ""));
}

function describe(document: Document, at: Span, run: string): string | undefined {
  const before = [...document.text.slice(Math.max(0, at.start - 2), at.start)].at(-1) ?? "\n";
  const after = [...document.text.slice(at.end, at.end + 2)][0] ?? "\n";
  const name = codePointName(run);
  const code = run.codePointAt(0) ?? 0;

  if (code >= 0xe0000 && code <= 0xe007f) {
    const hidden = [...run].map((tag) => String.fromCharCode((tag.codePointAt(0) ?? 0) - 0xe0000)).join("");
    const isFlag = before === "🏴" && /^[a-z\d]{3,6}\x7F$/.test(hidden);
    return isFlag
      ? undefined
      : `Invisible tag characters spell ${quoted(hidden.replace(/[^ -~]/g, ""))}, which a model reads and a person does not`;
  }
  if ((code >= 0xfe00 && code <= 0xfe0f) || code > 0xe007f)
    return `${counted([...run].length, "variation selector")} in a row can carry hidden data`;
  if (/[\u202A-\u202E\u2066-\u2069]/.test(run)) {
    const nearby = document.text.slice(Math.max(0, at.start - 200), at.end + 200);
    const isNeeded = RIGHT_TO_LEFT.test(nearby) && !/[\u202D\u202E]/.test(nearby);
    return isNeeded ? undefined : `${name} changes the direction of text, so it can read differently than it runs`;
  }
  return isNeededOrClaimed(document, at, run, before, after)
    ? undefined
    : `${name} is invisible, and breaks searches and copied text`;
}

function isNeededOrClaimed(document: Document, at: Span, run: string, before: string, after: string): boolean {
  if (run.length > 2) return false;
  if (/^[\u200C\u200D]+$/.test(run)) return TAKES_JOINERS.test(before) || TAKES_JOINERS.test(after);
  if (WITHOUT_SPACES.test(before + after)) return true;
  // Authors use one to show a fence inside a fence, to keep a mention or issue number quiet, or to let emphasis close.
  if ((before === "`" || after === "`") && document.isCode(at.start)) return true;
  if (
    (/^[@#:]$/.test(before) &&
      /\w/.test(after) &&
      !/^\s*#+$/.test(document.text.slice(document.lines.at(at.start).start, at.start))) ||
    /^[\p{P}]\*$|^\*\p{P}$/u.test(before + after)
  )
    return true;
  // At a heading or list marker, it is that rule's finding.
  const line = document.lines.at(at.start);
  const isAtMarker = /^[ \t>]*(?:#{1,6}|[-*+]|\d+[.)])?$/.test(
    document.text.slice(line.start, Math.min(at.start, line.start + 40)),
  );
  return isAtMarker && document.isProse(at.start) && (before === "#" || after === "#");
}
