import { symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { explainLoading, WorkPath } from "../../../src/features/agents/loading/explain.ts";
import { TOOLS } from "../../../src/features/agents/loading/tools.ts";
import { countTokens } from "../../../src/workspace/tokens.ts";
import { workspace } from "../../support/workspace.ts";

function explain(tool, files, path = "src/a.ts", links = {}) {
  const space = workspace(files);
  for (const [name, target] of Object.entries(links)) symlinkSync(target, space.path(name));
  const workPath = new WorkPath(path.replace(/\/$/, ""), path.endsWith("/"));
  const { tools, warnings } = explainLoading(
    space.root,
    workPath,
    TOOLS.filter(({ id }) => id === tool),
  );
  expect(warnings).toEqual([]);
  return tools[0];
}

const rows = (list) => list.map(({ path, why }) => `${path}: ${why}`);
const matter = (yaml) => `---\n${yaml}\n---\nText.\n`;

describe("Claude Code", () => {
  it("loads the root's files, its rules, the folders' files and the matching rules", () => {
    const { loaded } = explain("claude", {
      "CLAUDE.md": "@docs/a.md `@docs/b.md` @docs/a.md",
      ".claude/CLAUDE.md": "@../docs/a.md",
      "CLAUDE.local.md": "Mine.",
      "docs/a.md": "@../CLAUDE.md",
      "docs/b.md": "Text.",
      "src/CLAUDE.md": "Text.",
      "lib/CLAUDE.md": "Text.",
      ".claude/rules/a.md": matter('paths: ["*.ts", "src/*.{ts,tsx}"]'),
      ".claude/rules/b.md": "Text.",
      ".claude/rules/c.md": matter('paths: ["*.ts"]'),
    });
    expect(rows(loaded)).toEqual([
      "CLAUDE.md: always",
      "docs/a.md: imported by CLAUDE.md",
      ".claude/CLAUDE.md: always",
      "CLAUDE.local.md: always",
      ".claude/rules/b.md: always",
      "src/CLAUDE.md: in src/",
      ".claude/rules/a.md: matches src/*.{ts,tsx}",
    ]);
  });

  it("follows four hops, and loads no image", () => {
    const chain = Object.fromEntries([1, 2, 3, 4, 5].map((hop) => [`${hop}.md`, `@${hop + 1}.md`]));
    const { loaded, notLoaded } = explain("claude", {
      ...chain,
      "CLAUDE.md": "@1.md @a.png",
      "a.png": Buffer.from([0xff, 0, 0]),
    });
    expect(loaded.at(-1).path).toBe("4.md");
    expect(notLoaded.map(({ path }) => path)).toEqual(["5.md", "a.png"]);
  });

  it("does not pay for block comments", () => {
    const kept = "Plan <!-- inline -->.\n\n```\n<!-- code -->\n```";
    expect(explain("claude", { "CLAUDE.md": `<!-- A long\nnote -->\n${kept}\n` }).tokens).toBe(countTokens(kept));
  });

  it("falls back on AGENTS.md unless a file of its own hides it", () => {
    const files = { "AGENTS.md": "Text.", "src/AGENTS.md": "Text." };
    expect(rows(explain("claude", files).loaded)).toEqual(["AGENTS.md: always", "src/AGENTS.md: in src/"]);
    const linked = explain("claude", files, "src/a.ts", { "CLAUDE.md": "AGENTS.md" });
    expect(rows(linked.loaded)).toEqual(["CLAUDE.md: always; a link to AGENTS.md"]);
    expect(rows(linked.notLoaded)).toEqual(["src/AGENTS.md: hidden by CLAUDE.md"]);
  });

  it("pays only for a skill's description, and nothing for a manual one", () => {
    const { onRequest, tokens } = explain("claude", {
      ".claude/skills/pdf/SKILL.md": matter("description: Fills forms."),
      ".claude/skills/ship/SKILL.md": matter("disable-model-invocation: true"),
      ".claude/skills/css/SKILL.md": matter('paths: "**/*.css"'),
    });
    expect(onRequest).toMatchObject([{ path: ".claude/skills/pdf/SKILL.md", tokensWhenUsed: countTokens("Text.") }]);
    expect(tokens).toBe(countTokens("pdf: Fills forms."));
  });
});

it("Codex takes one file of each folder, up to its limit", () => {
  const files = {
    ".codex/config.toml": 'project_doc_max_bytes = 12\nproject_doc_fallback_filenames = ["TEAM.md"]\n',
    "AGENTS.md": "Text.",
    "AGENTS.override.md": "@a.md\n",
    "a.md": "Text.",
    "a/TEAM.md": "One\nTwo\n",
    "a/b/AGENTS.md": "Text.",
  };
  const { loaded, notLoaded } = explain("codex", files, "a/b/c.ts");
  expect(rows([...loaded, ...notLoaded])).toEqual([
    "AGENTS.override.md: always",
    "a/TEAM.md: when started in a/ or below; cut in line 2 by the limit of 12 bytes, which loses 2 bytes",
    "AGENTS.md: replaced by AGENTS.override.md",
    "a/b/AGENTS.md: dropped: the files above it use up the limit of 12 bytes",
  ]);
  expect(loaded[1].tokens).toBe(countTokens("One\nTw"));
});

const MIXED = {
  "AGENTS.md": "Text.",
  "src/AGENTS.md": "Text.",
  ".cursorrules": "Text.",
  ".cursor/rules/always.mdc": matter("alwaysApply: true"),
  ".cursor/rules/asked.mdc": matter("description: Releases"),
  ".cursor/rules/manual.mdc": "Text.",
  ".cursor/rules/root.mdc": matter("globs: *.ts"),
  ".cursor/rules/types.mdc": matter("globs: **/*.ts"),
  "src/.cursor/rules/near.mdc": matter("alwaysApply: true"),
  ".github/copilot-instructions.md": "Text.",
  ".github/instructions/a.instructions.md": matter('applyTo: "lib/**,src/**"'),
  "GEMINI.md": "@./a.md",
  "a.md": "Text.",
  ".windsurf/rules/a.md": matter("trigger: glob\nglobs: **/*.ts"),
  ".clinerules/a.md": matter("paths: [src/**]"),
};

it.each([
  [
    "cursor",
    ".cursorrules .cursor/rules/always.mdc .cursor/rules/types.mdc src/.cursor/rules/near.mdc AGENTS.md src/AGENTS.md",
  ],
  ["copilot", ".github/copilot-instructions.md .github/instructions/a.instructions.md AGENTS.md src/AGENTS.md"],
  ["gemini", "GEMINI.md a.md"],
  ["windsurf", ".windsurf/rules/a.md AGENTS.md src/AGENTS.md"],
  ["cline", ".clinerules/a.md .cursorrules AGENTS.md"],
])("%s loads %s", (tool, paths) => {
  expect(explain(tool, MIXED).loaded.map(({ path }) => path)).toEqual(paths.split(" "));
});

it("sets apart the rules for only some of a folder's files", () => {
  const { loaded, forSomeFiles, onRequest } = explain("cursor", MIXED, "src/");
  expect(rows(loaded)).toContain("src/.cursor/rules/near.mdc: matches src/**");
  expect(rows(forSomeFiles)).toEqual([".cursor/rules/types.mdc: for **/*.ts"]);
  expect(rows(onRequest)).toEqual([".cursor/rules/asked.mdc: rule"]);
});

it("Gemini CLI reads the names in its settings", () => {
  const { loaded, notLoaded } = explain("gemini", {
    ...MIXED,
    ".gemini/settings.json": '{"context": {"fileName": "AGENTS.md"}}',
  });
  expect([loaded, notLoaded].map((list) => list.map(({ path }) => path))).toEqual([
    ["AGENTS.md", "src/AGENTS.md"],
    ["GEMINI.md"],
  ]);
});

it.each([
  ["claude", ".claude/settings.json", '{"permissions": {"deny": ["Read(src/**)"]}}'],
  ["cursor", ".cursorignore", "src/\n"],
  ["gemini", ".geminiignore", "src/\r\n"],
  ["windsurf", ".codeiumignore", "src/\n"],
  ["cline", ".clineignore", "src/\n"],
])("%s is kept from a path by %s", (tool, path, text) => {
  expect(explain(tool, { [path]: text }).hiddenBy).toEqual({ path, pattern: "src/" });
  expect(explain(tool, { [path]: text }, "lib/a.ts").hiddenBy).toBeNull();
});
