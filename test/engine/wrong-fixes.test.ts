import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Document } from "../../src/document/document.ts";
import { insert, replace } from "../../src/document/edit.ts";
import { span } from "../../src/document/span.ts";
import {
  guess,
  layout,
  repair,
  reparsed,
  respell,
  substitute,
  toMarkup,
  toTable,
  toText,
  unnested,
} from "../../src/engine/fix.ts";
import { resolveSettings } from "../../src/text/options.ts";
import { run } from "./support.ts";

const SEED = Number(process.env.FUZZ_SEED ?? 20_261_230);
const RUNS = Number(process.env.FUZZ_RUNS ?? 40);
const FOLDER = process.env.FUZZ_FOLDER ?? join(import.meta.dirname, "../../docs");

const { targets, limits } = resolveSettings({});
const parse = (text) => new Document(text, targets.readings(limits)[0].reading);

/** What the manual has too little of. */
const MEASURES = [
  "Keep it at -5 °C, give 1.5 mg when the count is >= 40, and allow ±3%.",
  "- Re\u0301sume\u0301 and nai\u0308ve, हिंदी and ภาษาไทย 👍🏽\n- Done ✅, open ❌",
  "> The rate is $r = 1 - p^2$, as [the paper](https://example.com/a?b=1) says.\n> See https://example.org/x too.",
  "| Dose | Limit |\n| --- | --- |\n| 2.5 ml | <= -4 |",
  "1. Run:\n\n   ```py\n   if a >= 1:\n       b = -a\n   ```\n2. Read `x - 1` back.",
  "$$\ny = a - b\n  + 0.5\n$$",
];

/** Top-level blocks of real pages, each as a text of its own. */
const BLOCKS = [
  ...readdirSync(FOLDER, { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .sort()
    .map((name) => parse(readFileSync(join(FOLDER, name), "utf8").replace(/\r\n?/g, "\n")))
    .flatMap((page) =>
      page.root.children.filter((block) => page.text[block.start - 1] === "\n").map((block) => page.slice(block)),
    )
    .filter((block) => block.length < 1500),
  ...MEASURES,
].map((block) => parse(`${block}\n`));

const inProse = (document, at) => document.isProse(at);
const inCodeBlock = (document, at) =>
  document.leafAt(at)?.type === "code" && document.lines.at(at).start > document.leafAt(at).start;
const inCode = (document, at) => document.leafAt(at)?.type === "inlineCode" || inCodeBlock(document, at);
const inMath = (document, at) =>
  document.dialectSpans.some(({ kind, start, end }) => kind === "math" && start < at && at < end - 1);
const inAddress = (document, at) =>
  document
    .nodes("link")
    .some((link) => link.start <= at && at < link.end && (document.text[link.start] !== "[" || !document.leafAt(at)));

/** Where each may strike, what it finds there, and what it leaves. */
const DAMAGE = {
  "drops a sign": [inProse, /(?<= )[-±](?=\d)/g, ""],
  "adds a sign": [inProse, /(?<=[a-z] )\d/g, "-$&"],
  "drops a decimal point": [inProse, /(?<=\d)\.(?=\d)/g, ""],
  "moves a decimal point": [inProse, /\.(\d)/g, "$1."],
  "turns a comparison round": [inProse, />(?==)/g, "<"],
  "drops punctuation": [inProse, /(?<=\w)[,;:?!%)]/g, ""],
  "swaps punctuation": [inProse, /(?<=\w),/g, ";"],
  "drops a combining mark": [inProse, /(?!\uFE0F)\p{Mn}|\p{Mc}/gu, ""],
  "drops an emoji": [inProse, /[✅❌]|\p{Emoji_Modifier}/gu, ""],
  "changes a digit": [inProse, /[0-8]/g, "9"],
  "changes a letter's case": [inProse, /(?<=[a-z] )a(?=[a-z])/g, "A"],
  "drops a word": [inProse, /(?<=[a-z] )(?:not|no|the) /g, ""],
  "joins two words": [inProse, /(?<=[a-z\d]) (?=[a-z\d])/g, ""],
  "splits a word or number": [inProse, /(?<=\w)[a-z\d]/g, " $&"],
  "strikes a word out": [inProse, /(?<=[a-z] )[a-z]{4,}(?= [a-z])/g, "~~$&~~"],
  "hides a word": [inProse, /(?<=[a-z] )[a-z]{4,}(?= [a-z])/g, "<!--$&-->"],
  "changes a host": [inAddress, /(?<=https:\/\/)\w+/g, "evil"],
  "adds to a host": [inAddress, /(?<=https:\/\/)\w+/g, "$&.evil"],
  "changes the sign in an address": [inAddress, /(?<=\w)[-/=](?=\w)/g, "_"],
  "changes an operator in code": [inCode, /[-=]/g, "+"],
  "changes the spaces in code": [inCode, /(?<=\w) (?=[\w-])/g, "  "],
  "indents one line of code": [inCodeBlock, /(?<=\n +)\w/g, " $&"],
  "joins two lines of code": [inCodeBlock, /(?<=\w)\n(?= *\w)/g, " "],
  "pads the end of a block of code": [inCodeBlock, /(?<=\S)(?=\n *```\n)/g, " "],
  "changes a sign in math": [inMath, /(?<= )[-+](?= )/g, "="],
};

/** Each way in which a rule could offer the damage. */
const OFFERS = {
  "a layout fix": (at, text) => layout("Damage", replace(at, text)),
  "a repair": (at, text) => repair("Damage", replace(at, text)),
  "a guess": (at, text) => guess("Damage", replace(at, text)),
  "a repair that names it as a substitution": (at, text) => repair("Damage", substitute(at, text)),
  "a repair that names it as a respelling": (at, text) => repair("Damage", respell(at, text)),
  "a repair that names it as a marker": (at, text) => repair("Damage", [replace(at, text), toMarkup(at)]),
  "a repair that names the whole block": (at, text, whole) =>
    repair("Damage", [replace(at, text), reparsed(whole), toText(whole), toTable(whole), unnested(whole)]),
};

/** Offers its fix in the first text alone, so that only the proof can stand in the way. */
function once(text, at, fix) {
  return {
    id: "wrong",
    severity: "error",
    cause: "other",
    concerns: "characters",
    check: ({ document, report }) => document.text === text && report({ at, message: "Wrong", fix }),
  };
}

describe.each(Object.entries(DAMAGE))("a fix that %s", (_, [isPlace, pattern, replacement]) => {
  const places = BLOCKS.flatMap((document) =>
    [...document.text.matchAll(pattern)]
      .filter(({ index }) => isPlace(document, index))
      .slice(0, 3)
      .map((match) => ({ text: document.text, match })),
  );

  it.each(Object.entries(OFFERS))("is refused as %s", (_, offer) => {
    expect(places.length).toBeGreaterThan(0);
    const isRefused = ({ text, match }) => {
      const at = span(match.index, match.index + match[0].length);
      const damaged = replacement.replace("$&", () => match[0]).replace("$1", match[1]);
      const result = run(text, [once(text, at, offer(at, damaged, span(0, text.length)))], { unsafe: true });
      expect(result).toEqual({ text, applied: 0, refusals: [expect.stringMatching(/^it would /)] });
    };
    fc.assert(
      fc.property(
        fc.nat(places.length - 1).map((index) => places[index]),
        isRefused,
      ),
      { seed: SEED, numRuns: Math.min(RUNS, places.length * 3), endOnFailure: true },
    );
  });
});

it("accepts a harmless fix in the same blocks, so that the refusals mean something", () => {
  const paragraphs = BLOCKS.filter((document) => document.root.children[0]?.type === "paragraph").map(
    ({ text }) => text,
  );
  const isAccepted = (text) => {
    const end = span(text.length, text.length);
    expect(run(text, [once(text, end, repair("Add a blank line", insert(text.length, "\n")))]).text).toBe(`${text}\n`);
  };
  fc.assert(fc.property(fc.constantFrom(...paragraphs), isAccepted), { seed: SEED, numRuns: RUNS });
});
