import { chmodSync, readFileSync, statSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { describeScope, scopeOf } from "../../../src/features/agents/items.ts";
import { codes, mdc, project } from "./support.ts";

const headOf = (text) => parse(text.split(/^---\n/m)[1]);
const scopes = async (space, id) =>
  Object.fromEntries((await space.items(id)).map((item) => [item.sourcePath, describeScope(scopeOf(item))]));

describe("globs", () => {
  it.each([
    "globs: *.{ts,tsx}, docs/**",
    'globs: "*.{ts,tsx},docs/**"',
    `globs: '*.{ts,tsx}', "docs/**"`,
    'globs: ["*.{ts,tsx}", "docs/**"]',
    "globs: [*.{ts,tsx}, docs/**]",
    "globs:\n  - *.{ts,tsx} # code\n  - docs/**",
    'globs:\n- "*.{ts,tsx}"\n- docs/**',
    'globs: [\n  "*.{ts,tsx}",\n  "docs/**",\n]',
  ])("are read from %j", async (head) => {
    const space = project({
      ".cursor/rules/a.mdc": `\uFEFF${mdc(`${head}\nalwaysApply: false`).replaceAll("\n", "\r\n")}`,
    });
    expect(await space.items("cursor")).toMatchObject([{ globs: ["*.{ts,tsx}", "docs/**"], content: "Body." }]);
  });

  it.each(["{a,b}/*.ts", "[ab]*.[ch]", "[id]/**", "!a/**"])("may be %s, which YAML misreads", async (glob) => {
    expect(await project({ ".cursor/rules/a.mdc": mdc(`globs: ${glob}`) }).items("cursor")).toMatchObject([
      { globs: [glob] },
    ]);
  });

  it("are written as each tool needs", async () => {
    const space = project({ ".claude/rules/a.md": mdc('paths: ["**/*.{ts,tsx}"]') });
    for (const target of ["cursor", "copilot"]) expect(codes(await space.convert("claude", target))).toEqual([]);
    expect(space.read(".cursor/rules/a.mdc")).toContain("globs: **/*.ts,**/*.tsx\n");
    expect(headOf(space.read(".github/instructions/a.instructions.md"))).toEqual({ applyTo: "**/*.ts,**/*.tsx" });
  });
});

it.each([
  ["Use when: testing, #1 first", "Use when: testing, #1 first"],
  [">-\n  Use when:\n  testing", "Use when: testing"],
  ["Use when\n  testing", "Use when testing"],
  ['"Say \\"hi\\": now"', 'Say "hi": now'],
  ["[beta] rules", "[beta] rules"],
  ["'tis the rule", "'tis the rule"],
  ["123", "123"],
])("keeps the description %j", async (written, description) => {
  const space = project({
    ".cursor/rules/asked.mdc": mdc(`description: ${written}\nglobs:\nalwaysApply: false`),
    ".cursor/rules/scoped.mdc": mdc(`description: ${written}\nglobs: *.ts`),
  });
  expect(codes(await space.convert("cursor", "claude"))).toEqual([]);
  expect(headOf(space.read(".claude/skills/asked/SKILL.md"))).toEqual({ name: "asked", description });
  expect(headOf(space.read(".claude/rules/scoped.md"))).toEqual({ description, paths: ["*.ts"] });
});

it("finds Cursor's nested and legacy files, and keeps each to its folder", async () => {
  const space = project({
    ".cursorrules": "Old",
    "web/.cursorrules": "Old",
    "web/.cursor/rules/all.mdc": mdc("alwaysApply: true"),
    "web/.cursor/rules/some.mdc": mdc("globs: *.css"),
    "web/.cursor/rules/asked.mdc": mdc("description: Colours"),
    ".cursor/rules/ignored.md": "No",
    ".cursor/commands/git/ship.md": "Ship",
    "web/.cursorignore": "*.pem\n/out\n",
  });
  expect(await scopes(space, "cursor")).toEqual({
    ".cursorrules": "always",
    "web/.cursorrules": "for web/**",
    "web/.cursor/rules/all.mdc": "for web/**",
    "web/.cursor/rules/some.mdc": "for web/*.css",
    "web/.cursor/rules/asked.mdc": "when the agent asks for it, for web/**",
    ".cursor/commands/git/ship.md": "only when called",
    "web/.cursorignore": "hides web/**/*.pem, web/out",
  });
  expect(codes(await space.convert("cursor", "claude"))).toEqual(["skipped", "approximated"]);
  expect(space.files("web/.claude")).toEqual(["web/.claude/skills/asked/SKILL.md"]);
  expect(headOf(space.read(".claude/skills/ship/SKILL.md"))["disable-model-invocation"]).toBe(true);
});

it("reads Copilot, Windsurf and Cline, and writes neither of the last two", async () => {
  const space = project({
    ".github/copilot-instructions.md": "All",
    ".github/instructions/all.instructions.md": mdc('applyTo: "**"'),
    ".github/instructions/py.instructions.md": mdc("applyTo: '**/*.py, a/**'"),
    ".github/instructions/none.instructions.md": "By hand",
    ".windsurfrules": "All",
    ".windsurf/rules/g.md": mdc("trigger: glob\nglobs: *.go"),
    ".windsurf/rules/m.md": mdc("trigger: manual\nglobs: *.go"),
    ".windsurf/rules/d.md": mdc("trigger: model_decision\ndescription: Go"),
    ".clinerules/a.txt": "All",
    ".clinerules/p.md": mdc("paths:\n  - src/**"),
    ".clinerules/s.md": mdc("paths: src/**"),
    ".clinerules/workflows/w.md": "Ship",
  });
  expect(Object.values(await scopes(space, "copilot"))).toEqual([
    "always",
    "always",
    "only when called",
    "for **/*.py, a/**",
  ]);
  expect(Object.values(await scopes(space, "windsurf"))).toEqual([
    "always",
    "when the agent asks for it",
    "for *.go",
    "only when called",
  ]);
  expect(Object.values(await scopes(space, "cline"))).toEqual(["always", "for src/**", "always", "only when called"]);
  await expect(space.convert("copilot", "cline")).rejects.toThrow("read but not written");
});

it("copies a skill whole: its keys, binary files and executable bits", async () => {
  const binary = Buffer.from([0x89, 0, 0xff, 13, 10]);
  const skill = mdc("name: pdf\n# Kept\ndescription: >\n  Reads\n  PDFs\nlicense: MIT", "Run [it](scripts/run.sh).");
  const space = project({
    ".claude/skills/pdf/SKILL.md": skill,
    ".claude/skills/pdf/scripts/run.sh": "\uFEFFecho\r\n",
    ".claude/skills/pdf/assets/logo.png": binary,
    ".claude/skills/pdf/example/SKILL.md": "Inner",
  });
  chmodSync(space.path(".claude/skills/pdf/scripts/run.sh"), 0o755);
  expect(codes(await space.convert("claude", "cursor"))).toEqual([]);
  expect(space.read(".cursor/skills/pdf/SKILL.md")).toBe(skill);
  expect(space.read(".cursor/skills/pdf/scripts/run.sh")).toBe("\uFEFFecho\r\n");
  expect(readFileSync(space.path(".cursor/skills/pdf/assets/logo.png"))).toEqual(binary);
  const runs = (name) => (statSync(space.path(`.cursor/skills/pdf/${name}`)).mode & 0o100) !== 0;
  expect(["scripts/run.sh", "assets/logo.png", "example/SKILL.md"].map(runs)).toEqual([true, false, false]);

  chmodSync(space.path(".cursor/skills/pdf/scripts/run.sh"), 0o644);
  await space.convert("claude", "cursor");
  expect(runs("scripts/run.sh")).toBe(true);
});

it("gives clashing names a number, whatever their case", async () => {
  const space = project({
    ".cursor/rules/My rule.mdc": mdc("alwaysApply: true", "A"),
    ".cursor/rules/my_rule.mdc": mdc("alwaysApply: true", "B"),
    ".cursor/rules/Ship It.mdc": "C",
    ".cursor/commands/ship-it.md": "D",
  });
  await space.convert("cursor", "claude");
  expect(space.files(".claude")).toEqual([
    ".claude/rules/My-rule.md",
    ".claude/rules/my-rule-1.md",
    ".claude/skills/ship-it-1/SKILL.md",
    ".claude/skills/ship-it/SKILL.md",
  ]);
});

describe("a change in when an item applies", () => {
  it.each([
    ["a rule for ** that Copilot keeps always on", { ".claude/rules/a.md": mdc('paths: ["**"]') }, "claude", "copilot"],
    ["a folder with a comma, which Cursor cannot name", { "a,b/AGENTS.md": "A" }, "agentsmd", "cursor"],
    [
      "an import that AGENTS.md does not load",
      { "CLAUDE.md": "Read @notes.md.", "notes.md": "N" },
      "claude",
      "agentsmd",
    ],
    [
      "a rule kept from one agent",
      { ".github/instructions/a.instructions.md": mdc('applyTo: "**"\nexcludeAgent: cloud-agent') },
      "copilot",
      "claude",
    ],
    ["another tool's key for globs", { ".claude/rules/a.md": mdc("globs: src/**") }, "claude", "cursor"],
    ["a skill hidden from people", { ".claude/skills/a/SKILL.md": mdc("user-invocable: false") }, "claude", "cursor"],
  ])("is warned of for %s", async (_, files, source, target) => {
    expect(codes(await project(files).convert(source, target))).toEqual(["scope-changed"]);
  });

  it("does not come from a body that looks like front matter", async () => {
    const text = mdc("paths: [x]");
    const space = project({ "AGENTS.md": text });
    await space.convert("agentsmd", "claude");
    expect(await space.items("claude")).toMatchObject([{ type: "global-prompt", content: text.trim() }]);
  });

  it("does not come from a bad file, which stops no other", async () => {
    const space = project({
      ".cursor/rules/binary.mdc": Buffer.from([0xff, 0x41, 0xc0]),
      ".cursor/rules/good.mdc": mdc("globs: *.ts"),
      ".cursor/rules/open.mdc": "---\nglobs: *.ts\n\nBody.\n",
    });
    expect(codes(await space.convert("cursor", "claude"))).toEqual(["skipped", "skipped"]);
    expect(space.files(".claude")).toEqual([".claude/rules/good.md"]);
  });
});

describe("ignore rules", () => {
  it("are added to settings.json, whose other keys stay as written", async () => {
    const settings = (deny) =>
      `\uFEFF{\r\n\t"id": 12345678901234567890,\r\n\t"permissions": {\r\n\t\t"deny": [\r\n${deny.map((rule) => `\t\t\t"${rule}"`).join(",\r\n")}\r\n\t\t]\r\n\t}\r\n}\r\n`;
    const space = project({
      ".cursorignore": "# Keys\n*.pem\n!a.pem\ndist/\n/out\n.env\n",
      ".claude/settings.json": settings(["Bash(rm:*)", "Read(./.env)"]),
    });
    expect(codes(await space.convert("cursor", "claude"))).toEqual(["skipped", "approximated"]);
    expect(space.read(".claude/settings.json")).toBe(
      settings(["Bash(rm:*)", "Read(./.env)", "Read(**/*.pem)", "Read(**/dist/**)", "Read(/out)", "Read(**/.env)"]),
    );
    expect(await space.items("claude")).toMatchObject([{ patterns: ["/.env", "*.pem", "dist/", "/out", ".env"] }]);
  });

  it.each(['{"a": 1,', "[]", '{"permissions": 1}', '{"permissions": {"deny": "x"}}'])(
    "refuse the settings %s",
    async (json) => {
      const space = project({ ".cursorignore": "a\n", ".cursorrules": "Rule", ".claude/settings.json": json });
      expect(codes(await space.convert("cursor", "claude"))).toContain("operation-failed");
      expect([space.read(".claude/settings.json"), space.read(".claude/rules/cursorrules.md")]).toEqual([
        json,
        "Rule\n",
      ]);
    },
  );

  it("are added to a .cursorignore", async () => {
    const deny = ["Read(./a/**)", "Read(b)", "Read(**/*.{pem,key})", "Read(~/.ssh/**)", "Edit(c)"];
    const space = project({
      ".cursorignore": "# Mine\nb",
      ".claude/settings.json": JSON.stringify({ permissions: { deny } }),
    });
    expect(codes(await space.convert("claude", "cursor"))).toEqual(["skipped", "skipped"]);
    expect(space.read(".cursorignore")).toBe("# Mine\nb\n/a/\n*.pem\n*.key\n");
  });
});
