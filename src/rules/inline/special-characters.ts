import type { Document } from "../../document/document.ts";
import type { Line } from "../../document/lines.ts";
import { isEscaped } from "../../document/prose.ts";
import type { Restyling } from "../../document/shape.ts";
import { type Span, spanOfMatch } from "../../document/span.ts";
import { closest } from "../../document/tree.ts";
import type { FixEdit } from "../../engine/exceptions.ts";
import { substitute } from "../../engine/exceptions.ts";
import { guess, restyle } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { codePointName } from "../../engine/wording.ts";
import { markerAt } from "../lists/item-edits.ts";

interface Kind {
  readonly name: string;
  readonly characters: string;
  readonly plain: string;
}

const SPACE: Kind = { name: "a no-break or thin space", characters: "\u00A0\u202F\u2007\u2009\u200A", plain: " " };
const KINDS: readonly Kind[] = [
  SPACE,
  { name: "a look-alike hyphen", characters: "\u2010\u2011", plain: "-" },
  { name: "a soft hyphen", characters: "\u00AD", plain: "" },
  { name: "a curly quote", characters: "“”", plain: '"' },
  { name: "a curly quote", characters: "‘’", plain: "'" },
];
const KIND_OF = new Map(KINDS.flatMap((kind) => [...kind.characters].map((character) => [character, kind])));
const SPECIAL = new RegExp(`[${[...KIND_OF.keys()].join("")}]`, "g");
const SPECIAL_RUN = new RegExp(`[${SPACE.characters}][ ${SPACE.characters}]*|${SPECIAL.source}`, "g");

const inPlainCharacters: Restyling = (shape) => [
  shape.type === "text"
    ? { ...shape, value: shape.value?.replace(SPECIAL, (special) => KIND_OF.get(special)?.plain ?? "") ?? "" }
    : shape,
];

export const specialCharacters = defineRule({
  id: "special-characters",
  severity: "error",
  cause: "other",
  fixes: ["restyle", "guess"],
  concerns: "style",
  summary: "Curly quotes, non-breaking hyphens and no-break spaces in prose",
  why: "They look like the plain characters, and defeat a search for them. Dashes stay, and so does a language's own punctuation: the quotes of Chinese, Japanese and German, and the spaces of French. Code is left alone. Where the plain character would open a block, the fix is a guess.",
  examples: [{ bad: "# Tea\n\nIt’s read\u2011only.\n", good: "# Tea\n\nIt's read-only.\n" }],
  check({ document, report }) {
    for (const [line, found] of foundByLine(document)) {
      const isOwn = ownPunctuationOf(line);
      const specials = found.filter((at) => !isOwn(at.start - line.start));
      const [first] = specials;
      if (!first) continue;
      const edits = specials.map((at) => inPlain(document, line, at));
      const character = document.text.charAt(first.start);
      const more = specials.length > 1 ? `, and the line has ${specials.length - 1} more such` : "";
      const title = "Write the plain characters";
      const marker = /(?<=^[\s>]*)(?:[-*+>]|\d+[.)])(?=\s)/.exec(line.text);
      report({
        at: first,
        message: `${codePointName(character)} is ${KIND_OF.get(character)?.name}, which a search for the plain text misses${more}`,
        fix: changesBlocks(line)
          ? guess(title, [...edits, ...(marker ? [markerAt(line.start + marker.index, marker[0])] : [])])
          : restyle(title, edits, inPlainCharacters),
      });
    }
  },
});

function foundByLine(document: Document): [Line, Span[]][] {
  const byLine: [Line, Span[]][] = [];
  for (const match of document.matchProse(SPECIAL_RUN)) {
    const link = closest(document.leafAt(match.index), "link");
    if (link && document.text[link.start] !== "[") continue;
    const last = byLine.at(-1);
    if (last && match.index < last[0].end) last[1].push(spanOfMatch(match));
    else byLine.push([document.lines.at(match.index), [spanOfMatch(match)]]);
  }
  return byLine;
}

/** Whether the character at a column belongs to the language of the line. */
function ownPunctuationOf({ text }: Line): (column: number) => boolean {
  const ideographs = text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu)?.length ?? 0;
  const isChineseOrJapanese = ideographs > (text.match(/[\p{sc=Latin}\p{sc=Hangul}]+/gu)?.length ?? 0);
  // In a string of JSON, a straight quote would end it.
  const hasOwnQuotes = isChineseOrJapanese || /"\w+": ?"/.test(text) || /[„‚]/.test(text);
  const isFrench = /[«»àâçèéêîôù]|\b(?:les?|la|des|est|et|une?|pour|vous)\b/i.test(text);
  return (column) => {
    const [before, character, after] = [text.charAt(column - 1), text.charAt(column), text.charAt(column + 1)];
    if (KIND_OF.get(character) === SPACE) return isFrench && (before === "«" || /[:;!?»%]/.test(after));
    const isApostrophe = character === "’" && /^\p{sc=Latin}{2}$/u.test(before + after);
    return hasOwnQuotes && "“”‘’".includes(character) && !isApostrophe;
  };
}

/** At either end of a line, plain spaces would indent or break it, so there none is left. */
function inPlain(document: Document, line: Line, at: Span): FixEdit {
  const kind = KIND_OF.get(document.text.charAt(at.start)) as Kind;
  // A backslash before it is shown, and would escape the plain one.
  if (kind !== SPACE)
    return substitute(at, (kind.plain && isEscaped(document.text, at.start) ? "\\" : "") + kind.plain);
  const before = document.text.slice(Math.max(line.start, at.start - 40), at.start);
  if (at.end === line.end) return substitute(at, document.slice(at).endsWith("  ") && before.trim() ? "  " : "");
  return substitute(at, before === "" || before.endsWith(" ") || /^[\s>]*$/.test(before) ? "" : " ");
}

/** The line would become blank, or open a list, quote or heading. */
function changesBlocks({ text }: Line): boolean {
  const start = text.slice(0, 60);
  return /^[ \t>]*[\u00A0\u202F\u2007-\u200A]\s*(?:$|(?:[-*+>]|#+|\d+[.)])\s)|^[\s>]*[\u2010\u2011]\s/.test(start);
}
