import { expect, test } from "vitest";
import { Addresses } from "../../src/edit/address.ts";
import { blocksOf, outlineOf, selectWithin } from "../../src/edit/reading.ts";
import { viewOf } from "./support.ts";

const PAGE = "top\n# T\n## A\na a a a a a a a\n### A1\na a a a a a a a\n## B\nb\n";
const words = (text) => text.match(/\S+/g)?.length ?? 0;

test("the outline gives each part's lines and cost, subsections included", () => {
  expect(outlineOf(viewOf(PAGE).document, words, 2)).toEqual([
    [1, 1, 1, "@top"],
    [2, 8, 25, "# T"],
    [3, 6, 20, "## A"],
    [7, 8, 3, "## B"],
  ]);
});

test.each([
  [26, PAGE, []],
  [16, "top\n# T\n## A\na a a a a a a a\n## B\nb\n", ["A1 5-6"]],
  [6, "top\n# T\n## B\nb\n", ["A 3-6"]],
  [0, "", ["@top 1-1", "T 2-8"]],
])("a budget of %i takes whole sections and names the rest", (budget, content, left) => {
  const view = viewOf(PAGE);
  const { spans, tokens, omitted } = selectWithin(new Addresses(view), budget, (span) =>
    words(view.document.slice(span)),
  );
  expect(spans.map((span) => view.document.slice(span)).join("")).toBe(content);
  expect(tokens).toBe(words(content));
  expect(omitted.map(({ section, line, end_line }) => `${section} ${line}-${end_line}`)).toEqual(left);
});

test("blocks keep addresses, HTML, code in headings and list structure", () => {
  const text =
    "---\na: 1\n---\n## The `x` flag\n\nSee [it](https://a.test).\n\n - a\n   - b\n\n<br>\n\n```js title=a\nf()\n```\n\n[r]: /u\n";
  expect(blocksOf(viewOf(text).document)).toEqual([
    { type: "front_matter", content: "a: 1", language: "yaml" },
    { type: "heading", content: "The `x` flag", level: 2 },
    { type: "paragraph", content: "See [it](https://a.test)." },
    { type: "list", content: " - a\n   - b" },
    { type: "html", content: "<br>" },
    { type: "code_block", content: "f()", language: "js", meta: "title=a" },
    { type: "definition", content: "[r]: /u" },
  ]);
});
