import { expect, test } from "vitest";
import { convert } from "../../src/index.ts";

function read(html: string): { text: string; lines: number[] } {
  const { text, losses } = convert(html, { from: "html", to: "github" });
  return { text: text.trimEnd(), lines: losses.map(({ line }) => line) };
}

const wordItem = (level: number, marker: string, words: string): string =>
  `<p style="mso-list:l0 level${level} lfo1"><![if !supportLists]><span style="mso-list:Ignore">${marker}</span><![endif]>${words}</p>\n`;

test.each([
  ["markup in text", "<p>1. *a* &lt;b&gt; snake_case</p>", "1\\. \\*a\\* \\<b> snake_case"],
  ["spaces inside emphasis", "<b>a </b>b<i> c</i><i>d</i>", "**a** b *cd*"],
  ["tags without syntax", "H<sub>2</sub>O <kbd>K</kbd> <u>u</u>", "H<sub>2</sub>O <kbd>K</kbd> <ins>u</ins>"],
  ["breaks", "a<br>b<br><br>c<br>", "a\\\nb\n\nc"],
  ["an address before a break", "www.example.com.<br>a", "www\\.example.com.\\\na"],
  ["a leading rule", "<hr><p>a: b</p><hr>", "***\n\na: b\n\n---"],
  ["a title", "<title>T</title><p>a</p>", "# T\n\na"],
  ["Google Docs", '<b style="font-weight:normal"><p>a <span style="font-weight:700">b</span></p></b>', "a **b**"],
  ["bold around blocks", "<b><p>a</p><ul><li>b</li></ul></b>", "**a**\n\n- **b**"],
  ["Word's lists", wordItem(1, "1.", "a") + wordItem(2, "·", "b") + wordItem(1, "2.", "c"), "1. a\n   - b\n2. c"],
  ["a sublist beside its item", "<ul><li>a</li><ul><li>b</li></ul><li>c</li></ul>", "- a\n  - b\n- c"],
  [
    "tasks",
    '<ul><li>\n<label><input type="checkbox" checked>a</label><li><input type="checkbox"> b</ul>',
    "- [x] a\n- [ ] b",
  ],
  [
    "highlighted code",
    '<div class="highlight-python"><div><pre><span class="linenos">1</span>a = 1\n</pre></div></div>',
    "```python\na = 1\n```",
  ],
  ["a link in code", '<code>Vec&lt;<a href="t.html">T</a>&gt;</code>', "`Vec<`[`T`](t.html)`>`"],
  ["a base", '<base href="https://example.com/a/"><a href="b">c</a>', "[c](https://example.com/a/b)"],
  ["a late image", '<img src="blank.gif" data-src="a.png" alt="b">', "![b](a.png)"],
  [
    "KaTeX",
    'a <span class="katex"><math><mi>x</mi><annotation encoding="application/x-tex">x_1</annotation></math><span>x1</span></span> b',
    "a $x_1$ b",
  ],
  ["MathJax", '<div class="math">\\[a^2\\]</div>', "$$\na^2\n$$"],
  [
    "an admonition",
    '<div class="admonition warning"><p class="admonition-title">Warning</p><p>a</p></div>',
    "> [!WARNING]\n> a",
  ],
  [
    "a folded section",
    "<details><summary>a &lt;b</summary>c</details>",
    "<details>\n<summary>a &#60;b</summary>\n\nc\n\n</details>",
  ],
  [
    "links within the page",
    '<a href="#s1">a</a> <a href="#p">b</a><section id="s1"><h2>My part<a class="headerlink" href="#s1">¶</a></h2><p id="p">c</p></section>',
    '[a](#my-part) [b](#p)\n\n## My part\n\n<a id="p"></a>c',
  ],
  [
    "a table",
    '<table><caption>T</caption><tr><th>a<th align="right">b<tr><td><p>c|d</p><p>e</p><td><code>f|g</code></table>',
    "T\n\n| a | b |\n| --- | ---: |\n| c\\|d<br>e | `f\\|g` |",
  ],
  ["copied rows", "<tr><td>a</td><td>b</td></tr>", "| | |\n| --- | --- |\n| a | b |"],
])("reads %s without loss", (_, html, text) => {
  expect(read(html)).toEqual({ text, lines: [] });
});

test.each([
  ["navigation", '<nav><a href="/">Home</a></nav>', ""],
  ["a script", "<script>go()</script>", ""],
  ["hidden text", '<p style="display: none">b</p>', ""],
  ["a drawing", "<svg><text>b</text></svg>", ""],
  ["a form field", '<input value="b">', ""],
  ["a script's address", '<a href="javascript:go()">b</a>', "b"],
  ["a video", '<video><source src="b.mp4"></video>', "[b.mp4](b.mp4)"],
  ["MathML", "<math><mi>b</mi></math>", "b"],
  ["letters as numbers", '<ol type="a"><li>b</ol>', "1. b"],
  ["an unused anchor", '<h2 id="old">b</h2>', "## b"],
  ["a layout table", "<table><tr><td><h2>b</h2><td>c</table>", "## b\n\nc"],
  ["a list in a cell", "<table><tr><th>b<tr><td><ul><li>c<li>d</ul></table>", "| b |\n| --- |\n| • c<br>• d |"],
  [
    "merged cells",
    '<table><tr><th colspan="2">b<tr><td rowspan="2">c<td>d<tr><td>e</table>',
    "| b | |\n| --- | --- |\n| c | d |\n| | e |",
  ],
])("reports %s at its line", (_, html, text) => {
  expect(read(`<p>a</p>\r\n\r\n${html}`)).toEqual({ text: `a\n\n${text}`.trimEnd(), lines: [3] });
});

test("gives back the Markdown that the HTML was made from", () => {
  const markdown = "# A\n\nB[^1] $c_1$ [d](#a)\n\n> [!NOTE]\n> E\n\n- [x] f\n  1. g\n\n```c++\nh\n```\n\n[^1]: I\n";
  expect(read(convert(markdown, { to: "html" }).text)).toEqual({ text: markdown.trimEnd(), lines: [] });
});
