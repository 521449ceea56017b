import { chmodSync, existsSync, linkSync, mkdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { AgentsEngine, claudePlugin, cursorPlugin } from "../../../src/features/agents/index.ts";
import { sync } from "../../../src/features/agents/sync.ts";
import { xattr } from "../../faults/support.ts";
import { codes, mdc, project } from "./support.ts";

const SECRET = "Only for me";
const SKILL = mdc("name: ship\ndescription: Ship it");
const FILES = {
  ".claude/rules/team.md": "For all",
  ".claude/rules/mine.md": SECRET,
  ".claude/skills/ship/SKILL.md": SKILL,
  ".claude/skills/ship/.env": SECRET,
};
const RULES = "mine.md\n.env\n";

type Space = ReturnType<typeof project>;

const holders = (space: Space): string[] => space.files().filter((path) => space.read(path).includes(SECRET));
const skipped = ({ warnings }): string[] =>
  warnings.flatMap(({ code, sources }) => (code === "skipped" ? sources : [])).sort();
const modeOf = (path: string): number => statSync(path).mode & 0o777;
const prune = ({ root }: Space, from = "claude", to = "cursor") =>
  sync({ from, to: [to], sourceRoot: root, targetRoot: root, dryRun: false, prunes: true, keep: [] }).targets[0];

function link(space: Space, path: string, to: string): void {
  mkdirSync(dirname(space.path(path)), { recursive: true });
  symlinkSync(to, space.path(path));
}

afterEach(() => vi.unstubAllEnvs());

describe.each([
  ["a repository", (space: Space) => space.git("init")],
  ["a project that is no repository yet", () => {}],
])("in %s", (_, start) => {
  it.each([
    ["the root's .gitignore", { ".gitignore": RULES }],
    ["nested ones", { ".claude/rules/.gitignore": "/mine.md", ".claude/skills/.gitignore": "*/.env" }],
    ["the user's ignore file", { ".home/git/ignore": RULES }],
    ["core.excludesFile", { ".home/.gitconfig": "[core]\nexcludesFile = ~/own\n", ".home/own": RULES }],
  ])("what is ignored by %s is named, and neither copied nor merged", async (_, rules) => {
    const space = project({ ...FILES, ...rules });
    for (const name of ["HOME", "XDG_CONFIG_HOME"]) vi.stubEnv(name, space.path(".home"));
    start(space);
    const before = holders(space);
    for (const target of ["cursor", "agentsmd", "copilot", "gemini"]) {
      const result = await space.convert("claude", target);
      expect(skipped(result)).toEqual([".claude/rules/mine.md", ".claude/skills/ship/.env"]);
      expect(JSON.stringify(result)).not.toContain(SECRET);
    }
    expect(holders(space)).toEqual(before);
    expect([space.read("AGENTS.md"), space.read(".cursor/skills/ship/SKILL.md")]).toEqual(["For all\n", SKILL]);
  });

  it("a tool's folder that is ignored whole goes only to where git ignores it too", async () => {
    const space = project({ ...FILES, ".gitignore": ".claude/\n.cursor/\n" });
    start(space);
    expect(codes(await space.convert("claude", "cursor"))).toEqual([]);
    expect(space.files(".cursor")).toHaveLength(4);
    expect(await space.convert("claude", "agentsmd")).toMatchObject({ discovered: [], written: [], unsupported: [] });
    expect((await space.convert("claude", "cursor", { targetRoot: project().root })).written).toEqual([]);
  });

  it("a link does not bring out an ignored or personal file", async () => {
    const space = project({
      ".gitignore": "/private/\n",
      "private/a.md": SECRET,
      "CLAUDE.local.md": SECRET,
      ".claude/skills/ship/SKILL.md": SKILL,
    });
    start(space);
    link(space, "CLAUDE.md", "private/a.md");
    link(space, ".claude/rules/folder", "../../private");
    link(space, ".claude/rules/local.md", "../../CLAUDE.local.md");
    link(space, ".claude/skills/ship/key", "../../../private/a.md");
    await space.convert("claude", "cursor");
    expect(space.files(".cursor")).toEqual([".cursor/skills/ship/SKILL.md"]);
  });

  it.each(["@AGENTS.md\n", "Notes\n\n@AGENTS.md\n"])("nor does the import in %j", async (text) => {
    const [space, other] = [project({ ".gitignore": "AGENTS.md", "AGENTS.md": SECRET, "CLAUDE.md": text }), project()];
    start(space);
    expect(skipped(await space.convert("claude", "agentsmd", { targetRoot: other.root }))).toEqual(["CLAUDE.md"]);
    expect(holders(other)).toEqual([]);
  });
});

describe("what git ignores", () => {
  it("includes info/exclude, also in a linked worktree", async () => {
    const space = project({ "a.md": "" });
    space.commit();
    space.git("worktree", "add", "other");
    space.write({ ".git/info/exclude": "mine.md", "other/.claude/rules/mine.md": SECRET });
    expect((await space.convert("claude", "cursor", { root: space.path("other") })).written).toEqual([]);
  });

  it("is known without git", async () => {
    const space = project({ ...FILES, ".git/info/exclude": RULES });
    vi.stubEnv("PATH", "");
    expect(skipped(await space.convert("claude", "cursor"))).toHaveLength(2);
  });

  it("does not include a tracked file, as a source or as an output", async () => {
    const space = project({ ".claude/rules/team.md": "For all", "build/CLAUDE.md": "Built", "AGENTS.md": "Old" });
    space.commit();
    space.write({ ".gitignore": ".claude/\nbuild/\nAGENTS.md\n", ".claude/rules/mine.md": SECRET });
    expect(skipped(await space.convert("claude", "agentsmd"))).toEqual([".claude/rules/mine.md"]);
    expect([space.read("AGENTS.md"), space.read("build/AGENTS.md")]).toEqual(["For all\n", "Built\n"]);
  });

  it("does not include all of a root that the repository around it ignores", async () => {
    const inner = Object.entries({ ...FILES, ".gitignore": RULES }).map(([path, text]) => [`shop/${path}`, text]);
    const space = project({ ".gitignore": "*", ...Object.fromEntries(inner) });
    space.git("init");
    await space.convert("claude", "cursor", { root: space.path("shop") });
    expect(space.files("shop/.cursor")).toEqual(["shop/.cursor/rules/team.mdc", "shop/.cursor/skills/ship/SKILL.md"]);
  });

  it("is asked of a skill that is a repository, and of the one around it", async () => {
    const space = project({ ...FILES, ".claude/skills/ship/.gitignore": ".env" });
    space.git("init");
    space.git("init", ".claude/skills/ship");
    expect(skipped(await space.convert("claude", "cursor", { dryRun: true }))).toEqual([".claude/skills/ship/.env"]);
    space.write({ ".gitignore": ".claude/skills/ship/" });
    expect(skipped(await space.convert("claude", "cursor"))).toEqual([".claude/skills/ship/SKILL.md"]);
  });

  it("is named once for a folder", async () => {
    const space = project({
      ".gitignore": ".venv/\nscratch/\n",
      "scratch/CLAUDE.md": SECRET,
      ".claude/skills/ship/SKILL.md": SKILL,
      ".claude/skills/ship/.venv/a": SECRET,
      ".claude/skills/ship/.venv/lib/b": SECRET,
    });
    expect(skipped(await space.convert("claude", "cursor"))).toEqual([
      ".claude/skills/ship/.venv",
      "scratch/CLAUDE.md",
    ]);
  });

  it("is not written through a link from an ignored folder to a shared one", async () => {
    const space = project({ ".gitignore": ".claude/\n.cursor/\n", ".claude/rules/mine.md": SECRET, "docs/a.md": "" });
    space.git("init");
    link(space, ".cursor/rules", "../docs");
    expect((await space.convert("claude", "cursor")).written).toEqual([]);
  });

  it("is not written to an ignored name of a shared file", async () => {
    const space = project({ ".gitignore": "CLAUDE.md\nGEMINI.md\n", "CLAUDE.md": SECRET, "AGENTS.md": "Shared" });
    linkSync(space.path("AGENTS.md"), space.path("GEMINI.md"));
    expect(skipped(await space.convert("claude", "gemini"))).toEqual(["CLAUDE.md"]);
    expect(holders(space)).toEqual(["CLAUDE.md"]);
  });

  it("takes no name from a shared file", async () => {
    const space = project({ ".gitignore": "a b.md", ".claude/rules/a b.md": SECRET, ".claude/rules/a_b.md": "All" });
    await space.convert("claude", "cursor");
    expect(space.files(".cursor")).toEqual([".cursor/rules/a-b.mdc"]);
  });

  it("stays out when the plugins are called one by one, or come from elsewhere", async () => {
    const [space, other] = [project({ ...FILES, ".gitignore": RULES }), project()];
    await cursorPlugin.emit(await space.items("claude"), other.root);
    const unmarked = (await space.items("claude")).map((item) => ({ ...item, metadata: {} }));
    const emit = vi.fn(async () => ({ written: [], warnings: [], unsupported: [] }));
    const discover = async () => ({ items: unmarked, warnings: [] });
    const engine = new AgentsEngine([claudePlugin, cursorPlugin, { id: "x", name: "X", supports: [], discover, emit }]);
    await engine.convert({ source: "x", target: "cursor", root: space.root, targetRoot: other.root });
    await engine.convert({ source: "claude", target: "x", root: space.root });
    expect(holders(other)).toEqual([]);
    expect(JSON.stringify(emit.mock.calls)).toContain("For all");
    expect(JSON.stringify(emit.mock.calls)).not.toContain(SECRET);
  });
});

describe("pruning", () => {
  it("spares a target's own ignored files, and the output of an ignored source", () => {
    const own = [".cursor/rules/mine.mdc", ".cursor/rules/own.mdc", ".cursor/skills/ship/.env"];
    const space = project({
      ...FILES,
      ".gitignore": `${RULES}own.mdc\n`,
      ...Object.fromEntries([...own, ".cursor/rules/gone.mdc"].map((path) => [path, mdc("alwaysApply: true")])),
    });
    const { removed, warnings } = prune(space);
    expect(removed.map(({ path }) => path)).toEqual([space.path(".cursor/rules/gone.mdc")]);
    expect(warnings[0].message).toContain("there already");
  });

  it("still works where all outputs are ignored", () => {
    const space = project({ ".gitignore": ".cursor/", "CLAUDE.md": "A", ".cursor/rules/x.mdc": mdc("globs: a") });
    expect(prune(space).removed).toHaveLength(1);
  });

  it("spares the kinds of file that the conversion does not write", () => {
    const space = project({
      ".github/copilot-instructions.md": "A",
      ".github/skills/a/SKILL.md": SKILL,
      ".gemini/skills/a/SKILL.md": SKILL,
      ".claude/skills/b/SKILL.md": SKILL,
      "GEMINI.md": "A",
      "CLAUDE.md": "A",
    });
    expect(["copilot", "gemini"].flatMap((to) => prune(space, "claude", to).removed)).toEqual([]);
  });
});

describe("modes", () => {
  /** Where an ACL cannot be ruled out, the group gets no more than everybody. */
  const kept = (mode: number): number =>
    xattr || process.platform !== "linux" ? mode : mode & (0o707 | ((mode & 0o7) << 3));

  it.each([0o600, 0o640, 0o700, 0o750, 0o744])("are kept for a skill's file (%i)", async (mode) => {
    const space = project(FILES);
    chmodSync(space.path(".claude/skills/ship/.env"), mode);
    await space.convert("claude", "cursor");
    expect(modeOf(space.path(".cursor/skills/ship/.env"))).toBe(kept(mode));
    expect((await space.convert("claude", "cursor")).written.filter(({ changed }) => changed)).toEqual([]);
  });

  it("are those of the most private source, and never widen", async () => {
    const space = project({ ...FILES, "AGENTS.md": "Old", ".cursor/rules/team.mdc": "Old" });
    chmodSync(space.path(".claude/rules/mine.md"), 0o600);
    chmodSync(space.path(".claude/skills/ship"), 0o700);
    chmodSync(space.path(".cursor/rules/team.mdc"), 0o600);
    for (const target of ["agentsmd", "cursor"]) await space.convert("claude", target);
    expect(["AGENTS.md", ...space.files(".cursor")].map((path) => modeOf(space.path(path)))).toEqual(
      Array(5).fill(0o600),
    );
  });

  it("are kept in a backup", async () => {
    const space = project({
      "CLAUDE.md": "New",
      ".cursor/rules/CLAUDE.mdc": "Old",
      ".cursor/rules/x.mdc": mdc("globs: a"),
    });
    chmodSync(space.path(".cursor/rules/CLAUDE.mdc"), 0o600);
    chmodSync(space.path(".cursor/rules/x.mdc"), 0o640);
    const { written, removed } = prune(space);
    expect([written[0].backup, removed[0].backup].map(modeOf)).toEqual([0o600, kept(0o640)]);
  });
});

describe("a backup", () => {
  const files = { ".gitignore": "AGENTS.md\n", "AGENTS.md": SECRET, "CLAUDE.md": "New" };

  it("is hidden from git, whatever its folder's .gitignore said", async () => {
    const space = project({ ...files, ".proofmark/backups/.gitignore": "*\n!*.bak" });
    space.git("init");
    const { written } = await space.convert("claude", "agentsmd");
    expect(readFileSync(written[0].backup, "utf8")).toBe(SECRET);
    expect(space.git("status", "--short", "--untracked-files=all")).not.toContain(".bak");
  });

  it.each([".proofmark", ".proofmark/backups", ".proofmark/backups/.gitignore"])(
    "is not made through a link at %s",
    async (path) => {
      const space = project({ ...files, "docs/a.md": "" });
      link(space, path, space.path(path.endsWith(".gitignore") ? "docs/a.md" : "docs"));
      expect(codes(await space.convert("claude", "agentsmd"))).toEqual(["operation-failed"]);
      expect([space.read("AGENTS.md"), space.files("docs"), space.read("docs/a.md")]).toEqual([
        SECRET,
        ["docs/a.md"],
        "",
      ]);
    },
  );
});

it("does not write a source under its other name", async () => {
  const space = project({ "CLAUDE.md": "Shared", ".claude/rules/more.md": "More" });
  linkSync(space.path("CLAUDE.md"), space.path("AGENTS.md"));
  expect(codes(await space.convert("claude", "agentsmd"))).toEqual(["skipped"]);
  expect(space.read("AGENTS.md")).toBe("Shared");
});

it("neither reads nor writes .git through a link", async () => {
  const space = project({ "CLAUDE.md": "A", ".claude/skills/ship/SKILL.md": SKILL });
  space.git("init");
  link(space, ".claude/skills/ship/config", "../../../.git/config");
  link(space, ".cursor/rules", "../.git");
  expect(codes(await space.convert("claude", "cursor"))).toEqual(["skipped", "operation-failed"]);
  expect([".git/CLAUDE.mdc", ".cursor/skills/ship/config"].filter((path) => existsSync(space.path(path)))).toEqual([]);
});

it("does not bring in an import that links out of the root", async () => {
  const [space, outside, other] = [project({ "CLAUDE.md": "Notes\n\n@AGENTS.md" }), project({ a: SECRET }), project()];
  link(space, "AGENTS.md", outside.path("a"));
  await space.convert("claude", "agentsmd", { targetRoot: other.root });
  expect(other.read("AGENTS.md")).toBe("Notes\n\nAGENTS.md\n");
});
