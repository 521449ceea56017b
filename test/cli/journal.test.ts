import { execFile } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { check } from "../../src/index.ts";
import { PROFILE_RULES } from "../../src/rules/profiles.ts";
import { rootCauseOf } from "../../src/rules/reference.ts";
import { BROKEN, CLI, MENDED, workspace } from "../support/workspace.ts";

const entriesOf = (space) => space.json("log").entries;
const journalOf = (space) => space.json("status").journal;
const DEAD = "See [it](#gone).\n";

describe("the journal", () => {
  it("records runs only when asked, and never a diff", () => {
    const space = workspace({ "a.md": `${BROKEN}\n${DEAD}` });
    for (const command of ["check", "fix --diff --journal"]) space.run(command);
    expect(entriesOf(space)).toEqual([]);
    space.run("fix --journal");
    expect(entriesOf(space)).toMatchObject([
      {
        version: 1,
        kind: "file",
        source: "fix",
        path: "a.md",
        findings: [
          {
            rule: "heading-marker",
            cause: "other",
            fixed: 1,
            left: 0,
            lines: [1],
            fixes: ["Add a space after the hashes"],
          },
          { rule: "dead-anchor", fixed: 0, left: 1, lines: [3] },
        ],
      },
      { kind: "sweep", sweep: "lint", paths: ["."], files: 1, errors: 1, warnings: 0 },
    ]);
    expect(journalOf(space)).toContain(space.path(".home/.local/state/proofmark/"));
  });

  it("is one for a project, from any of its folders", () => {
    const space = workspace({ ".git/HEAD": "", "docs/a.md": BROKEN });
    space.run("check a.md --journal", { cwd: "docs" });
    expect(entriesOf(space).map(({ path }) => path)).toEqual(["docs/a.md"]);
  });

  it("holds none of the text, so no secret of any shape", () => {
    const space = workspace({ "a.md": `# hunter2hunter2\n\nSee [it](#hunter2hunter) and [x](gone.md?key=hunter2).\n` });
    space.run("fix --unsafe --journal");
    expect(entriesOf(space)[0].findings).toHaveLength(2);
    expect(readFileSync(journalOf(space), "utf8")).not.toContain("hunter");
  });

  it("survives a torn line, and lines of a later version", () => {
    const space = workspace({ "a.md": DEAD });
    space.run("check a.md --journal");
    appendFileSync(journalOf(space), 'null\n{"version":2,"kind":"file"}\n{"version":1,"ti');
    space.run("check a.md --journal");
    expect(entriesOf(space)).toHaveLength(2);
  });

  it("loses no entry of parallel writers as it turns over, and stays bounded", async () => {
    const names = Array.from({ length: 6 }, (_, index) => `${index}.md`);
    const space = workspace(Object.fromEntries(names.map((name) => [name, DEAD])));
    space.run("check --journal");
    const path = journalOf(space);
    const fill = () => appendFileSync(path, `${" ".repeat(1 << 20)}\n`);
    fill();
    const options = { cwd: space.root, env: { HOME: space.path(".home") } };
    await Promise.allSettled(
      names.map((name) => promisify(execFile)(process.execPath, [CLI, "check", name, "--journal"], options)),
    );
    expect(entriesOf(space)).toHaveLength(names.length * 2 + 1);

    for (let round = 0; round < 3; round++) {
      fill();
      space.run("check 0.md --journal");
    }
    const sizes = readdirSync(dirname(path)).map((name) => statSync(join(dirname(path), name)).size);
    expect(sizes.reduce((a, b) => a + b)).toBeLessThan(2.1 * (1 << 20));
    expect(space.json("status").sweeps).toHaveLength(1);
  });
});

describe("the log", () => {
  it("is sound Markdown, whatever a file is called", () => {
    const space = workspace({ "`<b>[x](y).md": `**Teas**\n| a | b |\n| - | - |\n\n${DEAD}`, "other.md": BROKEN });
    space.run("fix --journal");
    const { stdout } = space.run(["log", "`<b>[x](y).md"]);
    expect(stdout).toMatch(
      /^# Fix log\n\n## [\d: -]+ UTC — `` `<b>\[x\]\(y\)\.md `` \(fix\)\n\n- \*\*Found\*\*: .*\n- \*\*Fixed\*\*: .*\n- \*\*Root cause\*\*: a missing block boundary.*\n- \*\*Left\*\*: 1 `dead-anchor`\n$/,
    );
    expect(check(space.run("log").stdout).findings).toEqual([]);
    expect(space.json("log --limit 1").entries).toMatchObject([{ kind: "sweep" }]);
  });

  it("is kept in the project by fix_log, below what is there", () => {
    const space = workspace({ ".proofmark.yaml": "fix_log: notes/log.md\n", "a.md": BROKEN });
    space.run("fix");
    const first = space.read("notes/log.md");
    space.write({ "b.md": BROKEN });
    space.run("fix");
    expect(first).toMatch(/^# Fix log\n\n## .*`a.md`/);
    expect(space.read("notes/log.md").slice(first.length)).toMatch(/^\n## .*`b.md`/);
  });

  it.each(["../log.md", "link/log.md", "run.sh"])("is not written to %s", (path) => {
    const space = workspace({ "in/.proofmark.yaml": `fix_log: ${path}\n`, "in/a.md": BROKEN });
    symlinkSync("..", space.path("in/link"));
    expect(space.run("fix", { cwd: "in" })).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("fix_log must be"),
    });
    expect([existsSync(space.path(`in/${path}`)), space.read("in/a.md")]).toEqual([false, MENDED]);
  });
});

describe("status", () => {
  it("shows each doc set, with its quirks, its observed style and where each setting is from", () => {
    const space = workspace({
      ".proofmark.yaml":
        "profile: portable\nquirks:\n  mkdocs:\n    has: [footnote]\noverrides:\n  - files: docs\n    line_wrap: 80\n",
      ".home/proofmark/config.yaml": "raw_html: forbid\n",
      ".markdownlint.json": '{"MD004": {"style": "asterisk"}}',
      "mkdocs.yml": "site_name: A\n",
      "docs/a.md": "- a\n",
      "docs/b.md": "- b\n",
      "AGENTS.md": "",
    });
    const [site, prompts] = space.json("status").docSets;
    expect(site).toMatchObject({
      folder: "docs",
      files: 2,
      quirks: { mkdocs: { has: ["footnote"] } },
      observed: { list_marker: { "-": 2 } },
    });
    expect(
      Object.fromEntries(site.settings.map(({ key, value, from }) => [key, `${value} from ${from}`])),
    ).toMatchObject({
      targets: "mkdocs from its site's config in the root",
      profile: "portable from .proofmark.yaml",
      line_wrap: "80 from .proofmark.yaml, overrides",
      list_marker: "* from markdownlint's config",
      list_indent: "4 from the target needs it",
      raw_html: "forbid from .home/proofmark/config.yaml",
      table_style: "padded from each document's own, else default",
    });
    expect(prompts).toMatchObject({ targets: ["prompt"], targetOrigin: "inferred" });
    expect(space.run("status").stdout).toContain("Doc set: 2 files (docs/a.md, docs/b.md)");
  });

  it("takes a fault that comes back for a habit, and not one that is only seen again", () => {
    const space = workspace({ "a.md": DEAD });
    for (let time = 0; time < 3; time++) {
      space.write({ "b.md": BROKEN });
      space.run("fix --journal");
    }
    expect(space.json("status").habits).toMatchObject([{ rule: "heading-marker", times: 3 }]);
  });

  it("says what is due", () => {
    const cadence = "cadence:\n  lint_sweep: weekly\n  link_check: 30d\n  stale_pages: 6 months\n  lint_swep: x\n";
    const space = workspace({ ".proofmark.yaml": cadence, "old.md": "", "new.md": "" });
    utimesSync(space.path("old.md"), 0, 0);
    const due = () =>
      Object.fromEntries(
        space.json("status").cadence.map(({ task, isDue, pages }) => [task, pages?.map(({ path }) => path) ?? isDue]),
      );
    space.run("check new.md");
    expect(due()).toEqual({ lint_sweep: true, link_check: true, stale_pages: ["old.md"] });
    space.run("check");
    expect(due()).toMatchObject({ lint_sweep: false, link_check: true });
    space.run("check --online");
    space.commit();
    expect(due()).toEqual({ lint_sweep: false, link_check: false, stale_pages: [] });
    expect(space.run("status").stderr).toContain('Did you mean "lint_sweep"?');
  });
});

it("counts only a sweep of every file for the cadence", () => {
  const space = workspace({
    ".proofmark.yaml": "cadence: {lint_sweep: weekly}\n",
    "docs/a.md": "# A\n",
    "chat/b.md": "# B\n",
  });
  const isDueAfter = (command) => {
    space.run(command);
    return space.json("status").cadence[0].isDue;
  };
  expect(["check chat", "check . !chat", "check chat docs", "check chat"].map(isDueAfter)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

it("tells the fix log of a fault that stays only once, with its cause", () => {
  const space = workspace({ ".proofmark.yaml": "fix_log: log.md\n", "a.md": "See [it](gone.md).\n" });
  space.run("fix a.md");
  space.run("fix a.md");
  expect(space.read("log.md").match(/Root cause.*/g)).toEqual([expect.stringContaining("a file that was moved")]);
  space.write({ "a.md": "See [it](gone.md) and [that](lost.md).\n" });
  space.run("fix a.md");
  expect(space.read("log.md").match(/Root cause/g)).toHaveLength(2);
});

it("knows a root cause for every rule", () => {
  expect(
    PROFILE_RULES.filter(({ id, cause }) => rootCauseOf({ rule: id, cause }) === "not known").map(({ id }) => id),
  ).toEqual([]);
});

it("log takes globs and folders, and tells no match from an empty journal", () => {
  const space = workspace({ "a.md": "##Big plan\n", "chat/b.md": "##Big plan\n" });
  space.run("check a.md chat --journal");
  const named = (paths) => space.json(`log ${paths}`).entries.map(({ path, kind }) => path ?? kind);
  expect(["*.md", "chat", "**/*.md !a.md"].map(named)).toEqual([
    ["a.md", "sweep"],
    ["chat/b.md", "sweep"],
    ["chat/b.md"],
  ]);
  expect(space.run("log nope").stdout).toContain("No entries match. The journal holds 3 entries.");
});

it("status does not call a cadence absent that it cannot read", () => {
  const { stdout, stderr } = workspace({ ".proofmark.yaml": "cadence: {lint_sweep: fortnightly}\n" }).run("status");
  expect([stdout, stderr]).toEqual([
    expect.stringContaining("None of its entries"),
    expect.stringContaining("fortnightly"),
  ]);
});
