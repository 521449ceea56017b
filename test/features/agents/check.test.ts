import { symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { checkInstructions } from "../../../src/features/agents/checks/run.ts";
import { INSTRUCTION_RULES } from "../../../src/rules/profiles.ts";
import { Project } from "../../../src/workspace/project.ts";
import { GITHUB_TOKEN } from "../../support/secrets.ts";
import { workspace } from "../../support/workspace.ts";

function report(files, links = {}) {
  const { root, path } = workspace({ ".git/HEAD": "", ...files });
  for (const [name, target] of Object.entries(links)) symlinkSync(target, path(name));
  return checkInstructions(new Project({ cwd: root, flags: {} }), ".");
}

const all = (...args) =>
  report(...args).files.flatMap(({ path, findings }) => findings.map((each) => ({ path, ...each })));
const found = (...args) => all(...args).map(({ path, line, column, rule }) => `${path}:${line}:${column} ${rule}`);
const messages = (files) => all(files).map(({ message }) => message);
const matter = (yaml, body = "Text.") => `---\n${yaml}\n---\n${body}\n`;
const [SKILL, CLAUDE_SKILL] = [".agents/skills/pdf/SKILL.md", ".claude/skills/pdf/SKILL.md"];
const skill = (body) => matter("name: pdf\ndescription: Fills forms.", body);

describe.each(INSTRUCTION_RULES)("the examples of $id", ({ id, examples }) => {
  it.each(examples)("find the fault in $bad, and none in $good", ({ path, files, bad, good }) => {
    expect(all({ ...files, [path]: bad }).map(({ rule }) => rule)).toEqual([id]);
    expect(all({ ...files, [path]: good })).toEqual([]);
  });
});

describe("front matter", () => {
  it.each([
    [".cursor/rules/a.mdc", "description: Use when: typing\nglobs: **/*.ts,src/*.{ts,tsx}\nalwaysApply: false"],
    [".cursor/rules/a.mdc", "description:\nglobs:\n  - **/*.ts\nalwaysApply:"],
    [".cursor/rules/a.mdc", "globs:**/*.ts\nalwaysApply:false"],
    [".windsurf/rules/a.md", "trigger: glob\nglobs: **/*.ts"],
    [".claude/rules/a.md", 'paths:\n  - "**/*.ts" # all\n  - src/**'],
    [".claude/commands/a.md", "argument-hint: [issue] [priority]\nallowed-tools: Bash(git add:*), Read"],
    [".github/instructions/a.instructions.md", 'applyTo: "**/*.ts, src/**"'],
    [CLAUDE_SKILL, "disable-model-invocation: yes\nconstructor: x"],
  ])("in %s may be %j", (path, yaml) => {
    expect(found({ [path]: matter(yaml), "src/a.ts": "" })).toEqual([]);
  });

  it.each([
    [".claude/rules/a.md", "paths:\n  - **/*.ts", "3:5"],
    [".claude/rules/a.md", "paths: [src/**, *.ts]", "2:17"],
    [".claude/rules/a.md", "paths: 5", "2:8"],
    [".claude/rules/a.md", 'globs: "**/*.ts"', "2:1"],
    [".cursor/rules/a.mdc", "alwaysApply: always", "2:14"],
    [".cursor/rules/a.mdc", "always_apply: true", "2:1"],
    [".clinerules/a.md", "paths: src/**", "2:8"],
    [".windsurf/rules/a.md", "trigger: always", "2:10"],
    [".github/instructions/a.instructions.md", "applyTo: **", "2:10"],
    [SKILL, "name: pdf\ndescription: Use when: filling", "3:14"],
    [SKILL, "name:pdf\ndescription:Forms", "2:1"],
    [".cursor/rules/a.mdc", "globs: src/**\n\n# Style\n\nUse tabs.\n", "1:1"],
    [SKILL, "name: pdf\ndescription: [a, b]", "3:14"],
  ])("in %s may not be %j, whatever the line ends", (path, yaml, place) => {
    for (const text of [matter(yaml), `\uFEFF${matter(yaml).replaceAll("\n", "\r\n")}`])
      expect(found({ [path]: text, "src/a.ts": "" })).toEqual([`${path}:${place} agent-front-matter`]);
  });

  it("must be closed and first, and is not confused with a horizontal rule", () => {
    expect(
      found({
        [SKILL]: "---\nname: pdf\n\n# PDF\n",
        ".cursor/rules/a.mdc": `\n${matter("alwaysApply: true")}`,
        ".claude/rules/a.md": "---\n\nBe brief.\n",
      }),
    ).toEqual([`${SKILL}:1:1 agent-front-matter`, ".cursor/rules/a.mdc:2:1 agent-front-matter"]);
  });
});

it("reports the names that a tool passes over", () => {
  const names = [".claude/rules/a.mdc", ".claude/skills/a/skill.md", ".cursor/rules/a.md", ".github/instructions/a.md"];
  const files = Object.fromEntries([...names, ".cursor/rules/README.md"].map((name) => [name, "Text.\n"]));
  expect(found(files)).toEqual(names.map((name) => `${name}:1:1 ignored-file`));
});

describe("a skill", () => {
  it.each(["PDF", "-pdf", "p--df", "p_df", "other", "a".repeat(65)])("may not be called %s", (name) => {
    expect(found({ [SKILL]: matter(`name: ${name}\ndescription: Forms.`) })).toEqual([`${SKILL}:2:7 skill-name`]);
  });

  it("needs a name and a description, except for Claude Code", () => {
    expect(found({ [CLAUDE_SKILL]: "Fill forms.\n", [SKILL]: "Fill forms.\n" })).toEqual([
      `${SKILL}:1:1 skill-name`,
      `${SKILL}:1:1 skill-description`,
    ]);
  });

  it("has a description of at most 1,024 characters", () => {
    const described = (length) => ({ [SKILL]: matter(`name: pdf\ndescription: >\n  ${"😀".repeat(length)}`) });
    expect([1024, 1025].map((length) => found(described(length)))).toEqual([[], [`${SKILL}:3:14 skill-description`]]);
  });

  it("that two tools share through a link is reported once, as the stricter one reads it", () => {
    const files = { [SKILL]: matter("name: forms\ndescription: Forms."), ".claude/settings.json": "{}" };
    expect(all(files, { ".claude/skills": "../.agents/skills" })).toMatchObject([{ path: SKILL, severity: "error" }]);
  });

  it.each([
    "See [the guide](guide.md#top).",
    "Run `scripts/fill.py`.",
    "Run `python ./scripts/fill.py --all`.",
    "Read references/forms.md.",
    "```sh\npython ${CLAUDE_SKILL_DIR}/fill.py\n```",
    "```\npython scripts/fill.py\n```",
    "Run `.agents/skills/pdf/fill.py`.",
    "Copy **templates/letter.txt** first.",
    "If it fails run `scripts/fill.py`.",
    "For examples, see `references/forms.md`.",
    "To generate a report, run `scripts/fill.py`.",
  ])("lacks the file in %j", (body) => {
    const files = { [SKILL]: skill(body), ".agents/skills/pdf/templates/form.txt": "" };
    expect(all(files).map(({ rule }) => rule)).toEqual(["missing-skill-file"]);
  });

  it.each([
    "Run `scripts/build.sh`, which the project has.",
    "Edit `src/main.py` and `package.json`.",
    "Add helpers (e.g. `scripts/rotate.py`).",
    "Save the result to `assets/out.png`.",
    "Create `scripts/new.py`.",
    "Read `references/notes.md` if it exists.",
    "Read `references/<topic>.md`, `scripts/*.py` or [one](references/{name}.md).",
    "See <https://example.com/scripts/a.py> and [text](url).",
    '```js\nimport a from "./assets/logo.svg";\n```',
    "```sh\nconvert a.png -o assets/b.png\n```",
  ])("lacks nothing in %j", (body) => {
    expect(found({ [SKILL]: skill(body), "scripts/build.sh": "" })).toEqual([]);
  });
});

describe("globs", () => {
  const rule = (globs) => ({ ".cursor/rules/a.mdc": matter(`globs: ${globs}`), "src/app/[id]/a.ts": "" });

  it("are each reported where they stand", () => {
    expect(found(rule("**/*.ts, *.ts, lib/*.{js,ts}"))).toEqual([
      ".cursor/rules/a.mdc:2:17 unmatched-glob",
      ".cursor/rules/a.mdc:2:23 unmatched-glob",
    ]);
  });

  it.each([
    ["*.ts", "**/*.ts"],
    ["src/*.ts", "src/**/*.ts"],
    ["src/app", "src/app/**"],
    ["app/**", "**/app/**"],
  ])("such as %s get the suggestion %s", (glob, meant) => {
    expect(messages(rule(glob))).toEqual([expect.stringContaining(`Did you mean "${meant}"?`)]);
  });

  it("are not tried when the matcher would fail or never end", () => {
    expect(found({ ...rule(`${"a".repeat(70_000)},${"*a".repeat(14)}b`), ["a".repeat(60)]: "" })).toEqual([]);
  });

  it("may match in dot-folders, in what git ignores, or from a nested rule's folder", () => {
    expect(
      found({
        ...rule(".github/**/*.yml, dist/**, **/*.gen, !nothing"),
        ".github/workflows/ci.yml": "",
        ".gitignore": "dist/\nout/\n",
        "out/a.gen": "",
        "src/.cursor/rules/b.mdc": matter("globs: app/**"),
        ".cursor/rules/always.mdc": matter("globs: none\nalwaysApply: true"),
      }),
    ).toEqual([]);
  });
});

describe("imports", () => {
  it.each(["@gone.md", "@./gone", "@docs/gone.json", "@docs/guide", "@package.json", "**@gone.md**"])(
    "%s is dead",
    (text) => {
      expect(all({ "CLAUDE.md": `See ${text} now.\n`, "docs/guide.md": "" })).toMatchObject([{ rule: "dead-import" }]);
    },
  );

  it.each([
    "Write to me@example.com, or ask @alice and @org/team.",
    "Use @types/node, @vue.js, @tsconfig/node20/tsconfig.json and @/lib/a.ts.",
    'Mark it @Override, @app.route("/") or @response.json().',
    "`@gone.md`\n\n```\n@gone.md\n```\n\n<!-- @gone.md -->",
    "@~/.claude/mine.md @/etc/a.md @../outside.md @path/to/file.md @mine.md @docs/",
    "Run curl -d @body.json now.",
    "Lint with @acme/design.md:\n\n```sh\nnpx @acme/design.md lint\n```",
  ])("there is none in %j", (text) => {
    expect(found({ "CLAUDE.md": text, "types/a.ts": "", "docs/a.md": "", ".gitignore": "mine.md\n" })).toEqual([]);
  });

  it("start from their own file, or for Cursor from anywhere", () => {
    const files = { ".claude/CLAUDE.md": "@docs/a.md\n", ".cursor/rules/a.mdc": "@docs/a.md @a.md\n", "docs/a.md": "" };
    expect(messages(files)).toEqual([expect.stringContaining('write "@../docs/a.md"')]);
  });

  it("close a circle once, and may meet without one", () => {
    const files = { "CLAUDE.md": "@a.md @b.md", "GEMINI.md": "@./a.md", "a.md": "@c.md", "b.md": "@c.md" };
    expect(found({ ...files, "c.md": "" })).toEqual([]);
    expect(found({ ...files, "c.md": "See @a.md" })).toEqual(["c.md:1:5 circular-import"]);
  });

  it("reach four hops for Claude Code and five for Gemini CLI", () => {
    const chain = Object.fromEntries([1, 2, 3, 4, 5].map((hop) => [`${hop}.md`, hop < 5 ? `@${hop + 1}.md` : ""]));
    expect(found({ ...chain, "CLAUDE.md": "@1.md" })).toEqual(["4.md:1:1 dead-import"]);
    expect(found({ ...chain, "GEMINI.md": "@1.md" })).toEqual([]);
  });
});

describe("Codex's limit", () => {
  const kibibytes = (count) => `${"é".repeat(511)}\r\n`.repeat(count);

  it("counts saved bytes down each chain", () => {
    expect(
      found({
        "AGENTS.md": kibibytes(30),
        "a/AGENTS.md": `Hi\n${kibibytes(3)}`,
        "a/b/AGENTS.md": "Text.\n",
        "exact/AGENTS.md": kibibytes(2),
        "other/AGENTS.md": kibibytes(9),
        "other/AGENTS.override.md": "Text.\n",
      }),
    ).toEqual(["a/AGENTS.md:3:511 codex-size-limit", "a/b/AGENTS.md:1:1 codex-size-limit"]);
  });
});

describe("AGENTS.md", () => {
  const AGENTS = { "AGENTS.md": "Run the tests.\n" };

  it.each(["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"])("is hidden by %s", (name) => {
    expect(found({ ...AGENTS, [name]: "Plan.\n" })).toEqual([`${name}:1:1 hidden-agents-md`]);
  });

  it("is hidden from above", () => {
    expect(messages({ ...AGENTS, "CLAUDE.md": "@AGENTS.md", "a/AGENTS.md": "Lint.\n" })).toEqual([
      expect.stringContaining("does not load a/AGENTS.md."),
    ]);
  });

  it("is not hidden when Claude Code gets its text", () => {
    expect(found(AGENTS, { "CLAUDE.md": "AGENTS.md" })).toEqual([]);
    expect(found({ "CLAUDE.md": "Plan.\n" }, { "AGENTS.md": "CLAUDE.md" })).toEqual([]);
    for (const text of ["@a.md", "Read [this](./AGENTS.md).", "Plan.\n\nRun the tests.\n"])
      expect(found({ ...AGENTS, "CLAUDE.md": text, "a.md": "@AGENTS.md" })).toEqual([]);
  });
});

it("looks for secrets and hidden characters in all that an agent reads", () => {
  const { files, failures } = report({
    ".cursorrules": "Be\u200B brief.\n",
    "CLAUDE.local.md": "@env.json @logo.png\n",
    "env.json": `{"token": "${GITHUB_TOKEN}"}`,
    "logo.png": Buffer.from([0x89, 0, 0xff]),
    [SKILL]: skill("Text."),
    ".agents/skills/pdf/scripts/a.py": `${">".repeat(500)}\r\n~~~\r\nkey = "${GITHUB_TOKEN}"\r\n`,
    ".agents/skills/pdf/.env": GITHUB_TOKEN,
    ".gitignore": "CLAUDE.local.md\n.env\nvendor/\n",
    "vendor/AGENTS.md": GITHUB_TOKEN,
    "README.md": GITHUB_TOKEN,
  });
  expect(failures).toEqual([]);
  expect(
    files.flatMap(({ path, findings }) =>
      findings.map(({ line, column, rule, fix }) => [path, line, column, rule, fix]),
    ),
  ).toEqual([
    [".agents/skills/pdf/scripts/a.py", 3, 8, "secret", null],
    [".cursorrules", 1, 3, "hidden-characters", null],
    ["env.json", 1, 12, "secret", null],
  ]);
});

it("follows no link out of the root", () => {
  const outside = workspace({ "a.md": GITHUB_TOKEN });
  expect(report({}, { "CLAUDE.md": outside.path("a.md") })).toMatchObject({
    files: [],
    notes: [expect.stringContaining("CLAUDE.md: it links out of the root")],
  });
});
