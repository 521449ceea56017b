import { tests as specExamples } from "commonmark-spec";
import fc from "fast-check";
import { markdownToHtml } from "satteri";
import { describe, expect, it } from "vitest";
import { check, fix } from "../../src/index.ts";
import { documents } from "../support/documents.ts";

const SEED = Number(process.env.FUZZ_SEED ?? 20_261_225);
const RUNS = Number(process.env.FUZZ_RUNS ?? 1500);

const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, "");
const wordsOf = (text) => text.match(/\p{L}{2,}/gu) ?? [];
const shown = (text) =>
  markdownToHtml(text, { features: { frontmatter: false } })
    .html.replace(/<!--.*?-->/gs, "")
    .replace(/&\w+;/g, " ");

/** The first word that `after` lacks, or has out of order. A fence that is removed takes its language along. */
function firstLostWord(before, after) {
  // The type of a callout may become its label, with a capital.
  const remaining = letters(after).toLowerCase();
  let from = 0;
  return wordsOf(before.replace(/(?<=```|~~~) ?(?:js|python|markdown|sh|ruby)\b/g, " ")).find((word) => {
    const at = remaining.indexOf(word.toLowerCase(), from);
    from = at + word.length;
    return at === -1;
  });
}

function expectSoundFix(text, options) {
  const once = fix(text, options);
  expect(fix(once.text, options).text).toBe(once.text);
  // These drop a language, a tag's name or a repeated address, or move sources, on purpose.
  if (
    once.fixed.some(
      ({ title, rule }) =>
        title === "Remove the fence" ||
        ["hard-break", "useless-link", "citation-style"].includes(rule) ||
        (rule === "bold" && text.includes("<b>")) ||
        (["bold-heading", "enumerated-sections"].includes(rule) && text.includes("<br>")),
    )
  )
    return;
  expect(firstLostWord(text, once.text)).toBeUndefined();
  expect(once.findings.map(({ rule, line }) => [rule, line])).toEqual(
    check(once.text, options).findings.map(({ rule, line }) => [rule, line]),
  );
}

describe.each([
  ["GitHub", {}],
  ["GitHub, with guesses", { unsafe: true }],
  ["a prompt, with guesses", { unsafe: true, targets: "prompt" }],
  ["MDX, with guesses", { unsafe: true, targets: "mdx" }],
  ["the agent profile", { unsafe: true, profile: "agent" }],
  ["the portable profile", { unsafe: true, profile: "portable" }],
  [
    "the portable profile, with every setting",
    {
      profile: "portable",
      style: {
        lineWrap: 30,
        emphasisMarker: "_",
        strongMarker: "__",
        fenceMarker: "tildes",
        listMarker: "*",
        listIndent: 2,
        listNumbering: "ones",
        hardBreak: "spaces",
      },
    },
  ],
  ["the aix profile", { unsafe: true, profile: "aix" }],
  ["GitHub and MDX", { targets: ["github", "mdx"] }],
])("for %s, fix never throws, is idempotent and loses no word", (_, options) => {
  it("on generated documents", () => {
    fc.assert(
      fc.property(documents, (text) => expectSoundFix(text, options)),
      { seed: SEED, numRuns: RUNS },
    );
  });

  it("on arbitrary text", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary", maxLength: 200 }), (text) => expectSoundFix(text, options)),
      { seed: SEED, numRuns: RUNS / 5 },
    );
  });

  it("on the examples of CommonMark", () => {
    expect(specExamples).toHaveLength(652);
    for (const { markdown } of specExamples) expectSoundFix(markdown.replaceAll("→", "\t"), options);
  });
});

it("keeps on the page every word that a CommonMark example showed", () => {
  for (const { markdown } of specExamples) {
    const text = markdown.replaceAll("→", "\t");
    const { text: fixed, fixed: applied } = fix(text, { unsafe: true });
    // Words that become front matter rightly leave the page.
    if (applied.some(({ rule }) => rule === "front-matter")) continue;
    const page = letters(shown(fixed));
    expect(
      wordsOf(shown(text).replace(/<[^>]*>/g, " ")).filter((word) => !page.includes(word)),
      text,
    ).toEqual([]);
  }
});

it("gives the same findings for every kind of line end", () => {
  fc.assert(
    fc.property(
      documents,
      (text) => void expect(check(`\uFEFF${text.replace(/\r?\n/g, "\r\n")}`)).toEqual(check(text)),
    ),
    { seed: SEED, numRuns: RUNS / 5 },
  );
});

it.each([
  ["a list that a fix brings out sets the bullet", "</div>\n* ---", { profile: "portable", unsafe: true }],
  ["a fix changes the style that a table shows", "|—|—|\n|---|---|\nalpha", { profile: "portable" }],
  ["two withheld fixes pass together", "    ```js\n* ```\ncode();```\n<Tab>", { targets: ["github", "mdx"] }],
])("leaves nothing to a second run when %s", (_, text, options) => expectSoundFix(text, options));
