import { expect, it } from "vitest";
import { check, fix } from "../../src/index.ts";
import { md } from "../support/rule-cases.ts";

const BAD = "##Bad heading";
const linesOf = (blocks, options) => check(blocks.join("\n\n"), options).findings.map(({ line }) => (line + 1) / 2);

it.each([
  ["a range", [BAD, "<!-- proofmark-disable heading-marker -->", BAD, "<!-- proofmark-enable -->", BAD], [1, 5]],
  ["all rules", ["<!-- proofmark-disable -->", BAD, "** a b **"], []],
  ["only the rules named", ["<!-- proofmark-disable broken-emphasis, secret -->", BAD], [2]],
  ["the next line with text", ["<!-- proofmark-disable-next-line heading-marker -- a hashtag -->", BAD, BAD], [3]],
  ["the file, from its end", [BAD, "<!-- proofmark-disable-file heading-marker -->"], []],
  [
    "markdownlint's ids",
    ["<!-- markdownlint-disable MD018 MD013 -->", BAD, "<!-- markdownlint-enable md018 -->", BAD],
    [4],
  ],
  ["markdownlint's names on one line", [`${BAD} <!-- markdownlint-disable-line no-missing-space-atx -->`, BAD], [2]],
  [
    "markdownlint's capture",
    ["<!-- markdownlint-capture -->", "<!-- markdownlint-disable -->", BAD, "<!-- markdownlint-restore -->", BAD],
    [5],
  ],
  ["by a comment in capitals", ["<!-- MARKDOWNLINT-DISABLE MD018 -->", BAD], []],
  ["nothing that markdownlint lacks", ["<!-- markdownlint-disable -->", "[a](javascript:b)"], [2]],
  ["nothing from inside code", [md`'<!-- proofmark-disable -->'`, BAD], [2]],
])("silences %s", (_, blocks, expected) => {
  expect(linesOf(blocks)).toEqual(expected);
});

it("reads MDX comments", () => {
  expect(linesOf(["{/* proofmark-disable-next-line */}", BAD, BAD], { path: "a.mdx" })).toEqual([3]);
});

it("does not fix what is silenced", () => {
  const silenced = `<!-- proofmark-disable-next-line -->\n${BAD}\n\n`;
  expect(fix(`${silenced}${BAD}\n`).text).toBe(`${silenced}## Bad heading\n`);
});

it("warns of a rule name that is mistyped", () => {
  expect(check("<!-- proofmark-disable heading-markr -->\n").findings).toMatchObject([
    {
      rule: "invalid-directive",
      severity: "warning",
      message: expect.stringContaining('Did you mean "heading-marker"?'),
    },
  ]);
});

it("warns of a directive that is mistyped", () => {
  expect(check("<!-- proofmark-ignore -->\n").findings[0].message).toContain('Did you mean "proofmark-disable"?');
});

it("covers a whole table or fence with disable-next-line", () => {
  const comment = "<!-- proofmark-disable-next-line -->";
  expect(linesOf([comment, "| a | b |\n|---|\n| 1 | 2 |", comment, md`'''js\nf(“a”);\n'''`])).toEqual([]);
});
