import { expect, it } from "vitest";
import { displayWidth } from "../../src/document/width.ts";

it.each([
  ["Latin letters", "café", 4],
  ["a combining accent", "cafe\u0301", 4],
  ["Han and kana", "茶とコーヒー", 12],
  ["Hangul in parts", "한글".normalize("NFD"), 4],
  ["an emoji", "a🚀", 3],
  ["a sign as text", "\u26A0", 1],
  ["a sign as an emoji", "\u26A0\uFE0F", 2],
  ["a skin tone", "👍🏽", 2],
  ["a family", "👨\u200D👩\u200D👧", 2],
  ["two flags", "🇰🇷🇳🇿", 4],
  ["a keycap", "1\uFE0F\u20E3", 2],
  ["a zero-width space", "a\u200Bb", 2],
])("measures %s", (_, text, width) => expect(displayWidth(text)).toBe(width));
