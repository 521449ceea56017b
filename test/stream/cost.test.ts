import { expect, it, vi } from "vitest";
import { LONG_ANSWERS } from "../../bench/long-answers.mjs";
import { createHealer, heal } from "../../src/stream/heal.ts";

const parsed = vi.hoisted(() => ({ characters: 0 }));

vi.mock("../../src/document/parser.ts", async (original) => {
  const parser = await original<typeof import("../../src/document/parser.ts")>();
  const parseGfm = (text: string, limits) => {
    parsed.characters += text.length;
    return parser.parseGfm(text, limits);
  };
  return { ...parser, parseGfm };
});

function costOf(work: () => unknown): number {
  parsed.characters = 0;
  work();
  return parsed.characters;
}

function dearestChunk(answer: string): number {
  const healer = createHealer();
  return Math.max(...(answer.match(/.{1,61}/gs) ?? []).map((chunk) => costOf(() => healer.push(chunk))));
}

it.each(Object.entries(LONG_ANSWERS))("parses no more for a chunk of a longer answer: %s", (_name, answerOf) => {
  const short = dearestChunk(answerOf(200));
  expect(short).toBeGreaterThan(0);
  expect(dearestChunk(answerOf(800))).toBeLessThan(short * 1.5);
});

it.each(["a", "[", "`a", ">\n", "\n", "$$\nx^2 + y^2 = z^2\n", "\\[\n", "\\(", "<a ", "|"])(
  "heals a run of %j in linear work",
  (unit) => {
    const cost = (length: number): number => costOf(() => heal(unit.repeat(length / unit.length)));
    expect(cost(40_000)).toBeLessThan(cost(10_000) * 6);
  },
);
