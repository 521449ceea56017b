import { existsSync, rmSync } from "node:fs";
import { expect, it } from "vitest";
import { workspace } from "../support/workspace.ts";

const FILES = { "AGENTS.md": "Root\n", "web/AGENTS.md": "Web\n" };
const CONVERT = "agents convert --from agentsmd --to claude,cursor";

it("lists each item with when it applies", () => {
  const { run } = workspace({ ...FILES, ".cursorignore": "a\u001B[2J\n" });
  expect(run("agents discover").stdout).toBe(
    "AGENTS.md (agentsmd): 2 items\n  AGENTS.md      prompt: always\n  web/AGENTS.md  rule: for web/**\nCursor (cursor): 1 item\n  .cursorignore  ignore rule: hides a<U+001B>[2J\n",
  );
  expect(JSON.parse(run("agents discover --from agentsmd --from-dir web --json").stdout)).toMatchObject({
    items: [{ type: "global-prompt", content: "Web\n" }],
    warnings: [],
  });
});

it("writes nothing for --dry-run or --check, and into --to-dir alone", () => {
  const { run, path, read } = workspace(FILES);
  expect(run(`${CONVERT} --dry-run`)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("would create .claude/rules/AGENTSMD.md"),
  });
  expect(run(`${CONVERT} --check`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("missing .cursor/rules/AGENTSMD.mdc"),
  });
  const result = JSON.parse(run(`${CONVERT} --to-dir out --json`).stdout);
  expect(result).toMatchObject({ discovered: [{}, {}], warnings: [], unsupported: [] });
  expect(result.written[0]).toMatchObject({ path: path("out/.claude/rules/AGENTSMD.md"), isNewFile: true });
  expect([existsSync(path(".claude")), read("out/.claude/rules/AGENTSMD.md")]).toEqual([false, "Root\n"]);
});

it("finds drift, and none in other line ends or in files that no conversion would write", () => {
  const { run, write } = workspace(FILES);
  run(CONVERT);
  write({
    ".claude/rules/AGENTSMD.md": "Root\r\n",
    ".claude/rules/mine.md": "Mine",
    ".claude/skills/a/SKILL.md": "A",
    "CLAUDE.md": "Mine",
  });
  expect(run(`${CONVERT} --check`).status).toBe(0);
  write({ "web/AGENTS.md": "Changed\n" });
  expect(run(`${CONVERT} --check`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("differs .claude/rules/web/AGENTSMD.md"),
  });
});

it("finds stale outputs, and removes them only when asked", () => {
  const { run, path, read } = workspace(FILES);
  run(CONVERT);
  rmSync(path("web/AGENTS.md"));
  expect(run(CONVERT).stdout).toContain("stale .claude/rules/web/AGENTSMD.md");
  expect(run(`${CONVERT} --check`).status).toBe(1);
  expect(run(`${CONVERT} --check --keep web`).status).toBe(0);
  const { removed } = JSON.parse(run(`${CONVERT} --prune --json`).stdout);
  expect(read(removed[0].backup.slice(path(".").length))).toContain("Web");
  expect([existsSync(path(".claude/rules/web")), run(`${CONVERT} --check`).status]).toEqual([false, 0]);
});

it("finds a skill's file that its source has lost", () => {
  const { run, path } = workspace({ ".claude/skills/a/SKILL.md": "A", ".claude/skills/a/old.py": "" });
  run("agents convert -f claude -t cursor");
  rmSync(path(".claude/skills/a/old.py"));
  expect(JSON.parse(run("agents convert -f claude -t cursor --check --json").stdout).stale).toEqual([
    path(".cursor/skills/a/old.py"),
  ]);
});

it("prunes nothing when the source is empty or unreadable", () => {
  const { run, write, read } = workspace(FILES);
  expect(run("agents convert -f cursor -t agentsmd --prune").status).toBe(2);
  write({ ".cursorrules": "Root", "web/.cursorrules": Buffer.from([0xff]) });
  expect(run("agents convert -f cursor -t agentsmd --prune")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("web/.cursorrules"),
  });
  expect(read("web/AGENTS.md")).toBe("Web\n");
});

it("says when a tool gets the text twice", () => {
  const { run } = workspace({ ...FILES, "CLAUDE.md": "@AGENTS.md\n" });
  expect(run(CONVERT).stderr).toContain(
    "approximated: AGENTS.md: Claude Code loads it through CLAUDE.md already, and so gets it twice.\n",
  );
});

it.each([
  ["-f agentsmd -t claude,curser", 'Did you mean "cursor"?'],
  ["-f agents -t claude", 'Did you mean "agentsmd"?'],
  ["-f agentsmd -t claude,windsurf", "read but not written"],
  ["-f agentsmd -t claude,agentsmd", "both the source and a target"],
  ["-f agentsmd -t claude nowhere", "no such file or folder"],
])("refuses %s before it writes", (flags, message) => {
  const { run, path } = workspace(FILES);
  expect(run(`agents convert ${flags}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(existsSync(path(".claude"))).toBe(false);
});

it("says once that a tool which reads AGENTS.md may get its text twice", () => {
  const { run } = workspace(FILES);
  expect(run("agents convert --from agentsmd --to gemini").stderr).toBe("");
  expect(run(CONVERT).stderr).toContain("Claude Code and Cursor can read AGENTS.md too");
  expect(run(CONVERT).stderr).toBe("");
});
