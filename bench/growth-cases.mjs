// The inputs and operations of growth.mjs. A shape makes a text of about the given number of characters.

/** `unit` is a text, or makes one from its number. */
const repeated =
  (unit, head = "", tail = "\n") =>
  (size) => {
    const parts = [head];
    for (let length = 0; length < size; length += parts.at(-1).length)
      parts.push(typeof unit === "string" ? unit : unit(parts.length));
    return parts.join("") + tail;
  };

/** Paragraphs of a tenth of the size, so that at the default size they stay below the limit on emphasis markers. */
const inTenths = (unit) => (size) => repeated(unit, "a ", "\n\n")(size / 10).repeat(10);

const MARKDOWN = {
  prose: repeated((n) => `## Part ${n}\n\nSome **bold** words, a [link](#part-${n}) and \`code\`.\n\n- one\n- two\n\n`),
  "one line": repeated("some words, and more. "),
  "one word": repeated("abcdefghij"),
  "one paragraph": repeated("a line of some words\n"),
  spaces: repeated(" ", "a", "b\n"),
  "blank lines": repeated("\n", "a", "b\n"),
  table: repeated((n) => `| ${n} | some text |\n`, "| Number | Text |\n|---|---|\n"),
  "ragged table": repeated((n) => `| ${n} | \`a|b\` | extra |\n`, "| Number | Text |\n|---|---|\n"),
  "wide table": (size) => ["| a ", "|---", "| b "].map((cell) => repeated(cell, "", "|\n")(size / 3)).join(""),
  list: repeated((n) => `${n}. an item\n   - below it\n`),
  quote: repeated("> a quoted line\n>\n"),
  "same headings": repeated("## Notes\n\nSome text.\n\n"),
  "code block": repeated("let a = b[0] * 2;\n", "```js\n", "```\n"),
  footnotes: repeated(
    (n) => `A claim[^${n}] and [a link][r${n}].\n\n[^${n}]: Note.\n\n[r${n}]: https://e.org/${n}\n\n`,
  ),
  "front matter": repeated((n) => `key${n}: [a, b]\n`, "---\n", "---\n\nText.\n"),
  findings: repeated(
    (n) => `##Part ${n}\n\n**Bold: **text (a)[https://e.org] \\(x\\)\n\n• one\n• two\n\n|a|b|\n|-|\n|1|2|\n\n`,
  ),
  "findings in a line": repeated("see (the page)[https://e.org] and \\(x\\) then "),
  "broken fences": repeated("Run this:```sh\nnpm install\n```\n\n"),
  "MDX errors": repeated("If a <3 and {b c} then<br> <!-- note -->\n\n"),
  templates: repeated("{{ a }} {% if b %} {{< c >}}\n\n!!! note\n    Text.\n\n"),
  "run of *": inTenths("*"),
  "unmatched *": inTenths("*a_ "),
  "run of [": repeated("["),
  "unmatched [": repeated("[a]( "),
  "run of $": repeated("$"),
  "unmatched $": repeated("$a "),
  "run of `": repeated("`", "a "),
  "code spans": repeated("`a` ``b "),
  "run of <": repeated("<"),
  tags: repeated("a <b>c</b> <br> "),
};

const HTML = {
  "HTML page": repeated(
    (n) => `<h2>Part ${n}</h2><p>Some <b>bold</b>, <a href="/${n}">a link</a>.</p><ul><li>one</ul>\n`,
  ),
  "HTML paragraph": repeated("a <a href=/b>c</a> <code>d</code> [ <br>", "<p>"),
  "HTML table": repeated((n) => `<tr><td>${n}<td>some text\n`, "<table><tr><th>Number<th>Text\n", "</table>"),
  "HTML list": repeated("<li>an item\n", "<ol>", "</ol>"),
  "HTML text": repeated("a [c] `d` $e ", "<p>"),
};

const CSV = {
  "CSV rows": repeated((n) => `${n},"some, text",a|b\n`, "Number,Text,More\n"),
  "CSV columns": repeated("a,"),
  "CSV cell": repeated("a [c] `d` $e\n", 'Text\n"', '"\n'),
};

export const SHAPES = { ...MARKDOWN, ...HTML, ...CSV };

const WRITTEN = "html mdx mkdocs jekyll slack discord telegram teams jira confluence notion text".split(" ");

/** By name, the operations that apply to a shape. `build` holds the exports of the library and of `editing`. */
export function operationsOn(shape, build) {
  const converting = (from, to) => [`convert ${from} to ${to}`, (text) => build.convert(text, { from, to })];
  if (shape in HTML) return new Map([converting("html", "github")]);
  if (shape in CSV) return new Map([converting("csv", "github")]);
  const settings = [
    ...["recommended", "portable", "agent", "aix"].map((profile) => [profile, { profile }]),
    ...["mdx", "mkdocs", "jekyll"].map((target) => [target, { targets: [target] }]),
  ];
  return new Map([
    ...["check", "fix"].flatMap((verb) =>
      settings.map(([name, options]) => [`${verb} ${name}`, (text) => build[verb](text, options)]),
    ),
    ...["clean", "validate", "heal", "outline"].map((verb) => [verb, (text) => build[verb](text)]),
    ...WRITTEN.map((to) => converting("github", to)),
    ...["mdx", "mkdocs", "jekyll", "obsidian"].map((from) => converting(from, "github")),
  ]);
}

/** The fault comes last in a text that is nearly as large as may be, which is the slowest to find. */
const afterProse = (fault) => () => MARKDOWN.prose(15_000_000) + fault;

export const PAST_LIMITS = {
  max_megabytes: () => "word ".repeat(20_000_000),
  max_nesting: afterProse(`${">".repeat(1_000_000)} a\n`),
  max_emphasis_markers: afterProse("*a_ ".repeat(200_000)),
};

export const REFUSING_COMMANDS = [
  ...["check", "fix", "clean", "validate", "convert --to html", "doc outline"].map((verb) => `${verb} AGENTS.md`),
  "agents check",
];
