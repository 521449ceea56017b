import { describe, expect, it } from "vitest";
import { Project } from "../../src/workspace/project.ts";
import { workspace } from "../support/workspace.ts";

function targetsOf(files, path, flags = {}) {
  const space = workspace({ ...files, [path]: "" });
  return new Project({ cwd: space.root, flags }).settingsFor(space.path(path)).targets;
}

describe("detection", () => {
  it.each([
    [{ "mkdocs.yml": "" }, "docs/a.md", "mkdocs"],
    [{ "mkdocs.yml": "", "docs/a.md": "" }, "notes.md", "github"],
    [{ "mkdocs.yml": "docs_dir: pages\n" }, "pages/a.md", "mkdocs"],
    [{ "mkdocs.yml": "site_name: [broken\n" }, "docs/a.md", "mkdocs"],
    [{ "mkdocs.yml": "" }, "docs/AGENTS.md", "prompt"],
    [{ "docusaurus.config.ts": "" }, "docs/a.mdx", "docusaurus"],
    [{ "docusaurus.config.ts": "" }, "README.md", "github"],
    [{ "website/docusaurus.config.js": "docs: { path: '../docs' }" }, "docs/a.md", "docusaurus"],
    [{ "astro.config.mjs": "starlight()" }, "src/content/docs/a.mdx", "starlight"],
    [{ "docs/.vitepress/config.ts": "" }, "docs/guide/a.md", "vitepress"],
    [{ "_config.yml": "", Gemfile: "" }, "about.md", "jekyll"],
    [{ "_config.yml": "exclude: [drafts]\n", Gemfile: "" }, "drafts/a.md", "github"],
    [{ "_config.yml": "", Gemfile: "" }, ".github/PULL_REQUEST_TEMPLATE.md", "github"],
    [{ "_config.yml": "" }, "about.md", "github"],
    [{ "hugo.yaml": "" }, "content/a.md", "hugo"],
    [{ "config.toml": "" }, "content/a.md", "hugo"],
    [{ "config.toml": "" }, "a.md", "github"],
    [{ "docs/conf.py": 'extensions = ["myst_parser"]' }, "docs/a.md", "myst"],
    [{ "docs/conf.py": "extensions = []" }, "docs/a.md", "github"],
    [{ "_quarto.yml": "" }, "a.md", "quarto"],
    [{}, "a.qmd", "quarto"],
    [{ ".obsidian/app.json": "{}" }, "README.md", "obsidian"],
    [{ "package.json": '{"name": "kit"}' }, "README.md", "github,npm"],
    [{ "package.json": '{"private": true}' }, "README.md", "github"],
    [{ "pyproject.toml": '[project]\nreadme = { file = "docs/intro.md" }\n' }, "docs/intro.md", "github,pypi"],
    [{ "mkdocs.yml": "", "docs/vendored/.git/HEAD": "" }, "docs/vendored/a.md", "github"],
    [{ "mkdocs.yml": "", ".proofmark.yaml": "targets: goldmark\n" }, "docs/a.md", "hugo"],
    [{ ".proofmark.yaml": "docs_generator: astro-starlight\n" }, "a.mdx", "starlight"],
    [
      { ".proofmark.yaml": 'overrides:\n  - files: "wiki/**"\n    targets: [obsidian, gfm]\n' },
      "wiki/a.md",
      "obsidian,github",
    ],
  ])("with %j, %s is for %s", (files, path, ids) => {
    expect(targetsOf(files, path).ids.join()).toBe(ids);
  });

  it.each([
    ["mkdocs.yml", "markdown_extensions:\n  - markdown.extensions.footnotes:\n", "docs/a.md", "footnote"],
    [
      "mkdocs.yml",
      "markdown_extensions:\n  pymdownx.emoji:\n    emoji_index: !!python/name:a.b\nx: !ENV A\n",
      "docs/a.md",
      "emoji-shortcode",
    ],
    ["mkdocs.yml", "\uFEFFmarkdown_extensions: [extra]\r\n", "docs/a.md", "heading-id"],
    ["hugo.toml", "[markup.goldmark.renderer]\nunsafe = true\n", "content/a.md", "raw-html"],
    ["docusaurus.config.js", "import math from 'remark-math';", "docs/a.md", "dollar-math"],
    ["docusaurus.config.js", "markdown: { format: 'detect' }", "docs/a.md", "indented-code"],
    [".vitepress/config.mts", "markdown: { math: true }", "a.md", "display-math"],
    ["conf.py", 'extensions = ["myst_parser"]\nmyst_enable_extensions = [\n  "tasklist",\n]', "a.md", "task-list"],
  ])("reads the extensions of %s, also for a target that is named", (marker, config, path, feature) => {
    const [id] = targetsOf({ [marker]: config }, path).ids;
    expect(targetsOf({}, path, { targets: id }).allSupport(feature)).toBe(false);
    expect(targetsOf({ [marker]: config }, path).allSupport(feature)).toBe(true);
    expect(targetsOf({ [marker]: config }, path, { targets: id }).allSupport(feature)).toBe(true);
  });

  it("follows INHERIT, and takes admonition from the list alone", () => {
    const targets = targetsOf(
      { "mkdocs.yml": "INHERIT: base/shared.yml\n", "base/shared.yml": "markdown_extensions: [footnotes]\n" },
      "docs/a.md",
    );
    expect([targets.allSupport("footnote"), targets.allSupport("admonition")]).toEqual([true, false]);
  });

  it("says what it detected", () => {
    const { stderr, stdout } = workspace({ "mkdocs.yml": "", "docs/a.md": "", "b.md": "" }).run("check");
    expect(stdout + stderr).toMatch(/Detected MkDocs for 1 file\.\nAssumed GitHub as the renderer of 1 other file/);
  });
});

it("gives a theme the benefit of the doubt, unless the target is named", () => {
  const space = workspace({ "hugo.toml": "", "content/a.md": "> [!NOTE]\n> $x^2$\n" });
  expect(space.findings()).toEqual([]);
  expect(space.findings("check --target hugo")).toHaveLength(2);
});

it("holds a link to the slugs of the renderer that shows it", () => {
  const link = (path) => `[a](${path}#cafe)\n`;
  const space = workspace({
    "mkdocs.yml": "",
    "docs/a.md": "# Café\n",
    "docs/b.md": link("a.md"),
    "README.md": link("docs/a.md"),
  });
  expect(space.findings()).toEqual(["README.md:1 dead-anchor"]);
});

it("knows that MkDocs publishes only its docs folder", () => {
  const space = workspace({ "mkdocs.yml": "", "docs/a.md": "[a](../CHANGELOG.md)\n", "CHANGELOG.md": "" });
  expect(space.run("check --format concise").stdout).toContain("outside the folder that the site publishes");
});

it("finds a note by its name, for a link and for a wiki link's fix", () => {
  const space = workspace({
    ".obsidian/app.json": "{}",
    "a/one.md": "[b](Two%20Notes.md) [[two notes]]\n",
    "b/c/Two Notes.md": "",
  });
  expect(space.findings()).toEqual([]);
  space.run("fix a/one.md --target github --rule unsupported-syntax");
  expect(space.read("a/one.md")).toContain("[two notes](../b/c/Two%20Notes.md)");
});

describe("quirks in the config", () => {
  it("add up across overrides", () => {
    const config =
      "targets: github\nquirks:\n  github: { refuses: [footnote, task-list] }\noverrides:\n  - files: b.md\n    quirks:\n      gfm: { has: [footnote] }\n";
    const text = "- [ ] a[^1]\n\n[^1]: b\n";
    expect(
      workspace({ ".proofmark.yaml": config, "a.md": text, "b.md": text })
        .findings()
        .map((finding) => finding[0]),
    ).toEqual(["a", "a", "b"]);
  });

  it.each([
    ["quirks:\n  githb: {}\n", /:2.*Did you mean "github"/s],
    ["quirks:\n  github:\n    has: [footnotes]\n", /:3.*Did you mean "footnote"/s],
  ])("are checked: %j", (config, message) => {
    const { status, stderr } = workspace({ ".proofmark.yaml": config, "a.md": "" }).run("check");
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  });

  it("show in explain --target, with the site's extensions", () => {
    const space = workspace({
      "mkdocs.yml": "markdown_extensions: [footnotes]\n",
      ".proofmark.yaml": "quirks:\n  mkdocs: { has: [mark] }\n",
    });
    const { stdout } = space.run("explain --target python-markdown");
    expect(stdout).toMatch(/yes +footnote.*yes +mark /s);
    expect(stdout).toMatch(/no +task-list .*pymdownx\.tasklist/);
  });
});

describe("relative-url", () => {
  const README = "![a](img/a.png) [b](../guide.md#x) [c](#top) [d](https://example.com)\n";
  const files = { ".git/config": "", "kit/README.md": README, "kit/img/a.png": "", "guide.md": "# X\n" };
  const manifest = (repository) => ({ "kit/package.json": JSON.stringify({ repository }) });
  const count = (more) => workspace({ ...files, ...more }).findings().length;

  it("pins PyPI's addresses to the remote, without its password", () => {
    const config = '[remote "origin"]\n\turl = https://me:sesame@github.com/example/kit.git\n';
    const space = workspace({
      ...files,
      ".git/config": config,
      "kit/pyproject.toml": '[project]\nreadme = "README.md"\n',
    });
    space.run("fix --unsafe");
    expect(space.read("kit/README.md")).toBe(
      "![a](https://raw.githubusercontent.com/example/kit/HEAD/kit/img/a.png) [b](https://github.com/example/kit/blob/HEAD/guide.md#x) [c](#top) [d](https://example.com)\n",
    );
  });

  it("reports on npm only what npm cannot find", () => {
    expect(count(manifest(undefined))).toBe(2);
    expect(count(manifest("example/kit"))).toBe(2);
    expect(count(manifest({ url: "git@github.com:example/kit.git", directory: "kit" }))).toBe(1);
    expect(
      workspace({ "package.json": '{"repository": "example/kit"}', "README.md": "[a](a.md)\n", "a.md": "" }).findings(),
    ).toEqual([]);
  });
});

it("takes a MkDocs plugin of any name", () => {
  const space = workspace({ "mkdocs.yml": "plugins:\n  - constructor\n", "docs/a.md": "# A\n" });
  expect(space.json("check").files).toMatchObject([{ targets: ["mkdocs"] }]);
});
