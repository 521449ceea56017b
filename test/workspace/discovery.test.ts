import { symlinkSync } from "node:fs";
import { expect, it } from "vitest";
import { BROKEN, workspace } from "../support/workspace.ts";

const tree = (...names) => Object.fromEntries(names.map((name) => [name, BROKEN]));
const pathsOf = (space, args, options) => space.json(args, options).files.map(({ path }) => path);

it("walks hidden folders, but not node_modules or .git", () => {
  const found = [".claude/a.md", ".cursor/rules/b.mdc", ".github/c.md", "D.MD", "docs/e.markdown", "docs/f.mdx"];
  const space = workspace(tree(...found, "node_modules/x/a.md", "docs/node_modules/a.md", ".git/a.md", "notes.txt"));
  expect(pathsOf(space, "check")).toEqual(found);
});

it("honours every .gitignore from the repository's root down", () => {
  const space = workspace({
    ...tree("a.md", "build/b.md", "docs/c.md", "docs/draft-d.md", "docs/draft-keep.md", "docs/e.md", "docs/f.md"),
    ".git/info/exclude": "f.md\n",
    ".gitignore": "\uFEFFbuild/\r\ndraft-*\r\n",
    "docs/.gitignore": "/e.md\n!draft-keep.md\n",
  });
  expect(pathsOf(space, "check")).toEqual(["a.md", "docs/c.md", "docs/draft-keep.md"]);
  expect(pathsOf(space, "check", { cwd: "docs" })).toEqual(["c.md", "draft-keep.md"]);
  expect(pathsOf(space, "check build docs/e.md")).toEqual(["build/b.md", "docs/e.md"]);
});

it("takes globs, and names that only look like globs", () => {
  const space = workspace(tree("a.md", "docs/b.md", "docs/deep/c.mdx", "app/[id]/d.md"));
  expect(pathsOf(space, "check docs/**/*.{md,mdx}")).toEqual(["docs/b.md", "docs/deep/c.mdx"]);
  expect(pathsOf(space, "check **/*.md !docs/** !d.md")).toEqual(["a.md"]);
  expect(pathsOf(space, "check *.md ./a.md app/[id]/d.md")).toEqual(["a.md", "app/[id]/d.md"]);
  expect(pathsOf(space, `check ${space.root}/docs/*.md`)).toEqual(["docs/b.md"]);
});

it("keeps excluded files off limits, even when they are named or bring their own config", () => {
  const space = workspace({
    ...tree("a.md", "vendor/b.md", "api/c.gen.md", "api/keep.gen.md"),
    ".proofmark.yaml": 'exclude: [vendor, "*.gen.md", "!keep.gen.md"]\n',
    "vendor/.proofmark.yaml": "not: ours\n",
  });
  expect(pathsOf(space, "check")).toEqual(["a.md", "api/keep.gen.md"]);
  expect(space.run("fix vendor/b.md")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("vendor/b.md is excluded"),
  });
  expect(space.read("vendor/b.md")).toBe(BROKEN);
});

it("reads a linked file once, and follows no link out of the project or round in a loop", () => {
  const outside = workspace(tree("a.md"));
  const space = workspace(tree("AGENTS.md"));
  symlinkSync("AGENTS.md", space.path("CLAUDE.md"));
  symlinkSync(outside.path("a.md"), space.path("outside.md"));
  symlinkSync("nowhere.md", space.path("dangling.md"));
  symlinkSync(".", space.path("loop"));
  expect(pathsOf(space, "check")).toEqual(["AGENTS.md"]);
});

it.each([
  ["READM.md", 'READM.md: no such file or folder. Did you mean "README.md"?'],
  ["docs/*.md", "docs/*.md: no Markdown file matches this glob"],
  ["main.py", "main.py: it is not a Markdown file"],
  ["README.md/a.md", "README.md/a.md: "],
])("explains the path %s, and still does the others", (path, message) => {
  const { status, stdout, stderr } = workspace(tree("README.md", "main.py")).run(["check", path, "README.md"]);
  expect({ status, stdout, stderr }).toEqual({
    status: 2,
    stdout: expect.stringContaining("heading-marker"),
    stderr: expect.stringContaining(message),
  });
});

it("walks an ignored folder that is named, also if its name begins with two dots", () => {
  const space = workspace({ ...tree("..old/a.md"), ".gitignore": "..old/\n" });
  expect(pathsOf(space, "check ..old")).toEqual(["..old/a.md"]);
});
