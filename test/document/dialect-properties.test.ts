import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { FILLER, mask } from "../../src/document/dialect/mask.ts";
import { scanDialects } from "../../src/document/dialect/scan.ts";
import { DIALECT_KINDS } from "../../src/document/dialect/spans.ts";
import { Document } from "../../src/document/document.ts";
import { DEFAULT_LIMITS } from "../../src/document/limits.ts";
import { fix } from "../../src/index.ts";

const SEED = Number(process.env.FUZZ_SEED ?? 20_261_225);
const RUNS = Number(process.env.FUZZ_RUNS ?? 1500);

const WHOLE = [
  "{% if a %}",
  "{{< b c >}}",
  "{{ d }}",
  "$" + "{e}",
  "[[f|g]]",
  "{#h}",
  "$i$",
  "\\(x^2\\)",
  "<!-- j -->",
];
const HALVES = ["{%", "%}", "{{<", ">}}", "{{", "}}", "[[", "]]", "$$", "$", "\\[", "\\]", "<!--", "-->", "<k>", "\\"];
const LINES = ["\n", "\n", "\n\n", "\n> ", "\n- ", "\n    ", "\n\t", "\n```", "\n:::note", "\n!!! tip", '\n=== "l"'];
const MARKDOWN = [
  "word",
  " ",
  " ",
  "😀",
  "`",
  "**",
  "|",
  "\n|-|-|\n",
  "[m](",
  "![",
  "](n)",
  ")",
  ' "',
  '")',
  "\n[o]: ",
  "\n##",
];

const texts = fc
  .array(fc.constantFrom(...WHOLE, ...HALVES, ...LINES, ...MARKDOWN), { maxLength: 24, size: "max" })
  .map((pieces) => pieces.join(""));
const kindSets = fc.oneof(fc.constant(DIALECT_KINDS), fc.subarray([...DIALECT_KINDS])).map((kinds) => new Set(kinds));
const holds = (check, numRuns = RUNS) => fc.assert(fc.property(texts, kindSets, check), { seed: SEED, numRuns });

describe("on any mix of dialect syntax", () => {
  it("spans are in order, apart, and of the kinds asked for", () => {
    holds((text, kinds) => {
      let from = 0;
      for (const { kind, start, end } of scanDialects(text, 0, kinds)) {
        expect([kinds.has(kind), from <= start, start < end, end <= text.length]).toEqual([true, true, true, true]);
        from = end;
      }
    });
  });

  it("masking changes nothing but characters of a span into filler", () => {
    holds((text, kinds) => {
      const spans = scanDialects(text, 0, kinds);
      const isHidden = (at: number): boolean => spans.some(({ start, end }) => start <= at && at < end);
      const unmasked = mask(text, spans).replaceAll(FILLER, (_, at) => (isHidden(at) ? text[at] : FILLER));
      expect(unmasked).toBe(text);
    });
  });

  it("no filler is left in the tree", () => {
    holds((text, dialects) => {
      const { root } = new Document(text, { grammar: "gfm", dialects, limits: DEFAULT_LIMITS });
      const SHOWN = ["children", "value", "url", "alt", "title"];
      expect(JSON.stringify(root, SHOWN)).not.toContain(FILLER);
    });
  });

  it("a fix writes no filler", () => {
    holds((text) => {
      expect(fix(text, { profile: "portable", unsafe: true }).text).not.toContain(FILLER);
    }, RUNS / 5);
  });
});

it("gives a linked image and its link each their own address and title", () => {
  const text = '[![a]({{ b }}/c.png "{{ d }}")]({{ e }})\n';
  const document = new Document(text, { grammar: "gfm", dialects: new Set(DIALECT_KINDS), limits: DEFAULT_LIMITS });
  expect(document.nodes("image")).toMatchObject([{ url: "{{ b }}/c.png", title: "{{ d }}" }]);
  expect(document.nodes("link")).toMatchObject([{ url: "{{ e }}" }]);
});
