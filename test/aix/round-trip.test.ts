import { describe, expect, it } from "vitest";
import { type CopyFormat, convert, validate } from "../../src/index.ts";
import { PRIVATE_KEY_BODY, privateKey } from "../support/secrets.ts";
import { ANSWER } from "./answer.ts";

const HTML = convert(ANSWER, { to: "html" }).text;
const TEXT = convert(ANSWER, { to: "text" }).text;

const findings = (text: string, format?: CopyFormat, source = ANSWER) =>
  validate(source, { copy: { text, format } }).tests[5]?.findings ?? [];

/** As "line element change". */
const differences = (...copy: Parameters<typeof findings>) =>
  findings(...copy).map((found) => ("element" in found ? `${found.line} ${found.element} ${found.change}` : ""));

describe("a faithful copy", () => {
  it.each([
    ["markdown", `\uFEFF${ANSWER.replaceAll("\n", "\r\n")}`],
    ["html", HTML],
    ["html", convert(ANSWER, { to: "html", standalone: true }).text],
    [
      "html",
      `Version:0.9\r\nStartHTML:0105\r\nEndHTML:0900\r\n<html><body><!--StartFragment-->${HTML}<!--EndFragment-->`,
    ],
    ["text", TEXT],
    [
      "text",
      TEXT.replace(/ +\| +/g, "\t")
        .replace(/^=.*\n/m, "")
        .replaceAll("- ", "• "),
    ],
  ])("in %s is recognised, and passes (%#)", (copyFormat, text) => {
    const result = validate(ANSWER, { copy: { text } });
    expect(result.tests[5]?.findings).toEqual([]);
    expect(result).toMatchObject({ level: "strict", copyFormat });
  });

  it.each([
    '<pre><div><div>python</div><div><button>Copy code</button></div><div><code class="hljs language-python"><span>def</span> hello():\n    return 1\n</code></div></div></pre>',
    '<div><div><span>Python</span><button aria-label="Copy"></button></div><pre><code>def hello():\n    return 1</code></pre></div>',
    '<div>python</div><div>Copy code</div><pre><code class="language-py">def hello():<br>&nbsp;&nbsp;&nbsp;&nbsp;return 1</code></pre>',
    '<pre><div>Python<span>Run</span></div><div class="cm-content"><div>def hello():</div><div>    return 1</div></div></pre>',
  ])("may dress a code block as chat interfaces do (%#)", (block) => {
    expect(differences(HTML.replace(/<pre>.*<\/pre>/s, block))).toEqual([]);
  });

  it("may wrap items in paragraphs, format by style, and draw a tick over Yes", () => {
    const html = HTML.replace("<li>Tools</li>", "<li><p>Tools</p></li>")
      .replace("<strong>graphs</strong>", '<span style="font-weight:700">gra</span><b>phs</b>')
      .replace(">Yes<", '><span aria-hidden="true">✓</span><span class="sr-only">Yes</span><');
    expect(differences(`<div class="message">${html}</div>`)).toEqual([]);
  });

  it("may typeset formulas", () => {
    const katex =
      '<span class="katex"><span class="katex-mathml"><math><semantics><mi>x</mi><annotation encoding="application/x-tex">x^2</annotation></semantics></math></span><span class="katex-html" aria-hidden="true">x2</span></span>';
    expect(differences(`<p>So ${katex} grows.</p>`, "html", "So \\(x^2\\) grows.\n")).toEqual([]);
  });

  it("may show raw HTML and alerts as source", () => {
    const source = "<div>A <b>box</b></div>\n\n> [!NOTE]\n> Mind it.\n";
    const html = `<pre>&lt;div>A &lt;b>box&lt;/b>&lt;/div></pre><blockquote>[!NOTE] Mind it.</blockquote>`;
    expect(differences(html, "html", source)).toEqual([]);
  });

  it("may wrap the lines and cells of plain text", () => {
    const source = "One two three four.\n\n| A | B |\n| --- | --- |\n| red green | blue black |\n";
    expect(
      differences("One two\nthree four.\n\nA      B\n-----  -----\nred    blue\ngreen  black\n", "text", source),
    ).toEqual([]);
  });

  it("may have a line of dashes within a paragraph, beside a separator", () => {
    const source = "One\n\n---\n\nTwo\n────\nThree\n\n---\n\nFour\n";
    expect(differences("One\n\n───\n\nTwo\n────\nThree\n\n───\n\nFour\n", "text", source)).toEqual([]);
  });

  it("gets a warning for Markdown that is respelt, and for added text", () => {
    expect(findings(ANSWER.replace("*crews*", "_crews_"))).toMatchObject([{ line: 3, severity: "warning" }]);
    expect(findings(`<p>The assistant said this:</p>${HTML}`)).toMatchObject([
      { change: "added", severity: "warning" },
    ]);
  });
});

describe("a damaged copy", () => {
  it.each([
    ["## 1. Features", "### 1. Features", "5 heading transformed"],
    ["## 1. Features\n", "", "5 heading lost"],
    ["**graphs**", "graphs", "3 bold lost"],
    ["*crews*", "crews", "3 italic lost"],
    ["`run()`", "run()", "3 inline-code lost"],
    ["[the guide](https://example.com/guide)", "the guide", "3 link lost"],
    ["/guide)", "/other)", "3 link transformed"],
    ["[1]", "", "3 citation lost"],
    ["  - Checkpoints", "- Checkpoints", "8 list-item transformed"],
    ["- Tools\n", "", "9 list-item lost"],
    ["Then:\n", "", "11 paragraph lost"],
    ["2. Start it", "- Start it", "14 list-item transformed"],
    ["\n---\n", "\n", "16 separator lost"],
    [/^\| Platform.*No \|\n/ms, "", "18 table lost"],
    ["---: |", "--- |", "19 table-alignment lost"],
    ["| Yes |", "| ✓ |", "20 table-row transformed"],
    ["| Kit | No |\n", "", "21 table-row lost"],
    ["```python", "```", "23 code-language lost"],
    ["    return", "return", "23 code-block transformed"],
    [/^1\. Platform manual.*/m, "", "30 sources lost"],
  ])("in Markdown or HTML, with %s as %j, has one finding", (from, to, expected) => {
    const damaged = ANSWER.replace(from, to);
    expect(differences(damaged, "markdown")).toEqual([expected]);
    expect(differences(convert(damaged, { to: "html" }).text, "html")).toEqual([expected]);
  });

  it.each([
    [" (https://example.com/guide)", "", "3 link lost"],
    ["[1]", "", "3 paragraph transformed"],
    ["  - Checkpoints", "- Checkpoints", "8 list-item transformed"],
    ["- Tools", "Tools", "9 list-item transformed"],
    ["2. Start", "Start", "14 list-item transformed"],
    [/─+/, "", "16 separator lost"],
    [/Graphs +\| +Yes/, "Graphs Yes", "20 table-row transformed"],
    [/Kit +\| +No\n/, "", "21 table-row lost"],
    [/ +return/, "return", "25 code-block transformed"],
    [/ +def hello.*return 1/s, "", "23 code-block lost"],
  ])("in plain text, with %s as %j, has one finding", (from, to, expected) => {
    expect(differences(TEXT.replace(from, to), "text")).toEqual([expected]);
  });

  it("tells a moved block, and blocks that ran together", () => {
    expect(differences("B b.\n\nC c.\n\nA a.\n", "markdown", "A a.\n\nB b.\n\nC c.\n")).toEqual(["1 paragraph moved"]);
    expect(differences("<p>One. Two.</p>", "html", "One.\n\nTwo.\n")).toEqual(["3 paragraph transformed"]);
  });

  it("does not find a lost block at the start of a longer one", () => {
    expect(differences("<p>Yes, it is so.</p>", "html", "Yes\n\nYes, it is so.\n")).toEqual(["1 paragraph lost"]);
  });

  it("names each loss when there are more than an exact diff can afford", () => {
    const items = Array.from({ length: 4000 }, (_, index) => `- Item ${index}\n`);
    const copy = items.filter((_, index) => index % 2 === 0).join("");
    const lost = items.flatMap((_, index) => (index % 2 === 1 ? `${index + 1} list-item lost` : []));
    expect(differences(copy, "markdown", items.join(""))).toEqual(lost);
  });

  it("never quotes a line of a private key", () => {
    const [kept = "", lost = ""] = PRIVATE_KEY_BODY.split("\n");
    const found = findings(privateKey(kept), "text", `\`\`\`text\n${privateKey(PRIVATE_KEY_BODY)}\n\`\`\`\n`);
    expect(found).toHaveLength(1);
    expect(JSON.stringify(found)).not.toContain(lost.slice(0, 12));
  });
});
