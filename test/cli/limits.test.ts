import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { check, convert } from "../../src/index.ts";
import { editor } from "../lsp/editor.ts";
import { serving } from "../mcp/support.ts";
import { CHECKOUT, CLI, workspace } from "../support/workspace.ts";

/** Too small a heap for the tree of any of these texts. */
const env = { NODE_OPTIONS: "--max-old-space-size=128" };

const PAST = {
  max_megabytes: "- *a*\n".repeat(3_000_000),
  max_nesting: `${"> ".repeat(1_000_000)}a\n`,
  max_emphasis_markers: "*a_ ".repeat(500_000),
};

describe.each(Object.entries(PAST))("a text past %s", (limit, input) => {
  const message = `limits.${limit}`;

  it.each([
    "check AGENTS.md",
    "fix AGENTS.md",
    "clean AGENTS.md",
    "validate AGENTS.md",
    "convert AGENTS.md --to html",
    "doc outline AGENTS.md",
    "doc write new.md --file AGENTS.md",
    "agents check",
  ])("is refused by %s", (command) => {
    const { status, stdout, stderr } = workspace({ "AGENTS.md": input }).run(command, { env });
    expect(stdout + stderr).toContain(message);
    expect(status).toBe(2);
  });

  it.each([
    ["fix -", input],
    ["clean --jsonl --field a", `${JSON.stringify({ a: input })}\n`],
  ])("is handed back whole by %s", (command, given) => {
    const { stdout, stderr } = workspace().run(command, { env, input: given, maxBuffer: 2 * given.length });
    expect(stderr).toContain(message);
    expect(stdout === given).toBe(true);
  });

  it("is reported by the hook, or passed over for its size", () => {
    const { run, root, path } = workspace({ "a.md": input });
    const call = { hook_event_name: "PostToolUse", tool_name: "Write", tool_input: { file_path: path("a.md") } };
    const { status, stdout } = run("hook", { env, input: JSON.stringify({ cwd: root, ...call }) });
    expect(stdout).toEqual(limit === "max_megabytes" ? "" : expect.stringContaining(message));
    expect(status).toBe(0);
  });

  it("is refused over MCP", async () => {
    const { refusal } = await serving({ "a.md": input }, { env });
    expect(await refusal("outline", { path: "a.md" })).toContain(message);
    expect(await refusal("clean", { text: input })).toContain(message);
  });

  it("is refused in an editor", async () => {
    const { open, shows } = await editor({}, undefined, env);
    await open("a.md", input);
    expect(await shows("a.md", undefined)).toMatchObject([{ message: expect.stringContaining(message) }]);
  });

  it("is refused by the library", () => {
    const script = `
      import { readFileSync } from "node:fs";
      import { check, clean, convert, fix, validate } from "${pathToFileURL(join(CHECKOUT, "dist", "index.js"))}";
      const text = readFileSync("a.md", "utf8");
      for (const call of [check, fix, clean, validate, (text) => convert(text, { to: "slack" })])
        try { call(text); } catch (error) { console.log(error.name, error.message); }`;
    const { root } = workspace({ "a.md": input, "run.mjs": script });
    const { stdout, stderr } = spawnSync(process.execPath, ["run.mjs"], { env, cwd: root });
    expect(String(stderr)).toBe("");
    expect(String(stdout).trim().split("\n")).toEqual(Array(5).fill(expect.stringMatching(`^LimitError .*${message}`)));
  });
});

it.each([
  ["a.html", "max_megabytes", "<p>a".repeat(5_000_000)],
  ["a.html", "max_nesting", "<div>".repeat(1_000_000)],
  ["a.csv", "max_megabytes", "a,b\n".repeat(5_000_000)],
])("convert refuses %s past %s", (name, limit, input) => {
  const outcome = workspace({ [name]: input }).run(`convert ${name} --to markdown`, { env });
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining(`limits.${limit}`) });
});

function* withoutEnd(chunk: Buffer): Generator<Buffer> {
  for (;;) yield chunk;
}

it.each(["check -", "fix -", "clean", "validate", "convert --to html", "doc fmt -", "doc lint -", "doc write a.md -"])(
  "%s stops reading an endless stream",
  async (command) => {
    const { root, path } = workspace();
    const child = spawn(process.execPath, [CLI, ...command.split(" ")], {
      cwd: root,
      env: { ...env, HOME: path(".home") },
    });
    // The pipe breaks when the command leaves.
    Readable.from(withoutEnd(Buffer.alloc(1 << 16, "a\n"))).pipe(child.stdin.on("error", () => undefined));
    const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
    expect(stdout + stderr).toContain("limits.max_megabytes");
    expect(status).toBe(2);
  },
);

describe("with a limit of 20 emphasis markers", () => {
  const options = { limits: { maxEmphasisMarkers: 20 } };

  it.each(["a\n***\n", "a_\n___\n", "> a\n> * * *\n", "a_b\n===\n", "a_b\n---\n"])("%j ends a paragraph", (unit) => {
    expect(check(unit.repeat(30), options).valid).toBe(true);
  });

  it("two markers on a line of their own do not", () => {
    expect(() => check("a\n**\n".repeat(30), options)).toThrow("limits.max_emphasis_markers");
  });
});

it("refuses lists that are nested by indentation, and names the first line that is too deep", () => {
  const stairs = (step: string, count: number): string =>
    Array.from({ length: count }, (_, level) => `${step.repeat(level)}- a\n`).join("");
  expect(() => check(stairs("  ", 300))).toThrow("line 201 is nested deeper");
  expect(() => check(stairs("  ", 150))).not.toThrow();
  expect(() => check(stairs(" ", 300))).not.toThrow();
});

it("refuses admonitions that are nested too deep", () => {
  const text = Array.from({ length: 300 }, (_, level) => `${"    ".repeat(level)}!!! note\n`).join("");
  expect(() => check(text, { targets: ["mkdocs"] })).toThrow("line 201 is nested deeper");
});

it.each(["{", "export const a = "])(
  "refuses MDX that nests brackets after %j, which would crash the parser",
  (start) => {
    const { run } = workspace({ "a.mdx": `Text.\n\n${start}${"(".repeat(20_000)}a${")".repeat(20_000)}}\n` });
    expect(run("check a.mdx")).toMatchObject({ status: 2, stderr: expect.stringContaining("line 3 is nested deeper") });
  },
);

it.each([
  ["front matter", "---\na: ", "\n---\n"],
  ["a string in code", '```js\n"“', '"\n```\n'],
  ["a word", "中", "\n"],
])("takes %s of 12 MB, which is within the limits", (_, before, after) => {
  const long = "a".repeat(12_000_000);
  expect(() => check(before + long + after)).not.toThrow();
  expect(convert(before + long + after, { to: "mdx" }).text.includes(long)).toBe(true);
});

it("counts closed ::: blocks as levels, and openers that never close as none", () => {
  const options = { targets: "github", limits: { maxNesting: 5 } };
  const nested = (depth) => `${":::note\n".repeat(depth)}a\n${":::\n".repeat(depth)}`;
  expect(() => check(nested(6), options)).toThrow("limits.max_nesting");
  expect(() => check(nested(5) + nested(5), options)).not.toThrow();
  expect(() => check(`${"::: name\n\n".repeat(9)}${nested(1)}`, options)).not.toThrow();
});

it("takes the limit on brackets in MDX from its options", () => {
  const text = `{${"(".repeat(60)}1${")".repeat(60)}}\n`;
  expect(check(text, { targets: "mdx" }).findings).toEqual([]);
  expect(() => check(text, { targets: "mdx", limits: { maxNesting: 10 } })).toThrow("limits.max_nesting");
});
