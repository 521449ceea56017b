import { symlinkSync } from "node:fs";
import { expect, it } from "vitest";
import agentsmdPlugin, { A16nEngine } from "../../../src/features/agents/index.ts";
import { codes, mdc, project } from "./support.ts";

it("runs a16n's usage example", async () => {
  const { root, read } = project({ "AGENTS.md": "Be kind.\n" });
  const engine = new A16nEngine([agentsmdPlugin]);
  const result = await agentsmdPlugin.discover(root);
  const { written, warnings } = await agentsmdPlugin.emit(result.items, root);
  expect(engine.listPlugins()).toEqual([
    { id: "agentsmd", name: "AGENTS.md", supports: ["global-prompt", "file-rule"] },
  ]);
  expect(written).toMatchObject([{ path: `${root}/AGENTS.md`, itemCount: 1, isNewFile: false, changed: false }]);
  expect([warnings, read("AGENTS.md")]).toEqual([[], "Be kind.\n"]);
});

it("discovers at any depth, but not in dot-folders, node_modules, links or another case", async () => {
  const space = project({
    "AGENTS.md": "\uFEFFRoot\r\n",
    "a/b/AGENTS.md": " Deep ",
    ".x/AGENTS.md": "no",
    "node_modules/p/AGENTS.md": "no",
    "c/agents.md": "no",
  });
  symlinkSync("a", space.path("link"));
  symlinkSync("../AGENTS.md", space.path("c/AGENTS.md"));
  expect(await space.items("agentsmd")).toEqual([
    {
      id: "global-prompt:AGENTS.md",
      type: "global-prompt",
      version: "v1beta2",
      name: "AGENTS",
      content: "Root\r\n",
      sourcePath: "AGENTS.md",
      metadata: { nested: false, depth: 0 },
    },
    {
      id: "file-rule:a/b/AGENTS.md",
      type: "file-rule",
      version: "v1beta2",
      globs: ["a/b/**"],
      relativeDir: "a/b",
      content: " Deep ",
      sourcePath: "a/b/AGENTS.md",
      metadata: { nested: true, depth: 2 },
    },
  ]);
});

it("writes AGENTSMD rules", async () => {
  const space = project({ "AGENTS.md": "Root\n", "web/AGENTS.md": "Web\n" });
  for (const target of ["claude", "cursor", "copilot"])
    expect(codes(await space.convert("agentsmd", target))).toEqual([]);
  expect(space.read(".claude/rules/AGENTSMD.md")).toBe("Root\n");
  expect(space.read(".claude/rules/web/AGENTSMD.md")).toBe(mdc('paths:\n  - "web/**"', "Web"));
  expect(space.read(".cursor/rules/AGENTSMD.mdc")).toBe(mdc("alwaysApply: true", "Root"));
  expect(space.read(".cursor/rules/web/AGENTSMD.mdc")).toBe(mdc("globs: web/**\nalwaysApply: false", "Web"));
  expect(space.read(".github/instructions/web/AGENTSMD.instructions.md")).toBe(mdc('applyTo: "web/**"', "Web"));
});

it("merges, skips, reports what it cannot hold, and converges", async () => {
  const space = project({
    "AGENTS.md": "Old\n",
    ".cursor/rules/a.mdc": mdc("alwaysApply: true", "One"),
    ".cursor/rules/sub/b.mdc": mdc("alwaysApply: true", "Two"),
    ".cursor/rules/c.mdc": mdc("globs: ./src/**/*", "Source"),
    ".cursor/rules/d.mdc": mdc("globs: *.ts"),
    ".cursor/rules/e.mdc": mdc("description: When asked"),
    ".cursor/rules/f.mdc": "Manual",
    ".cursorignore": "dist/\n",
  });
  const dry = await space.convert("cursor", "agentsmd", { dryRun: true });
  expect(space.read("AGENTS.md")).toBe("Old\n");
  const first = await space.convert("cursor", "agentsmd");
  expect(first).toEqual(dry);
  expect(codes(first)).toEqual(["skipped", "merged", "overwritten"]);
  expect(first.unsupported.map(({ type }) => type)).toEqual(["simple-agent-skill", "manual-prompt", "agent-ignore"]);
  expect([space.read("AGENTS.md"), space.read("src/AGENTS.md")]).toEqual(["One\n\nTwo\n", "Source\n"]);
  const second = await space.convert("cursor", "agentsmd");
  expect([codes(second), second.written.map(({ changed }) => changed)]).toEqual([
    ["skipped", "merged"],
    [false, false],
  ]);
});

it.each([
  "**",
  "**/*",
  "a/**,b/**",
  "a/*/**",
  "{a,b}/**",
  "../a/**",
  "/a/**",
  "C:/a/**",
  "a//b/**",
  "a/**/*.ts",
  ".git/**",
  "!a/**",
])("skips the glob %s", async (glob) => {
  const space = project({ ".cursor/rules/a.mdc": mdc(`globs: ${glob}`) });
  const result = await space.convert("cursor", "agentsmd");
  expect([codes(result), result.written, result.unsupported]).toEqual([["skipped"], [], []]);
});

it("keeps a nested CLAUDE.md to its folder in every format", async () => {
  const space = project({ "api/CLAUDE.md": "Api\n", "api/CLAUDE.local.md": "Mine\n" });
  for (const target of ["agentsmd", "gemini", "cursor"])
    expect(codes(await space.convert("claude", target))).toEqual(["skipped"]);
  expect([space.read("api/AGENTS.md"), space.read("api/GEMINI.md")]).toEqual(["Api\n", "Api\n"]);
  expect(space.read(".cursor/rules/api/CLAUDE.mdc")).toContain("globs: api/**\nalwaysApply: false");
});

it("leaves ignored folders and other repositories alone", async () => {
  const space = project({
    ".gitignore": "vendor/\n",
    "vendor/a/AGENTS.md": "V",
    "sub/.git": "",
    "sub/AGENTS.md": "S",
    "own/AGENTS.md": "O",
  });
  expect(await space.items("agentsmd")).toMatchObject([{ content: "O" }]);
});

it("lets no joined item swallow the next, and warns of labels that clash", async () => {
  const space = project({
    ".claude/rules/a.md": "[1]: https://a.example\n\n```sh\nmake",
    ".claude/rules/b.md": "[1]: https://b.example",
  });
  expect(codes(await space.convert("claude", "agentsmd"))).toEqual(["merged", "approximated"]);
  expect(space.read("AGENTS.md")).toContain("make\n```\n\n[1]: https://b");
});

it("does not take its own output in a subfolder for a source", async () => {
  const space = project({ "AGENTS.md": "A" });
  for (const _ of [1, 2]) await space.convert("agentsmd", "agentsmd", { targetRoot: space.path("out") });
  expect(space.files()).toEqual(["AGENTS.md", "out/AGENTS.md"]);
});
