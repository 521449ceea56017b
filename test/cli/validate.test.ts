import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { convert } from "../../src/index.ts";
import { ANSWER } from "../aix/answer.ts";
import { GITHUB_TOKEN } from "../support/secrets.ts";
import { workspace } from "../support/workspace.ts";

const BASIC = ANSWER.replace("```python", "```");

describe("validate", () => {
  it("reports the six tests, and exits by --level", () => {
    const space = workspace({ "a.md": ANSWER, "b.md": BASIC });
    const { stdout, status } = space.run("validate b.md");
    expect(stdout).toMatch(/FAIL +5\. Special characters: 1 error\n +lines? 23/);
    expect(stdout).toContain("not run  6. Round-trip integrity");
    expect(stdout).toContain("Level: Basic.");
    expect(status).toBe(1);
    expect(space.run("validate b.md --level basic").status).toBe(0);
    expect(space.json("validate", { input: ANSWER })).toMatchObject({
      valid: true,
      level: "standard",
      path: "<stdin>",
    });
    expect(space.run("validate a.md --level strict")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("--copy"),
    });
  });

  it("takes nothing but limits from the config, and nothing from the file's name", () => {
    const config = "rules:\n  fence-language: off\n";
    expect(workspace({ "CLAUDE.md": BASIC, ".proofmark.yaml": config }).json("validate CLAUDE.md").level).toBe("basic");
    const limited = workspace({ "a.md": "> > > > > > a\n", ".proofmark.yaml": "limits:\n  max_nesting: 2\n" });
    expect(limited.run("validate a.md")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/a\.md: .*max_nesting/),
    });
  });

  it("reads a copy by its extension, its content or the flag", () => {
    const html = convert(ANSWER, { to: "html" }).text;
    const space = workspace({
      "a.md": ANSWER,
      "c.html": html.replace("<hr>", ""),
      "c.txt": ANSWER,
      clip: Buffer.from(`\uFEFF${html}`, "utf16le"),
    });
    expect(space.run("validate a.md --copy c.html").stdout).toMatch(
      /line 16 +The separator is missing.*At fault: the interface/s,
    );
    expect(space.json("validate a.md --copy c.txt")).toMatchObject({ level: "strict", copyFormat: "markdown" });
    expect(space.json("validate a.md --copy clip")).toMatchObject({ level: "strict", copyFormat: "html" });
    expect(space.json("validate a.md --copy - --copy-format text", { input: "x" }).copyFormat).toBe("text");
  });

  it("prints no secret and no control character", () => {
    const space = workspace({ "a.md": `# T\n\nUse ${GITHUB_TOKEN} \u001B[2J now.\n`, "c.md": "# T\n" });
    const { stdout } = space.run("validate a.md --copy c.md --ledger l.jsonl");
    expect(stdout).toContain("The paragraph");
    expect(stdout + space.read("l.jsonl")).not.toContain(GITHUB_TOKEN.slice(4, 24));
    expect(stdout).not.toContain("\u001B");
  });

  it.each([
    ["validate none.md", /none\.md: no such file/],
    ["validate a.md --copy none.html", /none\.html: no such file/],
    ["validate .", /it is a folder/],
    ["validate --copy -", /cannot both be standard input/],
    ["validate a.md --raw", /Add --ledger/],
    ["validate a.md --ledger l --raw --via x", /cannot be used with/],
    ["validate a.md --field x", /a\.md: it is not valid JSON/],
  ])("refuses %s", (command, message) => {
    expect(workspace({ "a.md": ANSWER }).run(command)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

describe("an envelope", () => {
  const reply = (content: string, declared?: unknown) =>
    JSON.stringify({ choices: [{ message: { content } }], meta: { aixUniversalMarkdown: declared } });
  const claiming = (conformanceLevel: string, version = "0.1") => ({ version, conformanceLevel });
  const COMMAND = "validate --field choices[0].message.content";

  it.each([
    [ANSWER, claiming("standard", "0.1.3"), "", "holds", true],
    [BASIC, claiming("basic"), "", "holds", true],
    [BASIC, claiming("standard"), " --level basic", "overclaimed", false],
    [BASIC, claiming("strict"), "", "overclaimed", false],
    [ANSWER, claiming("strict"), "", "not-verifiable", false],
    [ANSWER, claiming("strict"), " --level standard", "not-verifiable", true],
    [ANSWER, claiming("strict"), " --copy a.md", "holds", true],
    [ANSWER, claiming("standard", "0.10"), "", "not-verifiable", false],
  ])("has its declaration judged (%#)", (content, declared, flags, status, valid) => {
    const result = workspace({ "a.md": ANSWER }).run(`${COMMAND}${flags} -f json`, { input: reply(content, declared) });
    expect(JSON.parse(result.stdout)).toMatchObject({ valid, declaration: { status } });
    expect(result.status).toBe(valid ? 0 : 1);
  });

  it.each([["standard"], [claiming("Standard")], [{ version: 0.1, conformanceLevel: "basic" }]])(
    "may not declare %j",
    (declared) => {
      const { status, stderr } = workspace().run(COMMAND, { input: reply(ANSWER, declared) });
      expect([status, stderr]).toEqual([2, expect.stringContaining("meta.aixUniversalMarkdown")]);
    },
  );

  it("is not taken for Markdown", () => {
    const { status, stderr } = workspace().run("validate", { input: reply(ANSWER) });
    expect([status, stderr]).toEqual([2, expect.stringContaining('--field, such as "choices.0.message.content"')]);
  });

  it("gets a declaration only for a level that is earned", () => {
    const space = workspace({ "a.md": ANSWER, "b.md": BASIC });
    expect(JSON.parse(space.run("validate a.md --declare").stdout)).toEqual({
      meta: { aixUniversalMarkdown: claiming("standard") },
    });
    expect(space.run("validate b.md --declare")).toMatchObject({ status: 1, stdout: "" });
    expect(space.run("validate b.md --declare --level basic").stdout).toContain('"basic"');
  });
});

describe("the ledger", () => {
  const records = (text: string) =>
    text
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));

  it("records each run, and meets the threshold only when raw and named", () => {
    const saved = `\uFEFF${BASIC}`;
    const space = workspace({ "a.md": saved });
    const said = ["--generator m --raw", "--generator m --via Bear", "--generator m", "--raw"].map(
      (flags) => space.run(`validate a.md --ledger l.jsonl ${flags}`).stdout,
    );
    expect(said.map((text) => /record (meets|does not meet)/.exec(text)?.[1])).toEqual([
      "meets",
      ...Array(3).fill("does not meet"),
    ]);
    const all = records(space.read("l.jsonl"));
    expect(all.map(({ capture, evidence }) => [capture, evidence.meetsThreshold])).toEqual([
      ["raw", true],
      ["intermediate", false],
      ["unstated", false],
      ["raw", false],
    ]);
    expect(all[0]).toMatchObject({
      ledgerVersion: 1,
      date: expect.stringMatching(/^\d{4}-\d\d-\d\dT.*Z$/),
      generator: "m",
      input: { name: "a.md", sha256: createHash("sha256").update(saved).digest("hex") },
      result: { level: "basic" },
    });
  });

  it("is never a file of another kind", () => {
    const space = workspace({ "a.md": ANSWER });
    expect(space.run("validate a.md --ledger a.md")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("not a ledger"),
    });
    expect(space.read("a.md")).toBe(ANSWER);
  });
});
