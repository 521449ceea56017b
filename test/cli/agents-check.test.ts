import { describe, expect, it } from "vitest";
import { GITHUB_TOKEN } from "../support/secrets.ts";
import { workspace } from "../support/workspace.ts";

const FAULTY = { "CLAUDE.md": "@gone.md\n", ".cursor/rules/a.mdc": "---\nglobs: lib/**\n---\n" };
const [GLOB, IMPORT] = [".cursor/rules/a.mdc:2 unmatched-glob", "CLAUDE.md:1 dead-import"];

describe("agents check", () => {
  it("exits 1 on errors or too many warnings, and 2 on wrong usage", () => {
    const space = workspace(FAULTY);
    const flags = ["", " --disable dead-import", " --rule unmatched-glob --max-warnings 0", " --rule bold", " gone"];
    expect(flags.map((flag) => space.run(`agents check${flag}`).status)).toEqual([1, 0, 1, 2, 2]);
  });

  it("adds nothing to a plain check", () => {
    const space = workspace({ ...FAULTY, ".proofmark.yaml": "rules:\n  dead-import: error\n" });
    expect(space.findings("check")).toEqual([]);
    expect(space.run("check --rule dead-import").stderr).toContain("proofmark agents check");
  });

  it("heeds levels, excludes and comments", () => {
    const space = workspace({
      ...FAULTY,
      ".proofmark.yaml": "exclude: [old]\nrules:\n  dead-import: warning\n",
      "old/CLAUDE.md": "@gone.md\n",
      "GEMINI.md": "<!-- proofmark-disable-next-line dead-import -->\n@gone.md\n",
    });
    expect(space.findings("agents check")).toEqual([GLOB, IMPORT]);
    expect(space.run("agents check").status).toBe(0);
  });

  it("names files from the working folder, and goes on past one that it cannot read", () => {
    const space = workspace({ ...FAULTY, "a/AGENTS.md": Buffer.from([0x41, 0xff]) });
    expect(space.findings("agents check ..", { cwd: "a" })).toEqual([`../${GLOB}`, `../${IMPORT}`]);
    expect(space.run("agents check")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^error: a\/AGENTS.md: line 1[^\n]*\n$/),
    });
  });

  it.each(["text", "concise", "json", "github", "sarif"])("prints no secret as %s", (format) => {
    const { stdout } = workspace({ ".cursorrules": `@./${GITHUB_TOKEN}.md\n` }).run(`agents check --format ${format}`);
    expect(stdout).toContain("dead-import");
    expect(stdout).toContain("a GitHub");
    expect(stdout).not.toContain(GITHUB_TOKEN.slice(8, 20));
  });

  it("says when there is nothing to check, and has its rules explained", () => {
    const space = workspace();
    expect(space.run("agents check")).toMatchObject({
      status: 0,
      stdout: "No instruction files found in this folder.\n",
    });
    expect(space.run("explain dead-import").stdout).toContain("Command:  agents check");
  });
});

describe("agents explain", () => {
  const FILES = { ".git/HEAD": "", "CLAUDE.md": "Plan first.\n", "src/AGENTS.md": "Run the tests.\n" };

  it("finds the root from a subfolder, and gives a tool that loads nothing one line", () => {
    const space = workspace(FILES);
    expect(space.run("agents explain new.ts --tool claude,cline", { cwd: "src" }).stdout.split("\n")).toEqual([
      `Instructions for src/new.ts in ${space.root}, in o200k tokens`,
      "",
      "Claude Code: 3 tokens",
      "       3  CLAUDE.md  always",
      "  Not loaded: src/AGENTS.md (hidden by CLAUDE.md)",
      "",
      "Cline: nothing",
      "",
    ]);
  });

  it("prints JSON, for the root that it is given", () => {
    const { path, tools } = JSON.parse(workspace(FILES).run("agents explain a.ts --root src --json").stdout);
    expect(path).toBe("a.ts");
    expect(tools).toHaveLength(7);
    expect(tools[0]).toMatchObject({ tool: "claude", tokens: 4, loaded: [{ path: "AGENTS.md", why: "always" }] });
  });

  it("refuses an unknown tool, and a path outside the root", () => {
    const space = workspace(FILES);
    expect(space.run("agents explain a --tool cursr")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"cursor"?'),
    });
    expect(space.run("agents explain ../a --root src")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("outside"),
    });
  });
});

it("checks the whole repository from a folder in it, unless that folder is named", () => {
  const space = workspace({ ".git/HEAD": "", "CLAUDE.md": "Read @docs/gone.md first.\n", "src/a.ts": "" });
  expect(space.findings("agents check", { cwd: "src" })).toEqual([expect.stringMatching(/^\.\.\/CLAUDE\.md:1 /)]);
  expect(space.findings("agents check .", { cwd: "src" })).toEqual([]);
});
