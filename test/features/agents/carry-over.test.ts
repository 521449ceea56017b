import fc from "fast-check";
import ignore from "ignore";
import { describe, expect, it } from "vitest";
import { missingFrom, shortest } from "../../../src/features/agents/formats/ignore-files.ts";
import { codes, mdc, project } from "./support.ts";

const SKILL = mdc("name: tidy\ndescription: Tidy up");
const messages = ({ warnings }): string => warnings.map(({ message }) => message).join("\n");

describe("all that a tool has is carried over or named", () => {
  it.each([
    ["copilot", ".github/skills", ".github/prompts/ship.prompt.md", "Ship"],
    ["gemini", ".gemini/skills", ".gemini/commands/ship.toml", 'prompt = "Ship"'],
    ["windsurf", ".windsurf/skills", ".windsurf/workflows/ship.md", "Ship"],
    ["cline", ".cline/skills", ".clinerules/workflows/ship.md", "Ship"],
  ])("%s's skills and prompts become skills", async (source, skills, prompt, text) => {
    const space = project({ [`${skills}/tidy/SKILL.md`]: SKILL, [`${skills}/tidy/run.sh`]: "ls", [prompt]: text });
    expect(codes(await space.convert(source, "claude"))).toEqual([]);
    expect(space.files(".claude").map(space.read)).toEqual([
      mdc("name: ship\ndescription: Invoke with /ship\ndisable-model-invocation: true", "Ship"),
      SKILL,
      "ls",
    ]);
    expect((await space.convert(source, "agentsmd")).unsupported).toHaveLength(2);
  });

  it.each([
    ["gemini", ".geminiignore"],
    ["windsurf", ".codeiumignore"],
    ["cline", ".clineignore"],
  ])("%s's %s keeps its patterns", async (source, path) => {
    const space = project({ [path]: "*.pem\n!a.pem\n/out/\n" });
    await space.convert(source, "cursor");
    expect(space.read(".cursorignore")).toBe("*.pem\n!a.pem\n/out/\n");
  });

  it.each([
    ["copilot", [".github/agents/review.agent.md", ".github/chatmodes/plan.chatmode.md", ".vscode/mcp.json"]],
    ["claude", [".claude/agents/review.md", ".claude/settings.local.json", ".mcp.json", "web/.claude/commands/a.md"]],
    ["cursor", [".cursor/hooks.json", ".cursor/rules/plain.md", ".cursor/agents/review.md", ".cursorindexingignore"]],
    ["gemini", [".gemini/settings.json", ".gemini/agents/review.md", ".agents/skills/tidy"]],
    ["windsurf", [".windsurf/hooks.json"]],
    ["cline", [".clinerules/hooks/PreToolUse"]],
    ["agentsmd", ["AGENTS.override.md", "web/AGENTS.local.md"]],
  ])("%s's other files are named", async (source, paths) => {
    const space = project(Object.fromEntries([...paths, ".github/workflows/ci.yml"].map((path) => [path, "{}"])));
    const result = await space.convert(source, source === "cursor" ? "claude" : "cursor");
    expect(codes(result)).toEqual(paths.map(() => "skipped"));
    for (const path of paths) expect(messages(result)).toContain(path.split("/").at(-1));
  });

  it("Claude Code's other settings are named", async () => {
    const settings = { hooks: {}, permissions: { allow: ["Bash(ls)"], deny: ["Read(*.env)", "Read(!a.env)"] } };
    const space = project({ ".claude/settings.json": JSON.stringify(settings) });
    expect(messages(await space.convert("claude", "cursor"))).toMatch(/!a\.env.*\n.*hooks, permissions\.allow/);
    expect(space.read(".cursorignore")).toBe("*.env\n");
  });

  it("a Copilot prompt loses the keys that would mean something else", async () => {
    const head = "name: ship\ndescription: Ship it\nargument-hint: '[tag]'\nagent: ask\nmodel: GPT-5";
    const space = project({ ".github/prompts/a.prompt.md": mdc(head, `Tag \${input:tag}.`) });
    expect(messages(await space.convert("copilot", "claude"))).toMatch(/without agent, model.*\n.*input:tag/);
    expect(space.read(".claude/skills/ship/SKILL.md")).toContain(
      '---\nargument-hint: "[tag]"\nname: ship\ndescription: Ship it\ndisable-model-invocation: true\n---',
    );
  });

  it("a Gemini command keeps its arguments, and a broken one is an error", async () => {
    const space = project({
      ".gemini/commands/git/fix.toml": 'description = "Fix"\nprompt = "Fix {{args}} in !{git diff}"',
      ".gemini/commands/bad.toml": "prompt = ",
    });
    expect(messages(await space.convert("gemini", "claude"))).toMatch(/bad\.toml: it is not TOML.*\n.*!\{git diff\}/);
    expect(space.read(".claude/skills/git-fix/SKILL.md")).toContain("Fix $ARGUMENTS in !{git diff}");
  });
});

describe("Copilot's #file: paths", () => {
  const text = (up: string): string =>
    `See #file:${up}docs/a_b.md, (#file:${up}docs/), **#file:${up}app/(shop)/[id].ts** and #file:${up}docs/a_b.md:3-9.\nNot #file:gone.md or \`#file:../docs/a_b.md\`.\n`;

  it("lead to the same files after a move, and back", async () => {
    const space = project({
      ".github/copilot-instructions.md": text("../"),
      "docs/a_b.md": "",
      "app/(shop)/[id].ts": "",
    });
    await space.convert("copilot", "claude");
    await space.convert("copilot", "agentsmd");
    expect([space.read(".claude/rules/copilot-instructions.md"), space.read("AGENTS.md")]).toEqual([
      text("../../"),
      text(""),
    ]);
    expect((await space.convert("agentsmd", "copilot")).written).toMatchObject([{ changed: false }]);
  });

  it("become a link where the new path has a space", async () => {
    const space = project({ "web app/AGENTS.md": "See #file:a.md.", "web app/a.md": "" });
    await space.convert("agentsmd", "copilot");
    expect(space.read(space.files(".github")[0])).toContain("See [a.md](../../../web%20app/a.md).");
  });
});

describe("an ignore pattern keeps its depth", () => {
  it.each([
    [".env", "**/.env"],
    ["/.env", "/.env"],
    ["id_*", "**/id_*"],
    ["/*.pem", "/*.pem"],
    ["dist/", "**/dist/**"],
    ["/dist/", "/dist/**"],
    ["api/key", "./api/key"],
    ["api/keys/", "./api/keys/**"],
    ["**/api/key", "**/api/key"],
    ["\\#notes", "**/\\#notes"],
  ])("between %s and Read(%s)", async (pattern, path) => {
    const [space, other] = [project({ ".cursorignore": `${pattern}\n` }), project()];
    await space.convert("cursor", "claude");
    expect(JSON.parse(space.read(".claude/settings.json")).permissions.deny).toEqual([`Read(${path})`]);
    await space.convert("claude", "cursor", { targetRoot: other.root });
    expect(other.read(".cursorignore")).toBe(`${pattern}\n`);
  });

  it.each([
    ["./.env", "/.env"],
    [".env", ".env"],
    ["./keys/**", "/keys/"],
    ["keys/**", "keys/"],
    ["./**/*.pem", "*.pem"],
    ["./**", "/**"],
  ])("from Read(%s) to %s", async (path, pattern) => {
    const space = project({ ".claude/settings.json": JSON.stringify({ permissions: { deny: [`Read(${path})`] } }) });
    expect(await space.items("claude")).toMatchObject([{ patterns: [pattern] }]);
  });

  it("and is added once", async () => {
    const space = project({ ".cursorignore": "keys/**\n*.{pem,key}\n../up\n" });
    await space.convert("cursor", "claude");
    expect(space.read(".claude/settings.json")).toContain("Read(/keys/**)");
    expect((await space.convert("cursor", "claude")).written).toMatchObject([{ changed: false }]);
  });

  it("in its shortest spelling", () => {
    const joined = (...names: string[]) =>
      fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/"));
    const patterns = fc
      .tuple(fc.constantFrom("", "/", "**/"), joined("a", "b", "a*"), fc.constantFrom("", "/", "/**"))
      .map((parts) => parts.join(""));
    fc.assert(
      fc.property(patterns, joined("a", "b", "ab"), (pattern, path) => {
        const hides = (rule: string): boolean => ignore().add(rule).ignores(path);
        expect([hides(shortest(pattern)), missingFrom([shortest(pattern)], [pattern])]).toEqual([hides(pattern), []]);
      }),
      { seed: 20_261_230, numRuns: 1000 },
    );
  });
});
