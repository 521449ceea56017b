import { applyPatch } from "diff";
import { describe, expect, test } from "vitest";
import { unifiedDiff } from "../../src/workspace/unified-diff.ts";
import { serving } from "../mcp/support.ts";
import { GITHUB_TOKEN } from "../support/secrets.ts";
import { workspace } from "../support/workspace.ts";

const PASSWORD = "r7Kq2xVw9z";
const ADDRESS = `\`postgres://app:${PASSWORD}@db.invalid/shop\``;
const FILES = {
  "a.md": `# Shop\n\n## Log in with ${PASSWORD}\n\n**Type ${PASSWORD} ** at [it](www.shop.org/${PASSWORD}), [not](#${PASSWORD}).\n\n### Or ${PASSWORD}\n\n## Database\n\n${ADDRESS}\n`,
  "b.md": `Type ${PASSWORD}.\n`,
};

function expectMasked(output: string): void {
  expect(output.toLowerCase()).not.toContain(PASSWORD.toLowerCase());
  expect(output).toMatch(/\*{10}|@3/);
}

test.each([
  "check a.md",
  "check a.md -f sarif",
  "fix a.md --diff",
  "fix a.md -f json",
  "clean a.md --diff",
  "validate a.md --copy b.md",
  "doc outline a.md",
  "doc headings a.md",
  "doc toc a.md",
  "doc to-jsonl a.md",
  "doc search a.md type",
  `doc search . ${PASSWORD}`,
  "doc read a.md Log",
  "doc append a.md More.",
  "doc write-section a.md @3 New.",
  "doc delete-section a.md Database --dry-run",
  "doc move-section a.md @3 --after Database --dry-run",
])("%s prints no copy of a password", (args) => {
  const { stdout, stderr } = workspace(FILES).run(args);
  expectMasked(stdout + stderr);
});

test("no tool's reply has a copy of a password", async () => {
  const { ask, refusal } = await serving(FILES);
  expectMasked(await ask("outline", { path: "a.md" }));
  expectMasked(await ask("search", { query: "type" }));
  expectMasked(await ask("check", { paths: ["a.md"] }));
  expectMasked(await ask("fix", { paths: ["a.md"], dry_run: true }));
  expectMasked(await refusal("edit", { path: "a.md", action: "write", section: "@3", content: "New." }));
  expectMasked(await ask("edit", { path: "a.md", action: "delete", section: "@3" }));
});

describe("a diff", () => {
  const before = `${GITHUB_TOKEN}\n\nOne.\nTwo.\nThree.\n`;

  test("keeps clear of a secret if it can, and then applies", () => {
    const after = before.replace("Two", "2");
    const { text, isMasked } = unifiedDiff("a.md", before, after);
    expect([isMasked, text.includes("ghp"), applyPatch(before, text)]).toEqual([false, false, after]);
  });

  test("shows that a secret changed", () => {
    const { text, isMasked } = unifiedDiff("a.md", before, before.replace("k9", "j8"));
    expect(text).toMatch(/^-\*{40}\n\+\*{40}$/m);
    expect([isMasked, applyPatch(before, text)]).toEqual([true, false]);
  });

  test("never writes asterisks in place of a secret", () => {
    const { text } = unifiedDiff("a.md", "One.\n", `One.\n${GITHUB_TOKEN}\n`);
    expect(text).toMatch(/^!\*{40}$/m);
    expect(() => applyPatch("One.\n", text)).toThrow();
  });
});

describe("clean says that it replaced a secret", () => {
  const answer = `# Shop\n\nUse ${ADDRESS}.\n`;

  test("also when it is quiet", () => {
    const { stdout, stderr } = workspace({}).run("clean -q", { input: answer });
    expect(stdout).toContain("<env:PASSWORD>");
    expect(stderr).toMatch(/^line 3: .*<env:PASSWORD>.*\n$/);
  });

  test("by the line of a data set", () => {
    const input = ["# Fine\n", answer].map((text) => `${JSON.stringify({ text })}\n`).join("");
    expect(workspace({}).run("clean --jsonl --field text -q", { input }).stderr).toContain("line 2: replaced 1 secret");
  });

  test("in a tool's reply, among many guesses", async () => {
    const labels = Array.from({ length: 12 }, (_, index) => `**Part ${index}**\n\nSome text is here.\n\n`).join("");
    const [notes] = await (await serving()).blocks("clean", { text: `# Shop\n\n${labels}Use ${ADDRESS}.\n` });
    expect(notes).toContain("Revoke");
  });
});

test("fix --unsafe does not quote a password that it went on to replace", () => {
  const space = workspace({
    "a.md": `Type \\(${PASSWORD}\\) as List<${PASSWORD}> or [it](www.shop.org/${PASSWORD}).\n\n${ADDRESS}\n`,
  });
  const { stdout } = space.run("fix --unsafe --json");
  expect(space.read("a.md")).not.toContain(PASSWORD);
  expectMasked(stdout);
});

test("the hook does not quote a fixed line that holds a copy of a password", () => {
  const space = workspace({ "a.md": `# Shop\n\n##Type ${PASSWORD} here\n\n${ADDRESS}\n` });
  const edit = { hook_event_name: "PostToolUse", tool_name: "Write", tool_input: { file_path: space.path("a.md") } };
  const { stdout } = space.run("hook", { input: JSON.stringify({ ...edit, cwd: space.root }) });
  expect(stdout).toContain("line 3: changed; read again");
  expect(stdout).not.toContain(PASSWORD);
});

test("a loss of convert does not quote a password", () => {
  expectMasked(workspace({ "a.md": `![Key](${PASSWORD}.png)\n\n${ADDRESS}\n` }).run("convert a.md --to slack").stderr);
});

describe("agents", () => {
  const PROJECT = {
    "AGENTS.md": `Use ${GITHUB_TOKEN}\n`,
    ".gitignore": "own.mdc\n",
    ".cursor/rules/own.mdc": `---\nalwaysApply: true\n---\n${ADDRESS}\n`,
    ".cursor/rules/db.mdc": `---\ndescription: Log in with ${PASSWORD}\n---\n${ADDRESS}\n`,
    ".cursor/skills/ship/SKILL.md": `---\nname: ship\ndescription: Ship with ${GITHUB_TOKEN}\n---\nShip.\n`,
    ".cursor/skills/ship/run.sh": `login ${GITHUB_TOKEN}\n`,
    ".cursor/skills/ship/old.ini": Buffer.from(`caf\u00E9 ${GITHUB_TOKEN}\n`, "latin1"),
  };

  test.each([
    "discover",
    "discover --json",
    "explain a.ts --json",
    "convert -f cursor -t claude,gemini",
    "convert -f cursor -t claude,gemini --json",
  ])("%s prints no secret", (args) => {
    const { stdout, stderr, status } = workspace(PROJECT).run(`agents ${args}`);
    expect(status).toBe(0);
    for (const secret of [GITHUB_TOKEN, PASSWORD]) expect(stdout + stderr).not.toContain(secret);
  });

  test("masks a file in Base64 too, and writes the text whole", () => {
    const space = workspace(PROJECT);
    const { discovered } = space.json("agents convert -f cursor -t claude");
    const { binaryFiles } = discovered.find(({ type }: { type: string }) => type === "agent-skill-io");
    expect(Buffer.from(binaryFiles["old.ini"], "base64").toString("latin1")).toBe(`caf\u00E9 ${"*".repeat(40)}\n`);
    expect(space.read(".claude/skills/ship/SKILL.md")).toContain(GITHUB_TOKEN);
  });
});

test("to-jsonl masks a token that follows a fence", () => {
  const { stdout } = workspace({ "a.md": `\`\`\`${GITHUB_TOKEN}\nx\n\`\`\`\n` }).run("doc to-jsonl a.md");
  expect(JSON.parse(stdout).language).toBe("*".repeat(40));
});
