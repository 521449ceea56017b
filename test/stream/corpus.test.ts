import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createHealer, heal } from "../../src/stream/heal.ts";
import { viewOf } from "./view.ts";

const CORPUS = process.env.HEAL_CORPUS;
/** Every prefix is tried of one file in so many. */
const SAMPLING = 12;

function readCorpus(): string[] {
  const folder = CORPUS ?? "";
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.md[cx]?$/.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => readFileSync(path, "utf8"));
}

describe.runIf(CORPUS)("on the folder in HEAL_CORPUS", () => {
  it("leaves finished files untouched, and settles blocks that parse as in the whole", () => {
    const texts = readCorpus().map((text) => text.trimEnd());
    const touched = texts.filter((text) => heal(text) !== text).length;
    const misdivided = texts.filter((text) => {
      const healer = createHealer();
      const blocks = [...healer.push(text).settled, ...healer.end().settled];
      const types = (source: string): string => viewOf(source).shown.match(/‹\w+›/g)?.join("") ?? "";
      return blocks.map(types).join("") !== types(text);
    }).length;
    console.log({ files: texts.length, touched, misdivided });
    expect(touched / texts.length).toBeLessThan(0.05);
    expect(misdivided / texts.length).toBeLessThan(0.01);
  });

  it("seldom shows what the finished file does not", () => {
    const texts = readCorpus().filter((_, index) => index % SAMPLING === 0);
    const counts = { files: texts.length, prefixes: 0, unhealed: 0, healed: 0, unfinished: 0, cutAddresses: 0 };
    for (const text of texts) {
      const final = viewOf(text);
      const [plain, careful] = [createHealer(), createHealer({ unfinished: true })];
      for (let length = 1; length <= text.length; length++) {
        const character = text.charAt(length - 1);
        const views = {
          unhealed: viewOf(text.slice(0, length)),
          healed: viewOf(plain.push(character).text),
          unfinished: viewOf(careful.push(character).text),
        };
        counts.prefixes++;
        for (const [name, { shown }] of Object.entries(views)) if (!final.shown.startsWith(shown)) counts[name]++;
        if (views.healed.addresses.some((address) => !final.addresses.includes(address))) counts.cutAddresses++;
      }
    }
    console.log(counts);
    expect(counts.healed).toBeLessThan(counts.unhealed);
    expect(counts.cutAddresses).toBe(0);
  }, 900_000);
});
