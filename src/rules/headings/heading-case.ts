import { type Document, perDocument } from "../../document/document.ts";
import type { Edit } from "../../document/edit.ts";
import { proseOf } from "../../document/prose.ts";
import { closest, type NodeOf } from "../../document/tree.ts";
import type { FixEdit } from "../../engine/exceptions.ts";
import { substitute } from "../../engine/exceptions.ts";
import { guess, restyle } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { oneOf } from "../../engine/rule-options.ts";
import { withText } from "../restylings.ts";

const SMALL_WORDS = new Set("a an and as at but by for from in into nor of on or per the to via vs with".split(" "));
const SMALL_NAMES = new Set("npm npx pnpm pip uv curl ssh kubectl nginx systemd eslint webpack macos".split(" "));
const anyCase = withText("heading", (text) => text.toLowerCase());

/** Words with a capital in the middle of a sentence are names. */
const namesOf = perDocument((document) => {
  const words = [...document.matchProse(/(?<=[\p{Ll},] )\p{Lu}\p{Ll}+/gu)];
  return new Set(
    words
      .filter(({ index }) => closest(document.leafAt(index), "paragraph", "link")?.type === "paragraph")
      .map(([word]) => word),
  );
});

const smallWordsOf = perDocument(
  (document) => new Set([...SMALL_WORDS, ...[...document.matchProse(/(?<= )\p{Ll}+/gu)].map(([word]) => word)]),
);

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

function lowersUnknownWord(document: Document, { start }: Edit): boolean {
  const word = /^\p{Lu}\p{Ll}*/u.exec(document.text.slice(start, start + 40))?.[0];
  return word !== undefined && !smallWordsOf(document).has(word.toLowerCase());
}

function recased(document: Document, heading: NodeOf<"heading">, wanted: "sentence" | "title"): FixEdit[] {
  const prose = proseOf(document, heading);
  const words = [...prose.matchAll(/(?<![^\s("“*_[])\p{L}\p{Ll}*(?:['’-]\p{Ll}+)*(?=[)"”*_\]]*[,:.?!]?(?:\s|$))/gu)];
  return words.flatMap(({ 0: word, index }) => {
    const start = heading.start + index;
    const before = prose.slice(0, index);
    const opensPhrase = !/[\p{L}\u2E2E]/u.test(before) || /[:.?!—–] *$/.test(before);
    const isSmall = SMALL_WORDS.has(word.toLowerCase()) && /[\p{L}\u2E2E]/u.test(prose.slice(index + word.length));
    if (!document.isProse(start) || (word.length === 1 && !opensPhrase) || (opensPhrase && /^\p{Lu}/u.test(word)))
      return [];
    // A name such as npm keeps its small letter, even first.
    if (SMALL_NAMES.has(word) || (opensPhrase && wanted === "sentence")) return [];
    const wantsCapital = wanted === "title" ? opensPhrase || !isSmall : namesOf(document).has(word) && !isSmall;
    const initial = wantsCapital ? word.charAt(0).toUpperCase() : word.charAt(0).toLowerCase();
    return initial === word.charAt(0) ? [] : substitute({ start, end: start + 1 }, initial);
  });
}
