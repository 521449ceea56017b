import { describe, expect, it } from "vitest";
import { translate } from "../../../src/convert/dialects/translate.ts";
import { DEFAULT_LIMITS } from "../../../src/document/limits.ts";
import { convert } from "../../../src/index.ts";
import { resolveSettings } from "../../../src/text/options.ts";
import { md, withCrlf } from "../../support/rule-cases.ts";

/** Each case is an input, the result, and the lines on which something is lost. */
function between(from, to, cases) {
  describe(`from ${from} to ${to}`, () => {
    it.each(Object.entries(cases))("%s", (_, [input, expected, lostLines = []]) => {
      const { text, losses } = convert(input, { from, to });
      expect(text).toBe(expected);
      expect(
        losses.map(({ line }) => line),
        JSON.stringify(losses),
      ).toEqual(lostLines);
      expect(convert(`\uFEFF${withCrlf(input)}`, { from, to }).text).toBe(`\uFEFF${withCrlf(expected)}`);
    });
  });
}

between("github", "mkdocs", {
  "leaves alone what works in both": ["*  odd   spacing\n\nTitle\n=====\n", "*  odd   spacing\n\nTitle\n=====\n"],
  "leaves a mistake of the author's as it is": ["** a **\n", "** a **\n"],
  "links follow their headings": [
    "## Café & tea\n\n## Café & tea\n\n[a](#café--tea-1)\n",
    "## Café & tea\n\n## Café & tea\n\n[a](#cafe-tea_1)\n",
  ],
  "also in a callout": ["## A & B\n\n> [!TIP]\n> [a](#a--b)\n", "## A & B\n\n!!! tip\n\n    [a](#a-b)\n"],
  "lists and breaks": ["Pack these:\n1. cups\\\n   blue\n   - two\n", "Pack these:\n\n1. cups  \n   blue\n    - two\n"],
  "what an extension provides stays, and is named": [
    "A.\n\nB[^1] $x^2$\n\n[^1]: C.\n",
    "A.\n\nB[^1] $x^2$\n\n[^1]: C.\n",
    [3, 3],
  ],
  "a loss has the input's line": [
    "Pack these:\n- a\n\nNext:\n- b\n\n```js foo\nx\n```\n",
    "Pack these:\n\n- a\n\nNext:\n\n- b\n\n```js\nx\n```\n",
    [7],
  ],
});

between("github", "docusaurus", {
  "a pipe after two backslashes stays in its cell": [
    "| a | b |\n| - | - |\n| x\\\\|y | 1 |\n| `x\\\\|y` | 2 |\n",
    "| a | b |\n| - | - |\n| x\\|y | 1 |\n| `x\\\\\\|y` | 2 |\n",
    [4],
  ],
});

between("mdx", "github", {
  "an expression with backticks is one code span": ["a {f(``, 1)} b\n", "a ```{f(``, 1)}``` b\n", [1]],
  "a string stays text": ['a {"&lt; ~b~"}\n', "a \\&lt; \\~b\\~\n"],
  "a title stays text": ['<Card title="a `b` ~c~" />\n', "**a \\`b\\` \\~c\\~**\n", [1]],
  "any space in an address is encoded": ['a <Link to="/a\u00A0b\tc">x</Link>\n', "a [x](/a%C2%A0b%09c)\n"],
});

between("starlight", "github", {
  "a title stays text": [
    "---\ntitle: '~a~ &lt; #'\n---\n\nb\n",
    "---\ntitle: '~a~ &lt; #'\n---\n\n# \\~a\\~ \\&lt; \\#\n\nb\n",
  ],
});

between("myst", "github", {
  "an image with nothing but options": ["```{image} a 1).png\n:alt: b [c\n```\n", "![b \\[c](a%201%29.png)\n\n"],
  "a page with a space in its name": ["{doc}`a <my page>`\n", "[a](my%20page.md)\n"],
});

between("pandoc", "github", {
  "an inline note takes no label that is in use": [
    "a^[one] b[^inline-1]\n\n[^inline-1]: two\n",
    "a[^inline-2] b[^inline-1]\n\n[^inline-1]: two\n\n[^inline-2]: one\n",
  ],
});

between("mkdocs", "github", {
  "what only Python-Markdown forgives": [
    "##Next steps\n\n**注意：**这是 [a](b c.md)\n",
    "## Next steps\n\n**注意**：这是 [a](b%20c.md)\n",
  ],
  "a bare pipe": [md`| a | b |\n| - | - |\n| 'x|y' | d |\n`, md`| a | b |\n| - | - |\n| 'x\\|y' | d |\n`],
  "an id and its link": ["## Setup {#start}\n\n[a](#start)\n", '## <a id="start"></a>Setup\n\n[a](#start)\n'],
  tabs: ['=== "One"\n    A.\n=== "Two"\n    B.\n', "**One**\n\nA.\n\n**Two**\n\nB.\n", [1, 3]],
  "nested admonitions": [
    "!!! note\n    A.\n\n    !!! danger\n        B **c** ++ctrl+c++.\n",
    "> [!NOTE]\n> A.\n>\n> > **Danger**\n> >\n> > B **c** <kbd>Ctrl</kbd>+<kbd>C</kbd>.\n",
  ],
  "what no other renderer reads": [
    '[TOC]\n\nTerm\n:   Meaning\n\n![a](b.png){ width="30" }\n',
    "[TOC]\n\nTerm\n:   Meaning\n\n![a](b.png)\n",
    [1, 4, 6],
  ],
  "an include": ['--8<-- "a.md"\n', '--8<-- "a.md"\n', [1]],
});

between("github", "mdx", {
  escapes: ["Call /a/{id} if n <5 or a < b, List<T>.\n", "Call /a/\\{id} if n \\<5 or a < b, List\\<T>.\n"],
  "code stays": [md`'{a}'\n\n'''\n<b> {c}\n'''\n`, md`'{a}'\n\n'''\n<b> {c}\n'''\n`],
  links: [
    "<https://example.com> <me@example.com> ![{a}](b.png)\n",
    "[https://example.com](https://example.com) [me@example.com](mailto:me@example.com) ![\\{a}](b.png)\n",
  ],
  HTML: [
    '<p align=center style="font-size: 2em">Hi\n<img src="a.png"></p>\n\n<!-- a */ b -->\n',
    '<p align="center" style={{ fontSize: "2em" }}>\nHi\n<img src="a.png" />\n</p>\n\n{/* a * / b */}\n',
  ],
  "a prompt's tags": ["<rules>\nBe {brief}.\n</rules>\n", "\\<rules>\nBe \\{brief}.\n\\</rules>\n"],
  "a tag without its mate": ['<div class="a">\n\n- b\n\n  </div>\n', '\\<div class="a">\n\n- b\n\n  \\</div>\n', [1]],
  "a module's keyword": ["import the data.\n", " import the data.\n"],
  "an indented inner fence": [
    md`'''md\n- a\n    '''\n    {b}\n    '''\n'''\n`,
    md`''''md\n- a\n    '''\n    {b}\n    '''\n''''\n`,
  ],
  "a marker that only its indent disarms": ["Text\n    1. more\n", "Text\n    1\\. more\n"],
  "a code span that wraps before a brace": [md`See 'a\n{b}' now.\n`, md`See 'a {b}' now.\n`],
  math: ["$$\n\\frac{a}{b}\n$$\n", md`'''math\n\\frac{a}{b}\n'''\n`, [1]],
  "a script": ["<script>\nif (a) {}\n</script>\n", md`'''html\n<script>\nif (a) {}\n</script>\n'''\n`, [1]],
});

between("docusaurus", "github", {
  components: [
    md`import Tabs from "t";\n\n<Tabs>\n    <TabItem label="npm">\n        '''make\n        all:\n        \tcc\n        '''\n    </TabItem>\n</Tabs>\n`,
    md`**npm**\n\n'''make\nall:\n\tcc\n'''\n`,
    [1, 3, 4],
  ],
  "expressions are never run": ['A {1 + 1}{" "}b {/* c */}\n', "A `{1 + 1}` b <!-- c -->\n", [1]],
  elements: [
    '<img src={require("./a.png").default} style={{ maxWidth: 300 }} className="b" />\n',
    '<img src="./a.png" style="max-width: 300px" class="b" />\n',
    [1],
  ],
  "a callout component": [
    '<Admonition type="tip" title="Save">\n  Often.\n</Admonition>\n',
    "> [!TIP]\n> **Save**\n>\n> Often.\n",
  ],
  "an id in a comment": ["## A {/* #b */}\n", '## <a id="b"></a>A\n'],
});

between("docusaurus", "mdx", {
  "JSX stays": [
    "<Card a={1} />\n\n<!-- b -->\n\n:::tip\nC.\n:::\n",
    "<Card a={1} />\n\n{/* b */}\n\n> **Tip**\n>\n> C.\n",
  ],
});

between("obsidian", "github", {
  "lines, marks and comments": ["One\n==two== %%three%%\n", "One\\\n<mark>two</mark> <!--three-->\n", [2]],
  "wiki links and anchors": [
    "## The Plan\n\n[[Other Note|b]] [c](#the%20plan)\n",
    "## The Plan\n\n[b](Other%20Note.md) [c](#the-plan)\n",
  ],
  "an embedded note": ["![[Other]]\n", "[Other](Other.md)\n", [1]],
  "a folded callout": ["> [!faq]- Why?\n> So.\n", "<details>\n<summary>Why?</summary>\n\nSo.\n\n</details>\n"],
});
between("github", "obsidian", {
  "wrapped lines and anchors": ["## The plan\n\nOne\n[two](#the-plan)\n", "## The plan\n\nOne [two](#The%20plan)\n"],
});

between("github", "jekyll", {
  "braces and math": [md`Use '{{ a }}' for $x^2$.\n`, md`Use {% raw %}'{{ a }}'{% endraw %} for $$x^2$$.\n`],
});
between("jekyll", "github", {
  "raw and highlight": [
    md`{% raw %}\n'''\n{{ a }}\n'''\n{% endraw %}\n\n{% highlight js %}\nb\n{% endhighlight %}\n`,
    md`'''\n{{ a }}\n'''\n\n'''js\nb\n'''\n`,
  ],
  "a value": ["Text.\n\nBy {{ site.author }}.\n", "Text.\n\nBy {{ site.author }}.\n", [3]],
});
between("jekyll", "jekyll", { "a template stays one": ["{{ x }}\n", "{{ x }}\n"] });
between("hugo", "github", {
  "references and escapes": [
    md`[a]({{< relref "b.md" >}}) '{{</* c */>}}' {{< d >}}\n`,
    md`[a](b.md) '{{< c >}}' {{< d >}}\n`,
    [1],
  ],
});
between("github", "hugo", {
  "HTML, which it drops": [
    "<details>\n<summary>More</summary>\n\nA <b>b</b>.\n\n</details>\n\nC.\n",
    "**More**\n\nA **b**.\n\nC.\n",
    [1],
  ],
});
between("myst", "github", {
  directives: [
    md`(up)=\n# A\n\n'''{code-block} py\nx\n'''\n\nSo {math}'y^2'.\n`,
    md`<a id="up"></a>\n\n# A\n\n'''py\nx\n'''\n\nSo $y^2$.\n`,
  ],
  "a role in a callout": [md`'''{note}\nSee {doc}'b'.\n'''\n`, "> [!NOTE]\n> See [b](b.md).\n"],
  "one with no equivalent": [md`'''{toctree}\na\n'''\n`, md`'''{toctree}\na\n'''\n`, [1]],
});
between("mkdocs", "docusaurus", {
  "an id with spaces": ["# T { #up }\n\n## U {: #down}\n", "# T {#up}\n\n## U {#down}\n"],
});
between("vitepress", "github", {
  "what only it runs": [
    '<!--@include: ./a.md-->\n\nNew <Badge text="beta" />\n',
    "<!--@include: ./a.md-->\n\nNew `beta`\n",
    [1, 3],
  ],
});
between("pandoc", "github", {
  "scripts and notes": [
    "H~2~O, x^2^^[Note.] [@doe]\n",
    "H<sub>2</sub>O, x<sup>2</sup>[^inline-1] [@doe]\n\n[^inline-1]: Note.\n",
    [1],
  ],
});
between("docusaurus", "quarto", {
  "a callout becomes its own": [":::note\nA.\n:::\n", "::: {.callout-note}\nA.\n:::\n"],
});
between("starlight", "github", {
  "the title": ["---\ntitle: Set up\n---\n\nA.\n", "---\ntitle: Set up\n---\n\n# Set up\n\nA.\n"],
});
between("github", "commonmark", {
  "tables and footnotes": [
    "| a |\n| - |\n| *b* |\n\nC[^1]\n\n[^1]: D.\n",
    '<table>\n<thead>\n<tr>\n<th>a</th>\n</tr>\n</thead>\n<tbody>\n<tr>\n<td><em>b</em></td>\n</tr>\n</tbody>\n</table>\n\nC<sup>[1](#note-1)</sup>\n\n<a id="note-1"></a><sup>1</sup> D.\n',
    [5],
  ],
});

it("follows a link into another page, or says that it could not", () => {
  const [from, to] = ["github", "vitepress"].map((targets) => resolveSettings({ targets }).targets);
  const options = { from, to, limits: DEFAULT_LIMITS };
  expect(translate("[a](b.md#1-intro)\n", { ...options, readLinked: () => "# 1. Intro\n" }).text).toBe(
    "[a](b.md#_1-intro)\n",
  );
  expect(translate("[a](b.md#1-intro)\n", options).losses).toEqual([
    { line: 1, message: expect.stringContaining("could not be read") },
  ]);
});
