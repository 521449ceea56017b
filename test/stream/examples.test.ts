import { describe, expect, it } from "vitest";
import { PARSERS } from "./parsers.ts";

const HEALED: Record<string, [arrived: string, shown: string][]> = {
  fences: [
    ["```js\nlet a = `b", "```js\nlet a = `b\n```"],
    ["```py", "```py\n```"],
    ["```\na **b\n", "```\na **b\n```"],
    ["```\na\n``", "```\na\n```"],
    ["~~~~\n~~~\na", "~~~~\n~~~\na\n~~~~"],
    ["````md\n```js\na\n```", "````md\n```js\na\n````"],
    ["1. ```sh\n   ls", "1. ```sh\n   ls\n   ```"],
    ["- a\n  - b\n\n    ```\n    c\n    d\n  ", "- a\n  - b\n\n    ```\n    c\n    d\n    ```"],
    ["> ```\n> a\n>", "> ```\n> a\n> ```"],
    ["> - ```\n>   a\n>   `", "> - ```\n>   a\n>   ```"],
    ["```\r\na\r\nb", "```\r\na\r\nb\r\n```"],
    ["Run:\n\n``", "Run:\n\n"],
  ],
  emphasis: [
    ["a **b", "a **b**"],
    ["a **b ", "a **b** "],
    ["a **b\n", "a **b**\n"],
    ["a **b\nc", "a **b\nc**"],
    ["a **b*", "a **b**"],
    ["a ***b", "a ***b***"],
    ["a ***b**", "a ***b***"],
    ["**a *b", "**a *b***"],
    ["*a **b*", "*a **b***"],
    ["**a *", "**a** "],
    ["_a snake_case", "_a snake_case_"],
    ["__a_", "__a__"],
    ["~~a **b", "~~a **b**~~"],
    ["~~a~", "~~a~~"],
    ["a **", "a "],
    ["**a\\", "**a**"],
    ["# A *b", "# A *b*"],
    ["* *a", "* *a*"],
    ["这是**重点", "这是**重点**"],
    ["这是**", "这是"],
    ["**$750 is", "**$750 is**"],
    ["2 * 3 is **six", "2 * 3 is **six**"],
    ["**a \uD83D", "**a** "],
    ["a &am", "a "],
  ],
  "code spans": [
    ["Use `a_b **c", "Use `a_b **c`"],
    ["**Use `a", "**Use `a`**"],
    ["``a ` b`", "``a ` b``"],
    ["Use `", "Use "],
    ["`a[0](", "`a[0](`"],
  ],
  links: [
    ["See [the do", "See the do"],
    ["See [the docs](", "See the docs"],
    ["See [the **docs**](https://exa", "See the **docs**"],
    ["See [a](https://b.org/c_(d)", "See a"],
    ['See [a](https://b.org "Ti', "See a"],
    ["See [a](<https://b.org/c d", "See a"],
    ["_[a](https://b", "_a_"],
    ["[a](b)[c", "[a](b)c"],
    ["See [a b][re", "See a b"],
    ["**See [a](https://b.org/_c", "**See a**"],
    ["See [https://exa", "See "],
    ["See ![a cat](https://b.org/ca", "See "],
    ["See ![a cat]", "See "],
    ["[![a](b.png)](https://c", "![a](b.png)"],
    ["See <https://exa", "See "],
    ["So[^no", "So"],
  ],
  HTML: [
    ['a <img src="https://b.org/c', "a "],
    ["a<br", "a"],
    ["<b>a</", "<b>a"],
    ["a <!-- b", "a "],
    ['<div>\n<img alt="a"\n  src="https://b', "<div>\n"],
  ],
  tables: [
    ["| a | b", "| a | b |\n| --- | --- |"],
    ["|a|", "|a|\n| --- |"],
    ["| a | **b", "| a | **b** |\n| --- | --- |"],
    ["Text\n| a | b |\n", "Text\n| a | b |\n| --- | --- |"],
    ["| a | b | c |\n|:-:|--:", "| a | b | c |\n| :---: | ---: | --- |"],
    ["a | b\n--- |", "a | b\n| --- | --- |"],
    ["> | a | b |\n> |", "> | a | b |\n> | --- | --- |"],
    ["| a | b |\n|-|-|\n|", "| a | b |\n|-|-|\n"],
    ["| a | b |\n|-|-|\n| `c", "| a | b |\n|-|-|\n| `c` | |"],
    ["| a | b |\n|-|-|\n| *c | d", "| a | b |\n|-|-|\n| *c | d |"],
  ],
  math: [
    ["$$\na_1 * b", "$$\na_1 * b\n$$"],
    ["$$\na\n=\n- b\n$", "$$\na\n=\n- b\n$$"],
    ["$$\na\n\nb", "$$\na\n\nb\n$$"],
    ["- $$\n  a", "- $$\n  a\n  $$"],
    ["So: $$\na = b\n- c", "So: $$\na = b\n- c\n$$"],
    ["So $$a + b", "So $$a + b$$"],
    ["So\n\n$$\n", "So\n\n"],
    ["So $x^2 + y", "So $x^2 + y$"],
    ["**So $\\frac{a", "**So $\\frac{a}{}$**"],
    ["So $x + \\fra", "So $x +$"],
    ["So \\(a_1 + b^", "So \\(a_1 + b\\)"],
    ["\\[\n\\left( a", "\\[\n\\left( a\\right.\n\\]"],
    ["$$\\begin{cases} a", "$$\\begin{cases} a\\end{cases}$$"],
  ],
  "lines of markers": [
    ["Text\n-", "Text\n"],
    ["Text\n==", "Text\n"],
    ["Text\n\n##", "Text\n\n"],
    ["- a\n  - ", "- a\n"],
    ["* a\n* **", "* a\n"],
    ["- a\n- [x", "- a\n"],
    ["9. a\n1", "9. a\n"],
    ["Text\n1.", "Text\n"],
  ],
};

const FINISHED = [
  ...[
    "",
    "42",
    "42.",
    "The answer is:\n\n1",
    "1. a\n2. b\n\n42",
    "Title\n===",
    "a\n\n---",
    "a\n\n***",
    "\uFEFF# A\r\n",
  ],
  ...["2 * 3", "2*3 and x**2", "snake_case", "_private_name", "Use *args and **kwargs", "Match *.md and src/*", "A*"],
  ...[
    "$5 and $10",
    "It costs 5 $",
    "Set $HOME",
    "Use $x to count",
    "US$5",
    "$$$",
    "- Cost: $$\n- Open late",
    "end\n$$;",
    "20~25",
    "~5 min",
    "안녕~",
  ],
  ...["a[i]", "a[i][j]", "a[i", "In [0, 1) only", "See [1]", "- [x] done", "\\[1] Smith", "[a]: https://b.org"],
  ...["a < b", "i<n", "if a <b then stop", "AT&T", "C:\\", "don`t", "|x| = 3", "a | b", "See https://b.org/a_b?c&de"],
  ...["**a *b***", "**중요(a)**는", "** a **", "`a*b`", "$a*b$", "\\*a", "**a\n\nb", "**a\n\n", "# *a\n", "    **a"],
  ...["```\n$__a *\n```", "> ```\n> a\n\n", "$$\na\n\nb\n$$", "| a | b |\n|-|-|\n| c |", "| a | b |\n| c | d |"],
];

const HELD_WHEN_UNFINISHED: [arrived: string, shown: string][] = [
  ["See https://exa", "See "],
  ["**See www.example.", "**See** "],
  ["See [the docs]", "See the docs"],
  ["![a][b]\n\n[b]: https://exa", "![a][b]\n\n"],
  ["Steps:\n\n1", "Steps:\n\n"],
  ["a\n\n***", "a\n\n"],
];

describe.each(PARSERS)("with $parser", ({ heal }) => {
  describe.each(Object.entries(HEALED))("heals %s", (_kind, examples) => {
    it.each(examples)("%j", (arrived, shown) => {
      expect(heal(arrived)).toBe(shown);
      expect(heal(shown)).toBe(shown);
    });
  });

  it.each(FINISHED)("leaves %j untouched", (text) => expect(heal(text)).toBe(text));

  it.each(HELD_WHEN_UNFINISHED)("holds back the end of %j only when told that more follows", (arrived, shown) => {
    expect(heal(arrived, { unfinished: true })).toBe(shown);
    expect(heal(arrived).length).toBeGreaterThanOrEqual(arrived.length);
  });
});
