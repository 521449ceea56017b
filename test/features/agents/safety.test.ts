import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { claudePlugin } from "../../../src/features/agents/index.ts";
import { codes, mdc, project } from "./support.ts";

describe("a CLAUDE.md that takes its text from AGENTS.md", () => {
  const others = { "AGENTS.md": "Shared  \n\n\n", ".claude/rules/more.md": "More" };

  it.each([
    ["a link", (space) => symlinkSync("AGENTS.md", space.path("CLAUDE.md"))],
    ["an import", (space) => space.write({ "CLAUDE.md": "\uFEFF@./AGENTS.md\r\n" })],
    ["an import among notes", (space) => space.write({ "CLAUDE.md": "@AGENTS.md\n\nNotes\n" })],
    ["an import from .claude", (space) => space.write({ ".claude/CLAUDE.md": "@../AGENTS.md\n" })],
    ["an import of an import", (space) => space.write({ "CLAUDE.md": "@a.md\n", "a.md": "@AGENTS.md" })],
  ])("by %s leaves it as it is", async (_, setUp) => {
    const space = project(others);
    setUp(space);
    const { warnings } = await space.convert("claude", "agentsmd");
    expect(space.read("AGENTS.md")).toBe(others["AGENTS.md"]);
    expect(warnings.at(-1).message).toContain(".claude/rules/more.md");
    for (const target of ["claude", "gemini"]) await space.convert("agentsmd", target);
    expect(space.read("AGENTS.md")).toBe(others["AGENTS.md"]);
  });

  it.each(["@AGENTS.md\n", "@AGENTS.md\n\nNotes\n"])("brings that text to another root, from %j", async (text) => {
    const [space, other] = [project({ "AGENTS.md": "Shared\n", "CLAUDE.md": text }), project()];
    await space.convert("claude", "agentsmd", { targetRoot: other.root });
    expect(other.read("AGENTS.md")).toBe(text.replace("@AGENTS.md", "Shared"));
  });

  it("makes no AGENTS.md that imports itself when there is none", async () => {
    const space = project({ "CLAUDE.md": "@AGENTS.md\n\nNotes\n" });
    await space.convert("claude", "agentsmd");
    expect(space.read("AGENTS.md")).toBe("AGENTS.md\n\nNotes\n");
  });
});

describe("text that is replaced", () => {
  const files = { "AGENTS.md": "Old\n", ".cursorrules": "New" };

  it("is not saved when the last commit has it", async () => {
    const space = project({ "sub/AGENTS.md": "Old\n", "sub/.cursorrules": "New" });
    space.commit();
    const { written, warnings } = await space.convert("cursor", "agentsmd", { root: space.path("sub") });
    expect([written[0].backup, warnings[0].code]).toEqual([undefined, "overwritten"]);
  });

  it.each([
    ["there is no repository", () => {}],
    ["it is edited", (space) => [space.commit(), space.write({ "AGENTS.md": "Edited\n" })]],
    ["it is ignored", (space) => [space.write({ ".gitignore": "AGENTS.md" }), space.commit()]],
  ])("is saved when %s", async (_, setUp) => {
    const space = project(files);
    setUp(space);
    const old = space.read("AGENTS.md");
    const { written, warnings } = await space.convert("cursor", "agentsmd");
    expect(readFileSync(written[0].backup, "utf8")).toBe(old);
    expect(warnings[0].message).toContain(written[0].backup.slice(space.root.length + 1));
  });

  it("stays when it cannot be saved", async () => {
    const space = project({ ...files, ".proofmark": "a file" });
    expect(codes(await space.convert("cursor", "agentsmd"))).toEqual(["operation-failed"]);
    expect(space.read("AGENTS.md")).toBe("Old\n");
  });
});

describe("nothing outside the root", () => {
  it.each([".claude", ".claude/rules", ".claude/rules/AGENTSMD.md"])(
    "is written through a link at %s",
    async (link) => {
      const [space, outside] = [project({ "AGENTS.md": "A" }), project()];
      mkdirSync(space.path(`${link}/..`), { recursive: true });
      symlinkSync(link.endsWith(".md") ? outside.path("dead.md") : outside.root, space.path(link));
      expect(codes(await space.convert("agentsmd", "claude"))).toEqual(["operation-failed"]);
      expect(outside.files()).toEqual([]);
    },
  );

  it("is written for an item that names it", async () => {
    const space = project({ "in/keep": "" });
    const base = { id: "x", version: "v1beta2", content: "X", metadata: {}, name: "x", description: "X" };
    const items = [
      { ...base, type: "global-prompt", relativeDir: "../../.." },
      { ...base, type: "agent-skill-io", files: { "../../../../x": "X", "/x": "X" } },
    ];
    expect(codes(await claudePlugin.emit(items, space.path("in")))).toEqual(["skipped", "skipped", "skipped"]);
    expect(space.files()).toEqual(["in/.claude/skills/x/SKILL.md", "in/keep"]);
  });

  it("is copied in, and a loop of links ends", async () => {
    const [space, outside] = [project({ ".claude/skills/a/SKILL.md": mdc("name: a") }), project({ key: "K" })];
    symlinkSync(outside.path("key"), space.path(".claude/skills/a/key"));
    symlinkSync("..", space.path(".claude/skills/a/loop"));
    expect(codes(await space.convert("claude", "cursor"))).toEqual(["boundary-crossing"]);
    expect(space.files(".cursor")).toEqual([".cursor/skills/a/SKILL.md"]);
  });
});

it("does not replace another file's text through a link", async () => {
  const space = project({ "README.md": "Mine", ".cursorrules": "New" });
  symlinkSync("README.md", space.path("AGENTS.md"));
  expect(codes(await space.convert("cursor", "agentsmd"))).toEqual(["operation-failed"]);
  expect(space.read("README.md")).toBe("Mine");
});

describe("links", () => {
  it("lead to the same files after a move", async () => {
    const text = (up, sibling) =>
      `[a](${up}docs/a%20b.md#x "T") ![i](<${up}docs/a b.md>) [d](${up}docs/) <img src="${up}docs/a%20b.md"> [n](${sibling})\n[w](https://example.com/docs) [h](#x) [gone](gone.md) \`[c](docs/)\` me@docs\n\n<img src="${up}docs/">\n\n[r]: ${up}docs/a%20b.md\n`;
    const space = project({
      "AGENTS.md": text("", "web/AGENTS.md"),
      "web/AGENTS.md": "[up](../AGENTS.md)",
      "docs/a b.md": "",
    });
    await space.convert("agentsmd", "claude");
    expect(space.read(".claude/rules/AGENTSMD.md")).toBe(text("../../", "web/AGENTSMD.md"));
    await space.convert("claude", "agentsmd");
    expect(space.read("AGENTS.md")).toBe(text("", "web/AGENTS.md"));
  });

  it("are written as each tool resolves them", async () => {
    const space = project({
      ".cursor/rules/a.mdc": mdc("alwaysApply: true", "[a](mdc:src/a.ts) and @src/a.ts, @someone"),
      "src/a.ts": "",
    });
    await space.convert("cursor", "claude");
    expect(space.read(".claude/rules/a.md")).toBe("[a](../../src/a.ts) and @../../src/a.ts, @someone\n");
    await space.convert("claude", "cursor");
    expect(space.read(".cursor/rules/a.mdc")).toContain("[a](../../src/a.ts) and @src/a.ts, @someone");
  });

  it("that another root cannot resolve are warned of", async () => {
    const space = project({ "AGENTS.md": "[a](a.md)", "a.md": "" });
    expect(codes(await space.convert("agentsmd", "claude", { targetRoot: project().root }))).toEqual([
      "orphan-path-ref",
    ]);
  });
});
