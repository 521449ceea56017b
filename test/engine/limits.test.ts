import { describe, expect, it } from "vitest";
import { check, fix, LimitError } from "../../src/index.ts";

describe("limits", () => {
  it.each([
    ["quotes", ">".repeat(100_000), "maxNesting"],
    ["lists on one line", `${"- ".repeat(300)}a`, "maxNesting"],
    [
      "lists by indentation",
      Array.from({ length: 300 }, (_, level) => `${"  ".repeat(level)}- a\n`).join(""),
      "maxNesting",
    ],
    ["emphasis within emphasis", `${"*".repeat(2000)}a${"*".repeat(2000)}`, "maxNesting"],
    ["brackets in front matter", `---\na: ${"[".repeat(40_000)}\n---\n`, "maxNesting"],
    ["unmatched emphasis", "*a_ ".repeat(200_000), "maxEmphasisMarkers"],
    ["size", "a".repeat(17 * 1024 * 1024), "maxMegabytes"],
  ])("refuse %s", (_, text, limit) => {
    expect(() => check(text)).toThrow(LimitError);
    expect(() => fix(text)).toThrow(
      expect.objectContaining({ limit, message: expect.stringContaining("limits.max_") }),
    );
  });

  it.each([
    ["table", `| a |\n| - |\n${"| **a** |\n".repeat(6000)}`],
    ["list", "* **a**\n".repeat(6000)],
    ["code block", `\`\`\`\n${"a_b_c_d_e\n".repeat(6000)}\`\`\`\n`],
    ["indented code block", "    a_b_c_d_e\n".repeat(6000)],
    ["horizontal rule", `${"- ".repeat(300)}\n`],
  ])("admit a long %s", (_, text) => {
    expect(check(text).findings).toEqual([]);
  });

  it("can be raised", () => {
    expect(check(`${">".repeat(250)} a`, { limits: { maxNesting: 300 } }).valid).toBe(true);
  });
});
