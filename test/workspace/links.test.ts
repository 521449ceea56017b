import { symlinkSync } from "node:fs";
import { expect, it } from "vitest";
import { workspace } from "../support/workspace.ts";

const REPOSITORY = { ".git/HEAD": "" };

it("checks files and anchors across documents, also those outside the run", () => {
  const space = workspace({
    ...REPOSITORY,
    "docs/a.md": [
      "[1](../b.md#setup)",
      "[2](../b.md#gone)",
      "[3](/b.md#gone)",
      "[4](c.md)",
      "![5](my%20pic.png)",
      "[6](../src/)",
      "[7](../src/x.js#L3)",
      '<img src="gone.png">',
    ].join("\n"),
    "docs/my pic.png": "",
    "b.md": "# Setup\n",
    "src/x.js": "",
  });
  expect(space.findings("check docs")).toEqual([
    "docs/a.md:2 dead-anchor",
    "docs/a.md:3 dead-anchor",
    "docs/a.md:4 missing-file",
    "docs/a.md:8 missing-file",
  ]);
});

it("leaves alone routes, placeholders and the host's own pages", () => {
  const links = [
    "b.html",
    "b",
    "/guide/intro/",
    "../../issues",
    "url",
    "path/to/file.md",
    "{{ base }}/c.md",
    "https://example.com/c.md",
  ];
  const space = workspace({ ...REPOSITORY, "a.md": links.map((link) => `[a](${link})`).join("\n"), "b.md": "" });
  expect(space.findings()).toEqual([]);
});

it("does not hold a site to GitHub's slugs", () => {
  const files = { "docs/a.md": "# A & B\n\n[1](#a-b) [2](#gone)\n" };
  expect(workspace({ ...files, "mkdocs.yml": "" }).findings()).toHaveLength(1);
  expect(workspace(files).findings()).toHaveLength(2);
});

it("resolves a prompt's links from the root too", () => {
  const space = workspace({
    ...REPOSITORY,
    "pkg/AGENTS.md": "[a](docs/a.md)\n",
    "pkg/README.md": "[a](docs/a.md)\n",
    "docs/a.md": "",
  });
  expect(space.findings()).toEqual(["pkg/README.md:1 missing-file"]);
});

it("guesses at a file in another case, with a slip, or in another folder", () => {
  const space = workspace({
    ...REPOSITORY,
    "docs/a.md": "[1](./IMG/Logo.png) [2](instalation.md#x) [3](LICENSE.md) [4](step-3.md)\n",
    "docs/img/logo.png": "",
    "docs/installation.md": "# X\n",
    "LICENSE.md": "",
    "docs/step-2.md": "",
  });
  space.run("fix --unsafe");
  expect(space.read("docs/a.md")).toBe(
    "[1](./img/logo.png) [2](installation.md#x) [3](../LICENSE.md) [4](step-3.md)\n",
  );
});

it("judges anchors as they are once every file is fixed", () => {
  const space = workspace({
    "a.md": "[1](z.md#big-plan) [2](z.md#Big-Plan)\n",
    "z.md": "## Big plans\n\n##Big plan\n",
  });
  expect(space.run("fix --unsafe").status).toBe(0);
  expect(space.read("a.md")).toBe("[1](z.md#big-plan) [2](z.md#big-plan)\n");
});

it.each([
  ["a.md", "a.md#the-initpy-file"],
  ["a.md", "a.md#The-Initpy-File"],
  ["a.md", "a.md#the%2Dinitpy-file"],
  ["a.md", "a.html#the-initpy-file"],
  ["a.md", "alias.md#the-initpy-file"],
  ["a.qmd", "a.qmd#the-initpy-file"],
  ["guide/README.md", "guide/#the-initpy-file"],
])("withholds a fix to %s that would break a link to %s from a file outside the run", (name, address) => {
  const text = "# The __init__.py file\n\n# The __main__.py file\n";
  const others = "[b](other.md#the-mainpy-file) the-mainpy-file";
  const space = workspace({ ...REPOSITORY, [name]: text, "docs/b.md": `[a](../${address}) ${others}\n` });
  symlinkSync(name, space.path("alias.md"));
  expect(space.run(`fix ${name} --unsafe --target github`).stdout).toContain(
    'fix withheld: it would break the links to "#the-initpy-file"',
  );
  expect(space.read(name)).toBe("# The __init__.py file\n\n# The `__main__.py` file\n");
});

it("takes a link with %00 in its path for one to a missing file", () => {
  const links = "[a](a%00b.md#the-initpy-file)\n[b](x%00/y.md#the-initpy-file)\n";
  const space = workspace({ ...REPOSITORY, "a.md": "# The __init__.py file\n", "b.md": links });
  expect(space.findings("check b.md")).toEqual(["b.md:1 missing-file", "b.md:2 missing-file"]);
  expect(space.run("fix a.md --unsafe").status).toBe(0);
  expect(space.run("doc rename-heading a.md @1 Start").status).toBe(0);
  expect(space.read("a.md")).toBe("# Start\n");
});
