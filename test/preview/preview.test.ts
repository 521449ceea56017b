import { tests as specExamples } from "commonmark-spec";
import { toHtml } from "hast-util-to-html";
import { describe, expect, it } from "vitest";
import { elementsIn, hasClass, textIn } from "../../src/convert/hast.ts";
import { excerptOf, wholeOf } from "../../web/preview/excerpt.ts";
import { leavesOf } from "../../web/preview/pieces.ts";
import { previewOf } from "../../web/preview/preview.ts";

const asSource = (markdown) =>
  elementsIn(previewOf(markdown).tree)
    .filter((node) => hasClass(node, "as-source"))
    .map(textIn);

/** Selects from the start of the shown text `from` to the end of the shown text `to`. */
function select(markdown, from, to = from) {
  const preview = previewOf(markdown);
  const values = leavesOf(preview.tree).map(({ value = "" }) => value);
  const first = values.findIndex((value) => value.includes(from));
  const last = values.findIndex((value, index) => index >= first && value.includes(to));
  return excerptOf(
    preview,
    { leaf: first, offset: values[first].indexOf(from) },
    { leaf: last, offset: values[last].indexOf(to) + to.length },
  );
}

describe("shows as source", () => {
  it.each([
    ["front matter", "---\ntitle: A\n---\n\nText\n", ["---\ntitle: A\n---"]],
    ["math", "So $a_1 * b_2$ and\n\n$$\nx^2\n$$\n", ["$a_1 * b_2$", "$$\nx^2\n$$"]],
    ["dialects", ":::tip\nSee [[Note]] {{ x }}\n:::\n", [":::tip", "[[Note]]", "{{ x }}", ":::"]],
    ["images", "![A](https://example.com/a.png) ![B](b.png)\n", ["![A](https://example.com/a.png)", "![B](b.png)"]],
    ["extra cells", "| a |\n| - |\n| 1 | **2** |\n", ["**2**"]],
    ["scripts", "<script>go()</script>\n", ["<script>go()</script>"]],
    ["comments", "A <!-- b --> c\n", ["<!-- b -->"]],
    [
      "both tags of an element with a handler",
      'A <b onclick="x()">b\nc</b>\n\n<i>d</i>\n',
      ['<b onclick="x()">', "</b>"],
    ],
    ["tags left open", "<details>\n\nList<T> <b>x\n", ["<details>", "<T>", "<b>"]],
    [
      "links that run or are empty",
      "[a](javascript:go()) [](https://example.com)\n",
      ["[a](javascript:go())", "[](https://example.com)"],
    ],
    ["unused definitions", "[a][b][^c]\n\n[b]: /b\n[d]: /d\n\n[^c]: C\n\n[^e]: E\n", ["[d]: /d", "[^e]: E"]],
    ["HTML in a quote, without its margin", "> <style>\n> a {}\n> </style>\n", ["<style>\na {}\n</style>"]],
    ["nothing that it can render", "<details><summary>A</summary>\n\n<kbd>B</kbd><br>C\n\n</details>\n", []],
  ])("%s", (_name, markdown, expected) => expect(asSource(markdown)).toEqual(expected));
});

const TABLE = "| Name | Open |\n| :-- | --: |\n| Ash | Yes |\n| **Birch** tree | No |\n| Cedar | Partial |\n";
const LIST = "3. One *two*\n   - Three\n   - Four\n4. Five\n5. Six\n";

describe("the Markdown of a selection", () => {
  it.each([
    ["words", "One two three.\n", "two", "two", "two"],
    ["a cut through emphasis", "One __two three__ four.\n", " three", "fo", "__three__ fo"],
    ["a cut through a link", "See [the long page](/a 'T') now.\n", "long", "no", "[long page](/a 'T') no"],
    ["escapes and entities", "A \\* &amp; &copy; :tada: b\\_c d.\n", "&", "b_c", "&amp; &copy; :tada: b\\_c"],
    ["what would open a block", "See rule 1. It holds.\n", "1.", "It", "1\\. It"],
    ["a whole heading", "## Big plan\n\nText\n", "Big", "plan", "## Big plan"],
    ["a word of a heading", "## Big plan\n\nText\n", "plan", "plan", "plan"],
    ["a heading and more", "## Big plan\n\nText here\n", "plan", "Text", "## plan\n\nText"],
    ["lines of a quote", "> One two\n> three four\n", "two", "three", "two\nthree"],
    ["an alert", "> [!NOTE]\n> Never do that\n", "do", "that", "do that"],
    ["an item", LIST, "Five", "Five", "4. Five"],
    ["nested items", LIST, "Three", "Four", "- Three\n- Four"],
    ["items of two levels", LIST, "Four", "Fi", "3.\n   - Four\n4. Fi"],
    ["a task", "- [x] Done it\n- [ ] Next\n- [ ] Last\n", "it", "Next", "- [x] it\n- [ ] Next"],
    ["a cell", TABLE, "Yes", "Yes", "Yes"],
    ["cells of a row", TABLE, "Birch", "No", "| Name | Open |\n| :-- | --: |\n| **Birch** tree | No |"],
    ["the head", TABLE, "Name", "Open", "| Name | Open |\n| :-- | --: |"],
    ["code", "- Run:\n\n  ~~~sh\n  one\n    two\n  three\n  ~~~\n", "  two", "thr", "~~~sh\n  two\nthr\n~~~"],
    ["inline code", "Run `` a`b c `` now\n", "c", "no", "`` c `` no"],
    ["inline code that wraps, whole", "- Run `a\n  b c` now\n", "c", "no", "`a\nb c` no"],
    ["a space alone", "One *two* three\n", " ", " ", ""],
    ["a formula, whole", "So $a + b$ holds.\n", "b$", "ho", "$a + b$ ho"],
    ["both tags", "Press <kbd>Ctrl</kbd> and go.\n", "trl", "and", "<kbd>Ctrl</kbd> and"],
    [
      "definitions",
      "A [b][c] d[^e] f.\n\nG\n\n[c]: /c\n\n[^e]: E\n",
      "b",
      " f",
      "[b][c] d[^e] f\n\n[c]: /c\n\n[^e]: E",
    ],
    ["everything", "\n* One\n\n\nTwo  \n\n", "One", "Two", "\n* One\n\n\nTwo  \n\n"],
  ])("%s", (_name, markdown, from, to, expected) => expect(select(markdown, from, to)["text/markdown"]).toBe(expected));
});

it("gives the same selection as text and as HTML", () => {
  expect(select(TABLE, "tree", "Cedar")["text/plain"]).toBe("Name\tOpen\nBirch tree\tNo\nCedar\tPartial");
  expect(select(TABLE, "Yes")).toMatchObject({ "text/plain": "Yes", "text/html": "Yes" });
  expect(select(LIST, "ive", "Six")).toMatchObject({
    "text/plain": "4. ive\n5. Six",
    "text/html": '<ol start="4"><li>ive</li>\n<li>Six</li></ol>',
  });
  expect(select("```sh\nnpm ci\nnpm test\n```\n", "npm test")).toMatchObject({
    "text/plain": "npm test",
    "text/html": '<pre><code class="language-sh">npm test\n</code></pre>',
  });
});

it("marks math and writes links within the text as the HTML writer does", () => {
  expect(wholeOf(previewOf("# A\n\n[$x$](#a)\n"))["text/html"]).toBe(
    '<h1 id="a">A</h1>\n<p><a href="#a"><span class="as-source math math-inline" title="Math">$x$</span></a></p>',
  );
});

it("keeps the structure in plain text", () => {
  const markdown = `# Title\n\nSee [this](https://example.com/),  \nnow.\n\n${LIST}\n---\n\n> - [x] Done\n\n\`\`\`js\ngo()\n\`\`\`\n`;
  expect(wholeOf(previewOf(markdown))["text/plain"]).toBe(
    "Title\n\nSee this (https://example.com/),\nnow.\n\n3. One two\n   - Three\n   - Four\n4. Five\n5. Six\n\n---\n\n> - [x] Done\n\n```js\ngo()\n```",
  );
});

it("loads nothing in any example of the CommonMark spec, and gives each selected word its source", () => {
  for (const example of specExamples) {
    const preview = previewOf(example.markdown.replaceAll("→", "\t"));
    expect(toHtml(preview.tree)).not.toMatch(/<(?:img|script|style|iframe)/);
    for (const [leaf, { value = "", data }] of leavesOf(preview.tree).entries()) {
      const word = /[a-z]{3,}/.exec(value);
      if (!word || !example.markdown.includes(word[0])) continue;
      const excerpt = excerptOf(preview, { leaf, offset: word.index }, { leaf, offset: word.index + word[0].length });
      expect(excerpt["text/markdown"], `${example.number}: ${data.piece.kind}`).toContain(word[0]);
    }
  }
});
