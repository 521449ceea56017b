import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { BROKEN, CLI, MENDED, workspace } from "../support/workspace.ts";

const FILES = { "a.md": BROKEN, "b.md": "# B\n\n> [!TIP]\n> Save first.\n", "AGENTS.md": "Be brief.\n" };

it("every command spells its flags alike, and points to its own help", () => {
  const space = workspace();
  const seen = [];
  const visit = (command) => {
    const help = space.run([...command, "--help"]).stdout;
    const [usage, commands = ""] = help.split("\nCommands:\n");
    const verbs = commands.split("\n\n")[0].match(/(?<=^ {2})(?!help)[a-z-]+/gm) ?? [];
    // The verbs of doc share their flags, so two stand for all.
    for (const verb of verbs.filter((name) => command[0] !== "doc" || ["fmt", "append"].includes(name)))
      visit([...command, verb]);
    if (verbs.length > 0) return;
    const name = command.join(" ");
    const flags = (usage.match(/^ {2}-\S+(?: -\S+)?/gm) ?? []).join(" ").split(/[ ,]+/);
    const has = (flag) => flags.includes(flag);
    seen.push(name);
    expect(has("--json"), name).toBe(has("--format"));
    expect(has("--diff"), name).toBe(has("--dry-run"));
    if (/^(?:fix|convert|init|doc .*|agents convert)$/.test(name)) expect(has("--diff"), name).toBe(true);
    if (has("-f") && !has("--from-dir")) expect(usage, name).toContain("-f, --format");
    if (command[0] !== "doc" && name !== "hook")
      expect(space.run([...command, "--no-such-flag"]).stderr, name).toContain(`\n"proofmark ${name} --help" lists`);
  };
  visit([]);
  expect(seen).toEqual(expect.arrayContaining(["check", "serve", "doc fmt", "agents explain"]));
}, 120_000);

it.each(["check", "validate a.md", "explain github", "agents discover", "doc stats a.md"])(
  "%s prints the same JSON for either flag",
  (command) => {
    const space = workspace(FILES);
    expect(JSON.parse(space.run(`${command} --json`).stdout)).toEqual(space.json(command));
  },
);

it.each([
  ["fix --dry-run", "+## Big plan"],
  ["convert b.md --to docusaurus --write --dry-run", "+:::tip"],
  ["convert b.md --to docusaurus --diff", "+:::tip"],
  ["doc fmt a.md --diff", "+## Big plan"],
  ["init --diff", "Would create"],
  ["agents convert --from agentsmd --to claude --diff", "would create"],
])("%s shows the change and writes nothing", (command, shown) => {
  const space = workspace(FILES);
  space.commit();
  expect(space.run(command).stdout).toContain(shown);
  expect(space.git("status", "--porcelain")).toBe("");
});

it.each([
  ["agents discover -f json", "give --json"],
  ["doc read a.md -f json", "JSON already"],
  ["validate a.md b.md", "takes one file"],
  ["explain githb", 'Did you mean "github"?'],
  ["check -v", "unknown option"],
  ["doc .", "proofmark doc fmt ."],
  ["clean a.md -o .", "is a folder. Name a file."],
  ["clean a.md -o a.md", "it is an input"],
  ["convert b.md --to html -o b.md", "it is an input"],
])("%s is refused with its remedy", (command, remedy) => {
  const space = workspace(FILES);
  const { status, stdout, stderr } = space.run(command);
  expect([status, stdout + stderr]).toEqual([2, expect.stringContaining(remedy)]);
  expect([space.read("a.md"), space.read("b.md")]).toEqual([FILES["a.md"], FILES["b.md"]]);
});

it("takes the other usual spellings", () => {
  const space = workspace(FILES);
  expect(space.run("-v").stdout).toBe(space.run("--version").stdout);
  expect(space.run("explain mkdocs").stdout).toBe(space.run("explain -t mkdocs").stdout);
  expect(space.json("doc headings - -t github", { input: MENDED })).toEqual([{ level: 2, text: "Big plan", line: 1 }]);
  expect(space.run("clean a.md -o new/tidy.md").stdout).toBe("");
  expect(space.read("new/tidy.md")).toBe(MENDED);
});

describe("with no path", () => {
  it("text in a redirected file stops fix, and check notes it", () => {
    const space = workspace(FILES);
    const input = openSync(space.path("b.md"), "r");
    const [fixed, checked] = ["fix", "check"].map((command) => space.run(command, { stdio: [input, "pipe", "pipe"] }));
    closeSync(input);
    expect(fixed).toMatchObject({ status: 2, stderr: expect.stringContaining("Give - as the path") });
    expect(checked).toMatchObject({ status: 1, stderr: expect.stringContaining("standard input is not read") });
    expect(space.read("a.md")).toBe(BROKEN);
  });

  it.skipIf(!existsSync("/bin/sh"))("text in a pipe stops fix, and check leaves it to the next command", () => {
    const space = workspace(FILES);
    // The shell reads the first line, by when the second has arrived.
    const piped = (rest) =>
      spawnSync("/bin/sh", ["-c", `printf 'one\\ntwo\\n' | { read line; "$0" "$1" ${rest}; }`, process.execPath, CLI], {
        cwd: space.root,
        env: { PATH: process.env.PATH, HOME: space.root },
        encoding: "utf8",
      });
    expect(piped("fix").status).toBe(2);
    expect(space.read("a.md")).toBe(BROKEN);
    expect(piped("check >/dev/null; cat")).toMatchObject({
      stdout: "two\n",
      stderr: expect.stringContaining("not read"),
    });
    expect(piped("fix .").status).toBe(0);
  });

  it("an input that stays open and brings nothing does not hold fix up", async () => {
    const space = workspace(FILES);
    const child = spawn(process.execPath, [CLI, "fix"], { cwd: space.root, env: { HOME: space.root } });
    expect(await once(child, "exit")).toEqual([0, null]);
    expect(space.read("a.md")).toBe(MENDED);
  });
});
