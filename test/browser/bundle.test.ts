import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import * as browserBuild from "../../dist/browser.js";
import * as nodeBuild from "../../dist/index.js";
import { EXAMPLES } from "../../web/page/examples.ts";
import { BROKEN, MENDED } from "../support/workspace.ts";
import { openSite } from "./chromium.ts";
import { MARKDOWN, MDX, RULE_EXAMPLES } from "./documents.ts";
import { answer } from "./site/answer.js";

const ANSWER = `# Caf&eacute; &amp; bar :tada:

> [!NOTE]
> Keep **a < b** and {braces}, see <https://example.com/a>.[^1]

| Item | Price |
| ---- | ----: |
| 材料 | 3 |

- [x] done<br>
- [ ] <script>alert(1)</script>

[^1]: A note.
`;
const PAGE = "<h1>Caf&eacute;</h1><ul><li><a href='https://example.com/'>One</a><li><b>Two</b></ul><pre>x &lt; 1</pre>";
const CONVERSIONS = [
  ["to html", ANSWER, { to: "html" }, "Café &amp; bar 🎉"],
  ["to slack", ANSWER, { to: "slack" }, "*a &lt; b*"],
  ["to mdx", ANSWER, { to: "mdx" }, "\\{braces"],
  ["from html", PAGE, { from: "html", to: "github" }, "[One](https://example.com/)"],
  ["from csv", '\uFEFFname;note\r\nAda;"a|b"\r\n', { from: "csv", to: "github" }, "a\\|b"],
];

const checkAndFix = (text, options) => [
  ["check", text, options],
  ["fix", text, { ...options, unsafe: true }],
];
const SAME_AS_NODE = {
  "the rules' examples": RULE_EXAMPLES.flatMap(({ text, options }) => checkAndFix(text, options)),
  Markdown: Object.values(MARKDOWN).flatMap((text) => checkAndFix(text, { profile: "portable" })),
  MDX: Object.values(MDX).flatMap((text) => checkAndFix(text, { targets: "mdx" })),
};

let site: Awaited<ReturnType<typeof openSite>>;
beforeAll(async () => {
  site = await openSite();
}, 120_000);
afterAll(() => site?.close());

describe.each(["page", "worker"])("in a %s", (place) => {
  async function expectSameAsNode(calls) {
    const answers = await site.answerIn(place, calls);
    expect(answers).toEqual(answer(nodeBuild, calls));
    expect(site.faults).toEqual([]);
    return answers;
  }

  it("fixes a document", async () => {
    const [{ result }] = await expectSameAsNode([["fix", BROKEN]]);
    expect(result.text).toBe(MENDED);
  });

  it.each(Object.entries(SAME_AS_NODE))("checks and fixes %s as Node does", async (_name, calls) => {
    expect((await expectSameAsNode(calls)).filter(({ error }) => error)).toEqual([]);
  });

  it("cleans and validates as Node does", async () => {
    const texts = [...RULE_EXAMPLES, ...EXAMPLES].map(({ text }) => text);
    const answers = await expectSameAsNode(
      texts.flatMap((text) => [
        ["clean", text],
        ["validate", text],
      ]),
    );
    expect(answers.filter(({ error }) => error)).toEqual([]);
    expect(answers.some(({ result }) => result.changed)).toBe(true);
  });

  it.each(CONVERSIONS)("converts %s as Node does", async (_name, text, options, expected) => {
    const [{ result }] = await expectSameAsNode([["convert", text, options]]);
    expect(result.text).toContain(expected);
  });

  it("throws the errors that it exports", async () => {
    const answers = await expectSameAsNode([
      ["check", "", { profile: "agnet" }],
      ["convert", "", { to: "pdf" }],
      ["check", `${">".repeat(300)} deep`],
    ]);
    expect(answers).toMatchObject(
      ["OptionError", "OptionError", "LimitError"].map((error) => ({ error, isExported: true })),
    );
  });
});

it("exports what the Node build does", () => {
  expect(Object.keys(browserBuild).sort()).toEqual(Object.keys(nodeBuild).sort());
});

it("is within a tenth of the size that its page states", () => {
  const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
  const stated = Number(/(\d+) kB with gzip/.exec(read("docs/browser.md"))[1]);
  expect(Math.abs(gzipSync(read("dist/browser.js")).length / 1000 - stated)).toBeLessThan(stated / 10);
});
