import fc from "fast-check";
import { expect, it } from "vitest";
import { parseDocument } from "yaml";
import { isPlainYaml } from "../../src/rules/blocks/front-matter-syntax.ts";

const SEED = Number(process.env.FUZZ_SEED ?? 20_261_225);
const RUNS = Number(process.env.FUZZ_RUNS ?? 1500) * 20;

const KEYS = ["title", "Title", "tags", "a-b", "null", "NULL", "true", "True", "x1"];
const WORDS = ["tea", "1.5", "a/b", "...", "été", "茶", '"a: b"', "'#c'", "[a, b]", "[]", "|", ">-"];
const SIGNS = [..." :#-?*&!%@`\"'\\,[]{}|>\t\u0085\u2028\uFEFF", ": ", " #", "- "];

const value = fc
  .array(fc.oneof({ weight: 3, arbitrary: fc.constantFrom(...WORDS) }, fc.constantFrom(...SIGNS)), { maxLength: 3 })
  .map((parts) => parts.join(""));
const line = fc
  .tuple(
    fc.constantFrom("", "", "", " ", "  ", "  ", "    "),
    fc.constantFrom(...KEYS.map((key) => `${key}: `), "- ", ""),
    value,
  )
  .map((parts) => parts.join(""));
const texts = fc.array(line, { minLength: 1, maxLength: 4 }).map((lines) => `${lines.join("\n")}\n`);

it("vouches only for YAML in which the parser finds no fault", () => {
  const vouchedFor = fc.sample(texts, { seed: SEED, numRuns: RUNS }).filter(isPlainYaml);
  expect(vouchedFor.length).toBeGreaterThan(RUNS / 50);
  expect(vouchedFor.filter((text) => parseDocument(text).errors.length > 0)).toEqual([]);
});

it.each([
  "title: Tea, and how to brew it\ntags: [tea, 'hot drinks']\n",
  "description: >-\n  Two lines: of\n  text\nsidebar:\n  order: 2\nauthors:\n  - a\n  - b\n",
])("vouches for %j", (text) => expect(isPlainYaml(text)).toBe(true));
