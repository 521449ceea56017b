import fc from "fast-check";
import { expect, it } from "vitest";
import { diffRows } from "../../web/workers/diff-rows.ts";

const textOf = ({ parts }) => parts.map(({ text }) => text).join("");

it("pairs a line with its mended self, though blank lines moved", () => {
  const rows = diffRows("# Plan\n* one\n\n* two\n", "# Plan\n\n- one\n- two\n");
  expect(rows.map((row) => `${row.kind} ${row.line} ${textOf(row)}`)).toEqual([
    "same 1 # Plan",
    "added 2 ",
    "removed 2 * one",
    "added 3 - one",
    "removed 3 ",
    "removed 4 * two",
    "added 4 - two",
  ]);
});

it("turns the input into the result", () => {
  const lines = fc.array(fc.constantFrom("", "a", "* a", "- a", "b c", "---", "é"));
  fc.assert(
    fc.property(lines, lines, (before, after) => {
      const rows = diffRows(...[before, after].map((all) => all.map((line) => `${line}\n`).join("")));
      const patched = before.filter(
        (_, index) => !rows.some(({ kind, line }) => kind === "removed" && line === index + 1),
      );
      for (const row of rows) {
        if (row.kind === "added") patched.splice(row.line - 1, 0, textOf(row));
        else if (row.kind !== "gap") expect(textOf(row)).toBe(before[row.line - 1]);
      }
      expect(patched).toEqual(after);
    }),
  );
});
