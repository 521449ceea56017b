import { expect, it } from "vitest";
import { workspace } from "../support/workspace.ts";

const STARS = "* a\n    * b\n";
const USER = ".home/proofmark/config.yaml";

function fixed(files, args = "--profile portable", name = "a.md") {
  const space = workspace({ [name]: STARS, ...files });
  expect(space.run(`fix ${name} ${args}`).stderr).toBe("");
  return space.read(name);
}

it("takes each setting from the first source that has it", () => {
  const user = { [USER]: "list_marker: +\nlist_indent: 2\n" };
  const project = { ...user, ".markdownlint.json": '{"MD004": {"style": "dash"}, "MD007": {"indent": 4}}' };
  const config = { ...project, ".proofmark.yaml": "list_marker: +\nlist_indent: 4\n" };
  expect(fixed(user)).toBe(STARS);
  expect(fixed({ ...user, "a.md": "<!-- toc -->\n<!-- /toc -->\n\n## A\n\n### B\n" })).toContain(
    "+ [A](#a)\n  + [B](#b)\n",
  );
  expect(fixed(project)).toBe("- a\n    - b\n");
  expect(fixed(project, "--profile agent")).toBe("- a\n  - b\n");
  expect(fixed(config, "--profile agent")).toBe("+ a\n    + b\n");
  expect(fixed(config, "--profile agent --set list_marker=- --set list_indent=2")).toBe("- a\n  - b\n");
});

it.each([
  ["mkdocs.yml", ""],
  [".proofmark.yaml", "docs_generator: mkdocs-material\nlist_indent: 2\n"],
])("keeps the four spaces that MkDocs needs, by %s", (name, content) => {
  expect(fixed({ [name]: content }, "--profile agent")).toBe(STARS);
});

it.each([
  [".markdownlint.jsonc", '\uFEFF// ours\r\n{ "ul-style": { "style": "dash" }, }'],
  [".markdownlint.yaml", "extends: base.json\n"],
  [".markdownlint-cli2.jsonc", '{ "config": { "MD004": { "style": "dash" } } }'],
  [".prettierrc", "semi: false\n"],
  [".prettierrc.json5", "{ semi: false }"],
  [".prettierrc.toml", "semi = false\n"],
  ["prettier.config.js", "throw new Error('never run');"],
  ["package.json", '{ "prettier": {} }'],
])("follows %s", (name, content) => {
  expect(
    fixed({ [name]: content, "base.json": '{"MD004": {"style": "dash"}}' }, "--profile portable", "docs/a.md"),
  ).toBe("- a\n  - b\n");
});

it("follows Prettier's overrides, with the width from EditorConfig", () => {
  const files = {
    "a.md": "One *two* three four five six.\n",
    ".prettierrc": '{ "overrides": [{ "files": "*.md", "options": { "proseWrap": "always" } }] }',
    ".editorconfig": "root = true\n[*]\nmax_line_length = 20\n",
  };
  expect(fixed(files)).toBe("One _two_ three four\nfive six.\n");
  expect(fixed({ ...files, ".prettierignore": "*.md\n" })).toBe(files["a.md"]);
});

it("leaves off only the style checks that the project turns off", () => {
  const files = {
    "a.md": "# A\nText \n- a\n\n##Big plan\n",
    ".markdownlint.json": '{"MD022": false, "MD018": false}',
    ".editorconfig": "[*.md]\ntrim_trailing_whitespace = false\n",
  };
  expect(fixed(files)).toBe("# A\nText \n\n- a\n\n## Big plan\n");
});

it("explains another tool's broken config, but only when style is checked", () => {
  const space = workspace({ "a.md": STARS, ".markdownlint.json": '{\n"MD004" true }' });
  expect(space.run("check").status).toBe(0);
  expect(space.run("check --profile portable")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/\.markdownlint\.json: .* on line 2/),
  });
});

it("loads the Markdown skill's config as it is", () => {
  const config = [
    ...[
      "target_flavor: kramdown",
      "docs_generator: jekyll",
      "lint_tool: markdownlint",
      "line_wrap: 80",
      "list_indent: 2",
      "list_marker: -",
    ],
    ...[
      "raw_html: avoid",
      "frontmatter_format: yaml",
      "link_style: inline",
      "table_style: compact",
      "cadence:",
      "  link_check: monthly",
    ],
  ];
  expect(fixed({ ".proofmark.yaml": config.join("\n") })).toBe("- a\n  - b\n");
});

it("lets target_flavor choose the target of files whose name does not", () => {
  const space = workspace({ ".proofmark.yaml": "target_flavor: mdx\n", "a.md": "", "AGENTS.md": "" });
  expect(space.json("check").files.map(({ targets }) => targets)).toEqual([["prompt"], ["mdx"]]);
});

it.each([
  ["markdownlint", "blank-lines, MD032"],
  ["remark", "blank-lines, no-missing-blank-lines"],
  ["prettier", "blank-lines, prettier"],
  ["none", "blank-lines"],
])("cites the ids of %s", (tool, label) => {
  const space = workspace({ "a.md": "Text\n- a\n", ".proofmark.yaml": `profile: portable\nlint_tool: ${tool}\n` });
  expect(space.run("check -f concise").stdout).toContain(`error[${label}]`);
});

it.each([
  ["list_indent=3", "list_indent must be one of 2, 4, not 3"],
  ["list_markr=-", 'Did you mean "list_marker"?'],
  ["line_wrap", "key=value"],
])("explains --set %s", (setting, message) => {
  expect(workspace().run(`check --set ${setting}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

it("counts tokens before and after", () => {
  const space = workspace({ "a.md": "This is **very** good.\n", "b.md": "<|endoftext|>\n" });
  expect(space.json("fix a.md --profile agent --stats --diff").tokens).toEqual({ before: 7, after: 5 });
  expect(space.run("fix --profile agent --stats").stdout).toMatch(
    /Tokens \(o200k\): \d+ before, \d+ after, [\d.]+% fewer\./,
  );
});
