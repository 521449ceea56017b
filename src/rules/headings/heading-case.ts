import { type Document, perDocument } from "../../document/document.ts";
import type { Edit } from "../../document/edit.ts";
import { proseOf } from "../../document/prose.ts";
import { matchesOf, span } from "../../document/span.ts";
import { closest, type NodeOf } from "../../document/tree.ts";
import { type FixEdit, guess, restyle, substitute } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { oneOf } from "../../engine/rule-options.ts";
import { withText } from "../restylings.ts";

export const headingCase = defineRule({
  id: "heading-case",
  severity: "error",
  cause: "other",
  fixes: ["restyle", "guess"],
  concerns: "style",
  summary: "A heading that is not in the case that `heading_case` says",
  why: "Off until that is set to `sentence` or `title`. Code, acronyms and words with inner capitals stay, and so do names that the text itself writes with a capital. Other names cannot be known, so lowering a word is a guess unless the text itself writes it small.",
  options: { headingCase: oneOf("The capitals in headings", ["sentence", "title"]) },
  examples: [{ style: { headingCase: "sentence" }, bad: "## Install The CLI\n", good: "## Install the CLI\n" }],
  check({ document, options: { headingCase: wanted }, report }) {
    if (!wanted) return;
    for (const heading of document.nodes("heading")) {
      const edits = recased(document, heading, wanted);
      if (edits.length === 0) continue;
      const title = `Use ${wanted} case`;
      const mayLowerName = wanted === "sentence" && edits.some((edit) => lowersUnknownWord(document, edit));
      report({
        at: heading,
        message: `The house style writes headings in ${wanted} case`,
        fix: mayLowerName
          ? guess(title, edits, { review: "Check that no name lost its capital" })
          : restyle(title, edits, anyCase),
      });
    }
  },
});

const anyCase = withText("heading", (text) => text.toLowerCase());

/** One with no capital but its first letter, and no part of a path or name such as `index.js`. */
const PLAIN_WORD = /(?<![^\s("“*_[])\p{L}\p{Ll}*(?:['’-]\p{Ll}+)*(?=[)"”*_\]]*[,:.?!]?(?:\s|$))/gu;
/** A letter, or the filler that stands for code. */
const WORD_CHARACTER = /[\p{L}\u2E2E]/u;
const MINOR_WORDS = new Set("a an and as at but by for from in into nor of on or per the to via vs with".split(" "));
/** These keep their small letter, even as the first word. */
const LOWERCASE_NAMES = new Set("npm npx pnpm pip uv curl ssh kubectl nginx systemd eslint webpack macos".split(" "));

function recased(document: Document, heading: NodeOf<"heading">, wanted: "sentence" | "title"): FixEdit[] {
  const prose = proseOf(document, heading);
  return matchesOf(prose, PLAIN_WORD).flatMap(({ 0: word, index }) => {
    const start = heading.start + index;
    if (!document.isProse(start) || LOWERCASE_NAMES.has(word)) return [];
    const initial = word.charAt(0);
    const withInitial = (letter: string): FixEdit[] =>
      letter === initial ? [] : [substitute(span(start, start + 1), letter)];

    const before = prose.slice(0, index);
    const opensPhrase = !WORD_CHARACTER.test(before) || /[:.?!—–] *$/.test(before);
    // In sentence case, a first word that is written small may be the name of a command.
    if (opensPhrase) return wanted === "title" && !/^\p{Lu}/u.test(word) ? withInitial(initial.toUpperCase()) : [];
    // "Plan A"
    if (word.length === 1) return [];
    const isLast = !WORD_CHARACTER.test(prose.slice(index + word.length));
    const isMinor = MINOR_WORDS.has(word.toLowerCase()) && !isLast;
    const wantsCapital = !isMinor && (wanted === "title" || namesOf(document).has(word));
    return withInitial(wantsCapital ? initial.toUpperCase() : initial.toLowerCase());
  });
}

/** The words that paragraphs write with a capital in the middle of a sentence, outside links. */
const namesOf = perDocument((document) => {
  const words = document
    .matchProse(/(?<=[\p{Ll},] )\p{Lu}\p{Ll}+/gu)
    .filter(({ index }) => closest(document.leafAt(index), "paragraph", "link")?.type === "paragraph");
  return new Set(words.map(([word]) => word));
});

function lowersUnknownWord(document: Document, { start }: Edit): boolean {
  const word = /^\p{Lu}\p{Ll}*/u.exec(document.text.slice(start, start + 40))?.[0];
  return word !== undefined && !commonWordsOf(document).has(word.toLowerCase());
}

/** Those that are surely no names, since the text writes them small. */
const commonWordsOf = perDocument(
  (document) => new Set([...MINOR_WORDS, ...document.matchProse(/(?<= )\p{Ll}+/gu).map(([word]) => word)]),
);
