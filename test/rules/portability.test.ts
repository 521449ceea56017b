import { describe, expect, it } from "vitest";
import { check, fix } from "../../src/index.ts";
import { describeRule, md } from "../support/rule-cases.ts";

const on = (targets, rule, cases) =>
  describe(`on ${targets}`, () => describeRule(rule, { options: { targets }, ...cases }));
const TITLED = "---\ntitle: T\n---\n\n";

on("github", "unsupported-syntax", {
  repairs: {
    "a Docusaurus callout": [":::danger[Hot]\nDo not touch.\n:::\n", "> [!CAUTION]\n> **Hot**\n>\n> Do not touch.\n"],
    "a callout with blank lines inside its markers": [
      ":::tip\n\nOne.\n\nTwo.\n\n:::\n",
      "> [!TIP]\n> One.\n>\n> Two.\n",
    ],
    "a callout between lines of text": [
      "Above.\n:::note\nIn.\n:::\nBelow.\n",
      "Above.\n\n> [!NOTE]\n> In.\n\nBelow.\n",
    ],
    "a callout in a list item": [
      "1. Step\n\n   :::warning\n   Hot.\n   :::\n",
      "1. Step\n\n   > **Warning**\n   >\n   > Hot.\n",
    ],
    "an admonition with code": [
      md`!!! example\n\n    '''sh\n    make\n    '''\n`,
      md`> [!NOTE]\n> **Example**\n>\n> '''sh\n> make\n> '''\n`,
    ],
    "a folded admonition": [
      '??? note "Why <b>"\n\n    Because.\n',
      "<details>\n<summary>Why &lt;b></summary>\n\nBecause.\n\n</details>\n",
    ],
    "a Quarto callout with a heading": [
      "::: {.callout-tip}\n## Save\nOften.\n:::\n",
      "> [!TIP]\n> **Save**\n>\n> Often.\n",
    ],
    "a MyST admonition": [
      md`'''{admonition} Save\n:class: tip\n\nOften.\n'''\n`,
      "> [!TIP]\n> **Save**\n>\n> Often.\n",
    ],
    "an alert with a title": ["> [!tip] Save\n> Often.\n", "> [!TIP]\n> **Save**\n>\n> Often.\n"],
    "a heading id that is the slug": ["## Setup {#setup}\n", "## Setup\n"],
    "a wiki link to a heading": ["## The plan\n\nSee [[#The plan]].\n", "## The plan\n\nSee [The plan](#the-plan).\n"],
    "TOML front matter": ['+++\ntitle = "A"\n+++\n\nText.\n', "---\ntitle: A\n---\n\nText.\n"],
  },
  guesses: {
    "a wiki link": ["See [[Other page#Next up|that]].\n", "See [that](Other%20page.md#next-up).\n"],
    "an embedded image": ["![[plan.png|200]]\n", "![plan.png](plan.png)\n"],
    "an attribute list": ["Text.\n{: .note}\n", "Text.\n"],
  },
  reports: {
    "a callout that is never closed": ":::note\nText.\n",
    "a block that is no callout": "::: code-group\nText.\n:::\n",
  },
  sound: {
    "what GitHub has": md`> [!NOTE]\n> $x^2$ :tada:\n\n'''math\nx\n'''\n`,
    "brackets and signs in text": "A grid [[1, 2]], a[[i]], and a == b or c == d.\n",
    "an R chunk": md`'''{python}\nx = 1\n'''\n`,
  },
});

it("leaves other dialects alone while GitHub is only assumed", () => {
  expect(check(':::note\n[[Page]] <span style="color: red">a</span>\n:::\n').findings).toEqual([]);
});

on("docusaurus", "unsupported-syntax", {
  repairs: {
    "nested alerts": [
      "> [!NOTE]\n> Outer.\n>\n> > [!TIP]\n> > Inner.\n",
      "::::note\nOuter.\n\n:::tip\nInner.\n:::\n::::\n",
    ],
    "VitePress's spacing": ["::: tip Save\nOften.\n:::\n", ":::tip[Save]\nOften.\n:::\n"],
    "indented code": ["Run:\n\n    npm install\n", md`Run:\n\n'''sh\nnpm install\n'''\n`],
  },
  reports: { "a callout that is never closed": ":::tip\nText.\n\n## Next\n" },
  sound: { "its own syntax": "<!-- draft -->\n\n## A {#b}\n\n:::tip Title\nText <!-- {x} --> here.\n:::\n" },
});

on("starlight", "unsupported-syntax", {
  repairs: { "a type that it lacks": [`${TITLED}:::warning\nHot.\n:::\n`, `${TITLED}:::caution\nHot.\n:::\n`] },
});
on("starlight", "front-matter", {
  repairs: {
    "a missing title": ["# Set up: Linux\n\nText.\n", '---\ntitle: "Set up: Linux"\n---\n\nText.\n'],
    "a title that a link needs": [
      "# Top of it\n\n[Up](#top-of-it)\n",
      "---\ntitle: Top of it\n---\n\n# Top of it\n\n[Up](#top-of-it)\n",
    ],
  },
  reports: { "a page with nothing to take it from": "Text.\n" },
});

on("pandoc", "unsupported-syntax", {
  repairs: { "a list under a formula": ["$$\nx\n$$\n- a\n", "$$\nx\n$$\n\n- a\n"] },
});
on("jekyll", "unsupported-syntax", { sound: { "a shell pattern": "Match ^$name=.*$ there.\n" } });

on("vitepress", "unsupported-syntax", {
  repairs: { "a note, which it lacks": [":::note\nText.\n:::\n", "::: info\nText.\n:::\n"] },
  sound: { "its containers": "::: details More\nText.\n:::\n\n::: code-group\nText.\n:::\n\n[[toc]]\n" },
});

on("mkdocs", "unsupported-syntax", {
  repairs: {
    "an alert, after what is inside it": [
      "> [!NOTE]\n> Pack:\n> - cups\n>   - red\n",
      "!!! note\n\n    Pack:\n\n    - cups\n        - red\n",
    ],
    "nested alerts": ["> [!NOTE]\n> A.\n>\n> > [!TIP]\n> > B.\n", "!!! note\n\n    A.\n\n    !!! tip\n\n        B.\n"],
  },
  sound: { "a shell variable": "Set $HOME/$USER and C:\\$Recycle.\n", mkdocstrings: "::: package.module\n" },
});

it("keeps the tabs of code that moves with its item", () => {
  const quirks = { mkdocs: { has: ["nested-code"] } };
  expect(fix(md`- a\n\n  '''make\n  all:\n  \tcc\n  '''\n`, { targets: "mkdocs", quirks }).text).toBe(
    md`- a\n\n    '''make\n    all:\n    \tcc\n    '''\n`,
  );
});

on(["github", "mkdocs"], "table-pipe-in-code", {
  repairs: {
    "a pipe that no escape suits": [
      md`| a | b |\n| - | - |\n| 'x|y' | d |\n`,
      "| a | b |\n| - | - |\n| <code>x&#124;y</code> | d |\n",
    ],
  },
});
on(["github", "mkdocs"], "dead-anchor", { reports: { "a heading with two slugs": "## C++ & C\n\n[a](#c--c)\n" } });
on("vitepress", "dead-anchor", {
  repairs: { "GitHub's slug": ["## 1. Intro\n\n[a](#1-intro)\n", "## 1. Intro\n\n[a](#_1-intro)\n"] },
});
on("obsidian", "dead-anchor", {
  sound: { "a heading's text, and lines that stand apart": "## The Plan\n\n[a](#the%20plan)\n\n**A:** 1\n**B:** 2\n" },
});

on("github", "stripped-html", {
  repairs: {
    "a centring style": ['<p style="text-align: center">a</p>\n', '<p align="center">a</p>\n'],
    "an underline": ["It is <u>vital</u>.\n", "It is <ins>vital</ins>.\n"],
  },
  reports: {
    "a colour": '<span style="color: red">a</span>\n',
    "a frame": '<iframe src="https://example.com"></iframe>\n',
  },
  sound: {
    "what leaves no trace":
      '<a href="https://example.com" target="_blank" class="x">a</a>\n\n<details open><summary>b</summary></details>\n',
  },
});
on(["github", "pypi"], "stripped-html", {
  repairs: { "a named anchor": ['<a name="up"></a>Text.\n', '<a id="up"></a>Text.\n'] },
  reports: { "a picture's source": '<picture><source srcset="https://example.com/a.png"></picture>\n' },
});

on("jekyll", "template-syntax", {
  guesses: {
    "a raw tag without its end": ["Write {% raw %} first.\n", "Write &#123;% raw %} first.\n"],
    "a placeholder in prose": ["Hello {{ name }}.\n", "Hello {% raw %}{{ name }}{% endraw %}.\n"],
    "a fence in an item": [
      md`- a\n\n  '''\n  {{ x }} {{ y }}\n  '''\n`,
      md`- a\n\n  {% raw %}\n  '''\n  {{ x }} {{ y }}\n  '''\n  {% endraw %}\n`,
    ],
  },
  sound: {
    "what the page means to run": md`{% for item in site.items %}{{ item.name }}{% endfor %} '{{ site.version }}'\n`,
    "a page without Liquid": "---\nrender_with_liquid: false\n---\n\n{{ x }}\n",
  },
});
on(["jekyll", "github"], "template-syntax", {
  guesses: {
    "a fence, out of GitHub's sight": [
      md`'''\n{{ x }}\n'''\n`,
      md`<!-- {% raw %} -->\n'''\n{{ x }}\n'''\n<!-- {% endraw %} -->\n`,
    ],
  },
});
on("hugo", "template-syntax", {
  sound: { "shortcodes that are meant": md`{{< note >}}a{{< /note >}} '{{< param "version" >}}'\n` },
});
on("vitepress", "template-syntax", {
  sound: {
    "what is defined or shielded": md`<script setup>\nconst n = 1\n</script>\n\n{{ n }} {{ $frontmatter.a }}\n\n'''\n{{ x }}\n'''\n`,
  },
});

describe("quirks", () => {
  const quirks = {
    github: { has: ["tex-math", "newline-break"], refuses: ["dollar-math", "display-math", "github-math"] },
  };

  it("describe a chat product's renderer", () => {
    expect(check("**A:** \\(x^2\\)\n**B:** 2\n", { quirks }).findings).toEqual([]);
    expect(fix("So $x^2$ and\n\n$$\ny\n$$\n", { quirks }).text).toBe("So \\(x^2\\) and\n\n\\[\ny\n\\]\n");
  });

  it("may refuse what every stock renderer has", () => {
    const options = { quirks: { github: { refuses: ["angle-autolink", "html-comment"] } } };
    const { text, findings } = fix("<https://example.com>\n\n<!-- a -->\n", options);
    expect(text).toBe("[https://example.com](https://example.com)\n\n<!-- a -->\n");
    expect(findings.map(({ line }) => line)).toEqual([3]);
  });

  it("change nothing but what they name", () => {
    const quirks = { mkdocs: { extensions: ["attr_list", "mdx_truly_sane_lists"] } };
    expect(check(md`## A {: #b }\n\n'''py hl_lines="1"\nx\n'''\n`, { targets: "mkdocs", quirks }).findings).toEqual([]);
  });

  it("hold under any name of the target, and for no other", () => {
    const options = { quirks: { kramdown: { refuses: ["task-list"] } } };
    expect(check("- [ ] a\n", { ...options, targets: "jekyll" }).valid).toBe(false);
    expect(check("- [ ] a\n", { ...options, targets: "hugo" }).valid).toBe(true);
  });

  it("may name an extension, whose admonitions and tabs keep their items together", () => {
    const text = md`=== "A"\n    1. One\n\n        '''\n        a\n        '''\n    2. Two\n`;
    expect(check(text, { targets: "mkdocs" }).valid).toBe(false);
    expect(
      check(text, { targets: "mkdocs", quirks: { mkdocs: { extensions: ["pymdownx.superfences"] } } }).findings,
    ).toEqual([]);
  });

  it.each([
    [{ mkdocs: { extensions: ["footnote"] } }, /unknown extension "footnote". Did you mean "footnotes"/],
    [{ github: { has: ["tex-maths"] } }, /unknown construct "tex-maths". Did you mean "tex-math"/],
    [{ githib: {} }, /unknown target "githib". Did you mean "github"/],
    [{ github: { lacks: [] } }, /Choose from: has, refuses/],
    [{ github: { has: "table" } }, /must be a list/],
  ])("refuse %j", (quirks, message) => {
    expect(() => check("", { quirks })).toThrow(message);
  });
});

it.each([
  ["a fence's option", "```toml config-example\na = 1\n```\n", "```toml\na = 1\n```\n", "mkdocs"],
  ["a heading's class", "## Setup {#start .wide}\n", "## Setup {#start}\n", "docusaurus"],
])("dropping %s is a guess", (_, text, fixed, target) => {
  expect(fix(text, { targets: [target] }).text).toBe(text);
  expect(fix(text, { targets: [target], unsafe: true }).text).toBe(fixed);
});
