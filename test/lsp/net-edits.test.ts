import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits, type Edit, OffsetMap } from "../../src/document/edit.ts";
import { SourceText } from "../../src/document/source-text.ts";
import { netEdits } from "../../src/lsp/net-edits.ts";

const textOf = (...parts: string[]) =>
  fc.array(fc.constantFrom("a", "b", "😀", "😁", "𝐀", ...parts)).map((all) => all.join(""));
const round = fc.array(fc.tuple(fc.nat(4), fc.nat(2), textOf("\n")), { maxLength: 4 });

/** Each step skips some characters and replaces some. */
function editsIn(text: string, steps: [number, number, string][]): Edit[] {
  const characters = [...text];
  const offsetOf = (count: number) => characters.slice(0, count).join("").length;
  let passed = 0;
  return steps.map(([skipped, replaced, inserted]) => {
    passed += skipped + replaced;
    return { start: offsetOf(passed - replaced), end: offsetOf(passed), text: inserted };
  });
}

test.each(["\n", "\r\n", "\r"])("does what its rounds did, in whole characters, with %j", (lineEnd) => {
  fc.assert(
    fc.property(textOf(lineEnd), fc.array(round, { maxLength: 4 }), (body, steps) => {
      const before = new SourceText(`\uFEFF${body}`);
      let after = before;
      const rounds = steps.map((step) => {
        const map = new OffsetMap(editsIn(after.text, step));
        after = after.edited(map.edits);
        return map;
      });
      const edits = netEdits(before, after, rounds);
      const inRaw = edits.map((edit) => ({
        ...edit,
        start: before.rawOffset(edit.start),
        end: before.rawOffset(edit.end),
      }));
      expect(new SourceText(applyEdits(before.raw, inRaw)).text).toBe(after.text);
      for (const { start, end, text } of edits)
        expect(`${before.text.slice(start, end)} ${text}`).not.toMatch(/\p{Cs}/u);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("keeps distant edits apart, and drops those that were taken back", () => {
  const before = new SourceText("one two three");
  const first = new OffsetMap([
    { start: 0, end: 3, text: "once" },
    { start: 4, end: 7, text: "2" },
  ]);
  const second = new OffsetMap([
    { start: 5, end: 6, text: "two" },
    { start: 12, end: 12, text: "!" },
  ]);
  expect(netEdits(before, before.edited(first.edits).edited(second.edits), [first, second])).toEqual([
    { start: 2, end: 2, text: "c" },
    { start: 13, end: 13, text: "!" },
  ]);
  expect(netEdits(before, before, [first])).toEqual([]);
});
