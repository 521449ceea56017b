import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { BROKEN, CLI, workspace } from "../support/workspace.ts";
import { IS_WINDOWS, meeting } from "./support.ts";

/** Sets a window's title, hides text, does so again in eight bits, and turns the line round. */
const CONTROLS = "\u001B]0;title\u0007\u001B[8m\u009B8m\u202E";
const ACTING = /(?![\t\n])[\p{Cc}\p{Bidi_Control}]/u;
const NAME = `a${CONTROLS}.md`;
const TEXT = `# Plan ${CONTROLS}\n\n${BROKEN}\n[x](gone${CONTROLS}.md) [y](#b${CONTROLS}) [^${CONTROLS}] <b${CONTROLS}>\n`;

describe.skipIf(IS_WINDOWS)("a document and its name stay text on a terminal", () => {
  const FILES = {
    [NAME]: TEXT,
    [`d${CONTROLS}/AGENTS.md`]: `${TEXT}\n@gone${CONTROLS}.md\n`,
    "a.jsonl": `${JSON.stringify({ text: TEXT })}\n`,
  };

  it.each([
    "check",
    "check --format concise",
    "check --format github",
    "check --format json",
    "check --format sarif",
    `check --${CONTROLS}.md`,
    "fix .",
    "fix --diff .",
    "fix -",
    `clean ${NAME}`,
    "clean a.jsonl --jsonl --field text",
    `validate ${NAME}`,
    `convert ${NAME} --to mkdocs`,
    `convert ${NAME} --to slack --format json`,
    `doc read ${NAME}`,
    `doc read ${NAME} --raw`,
    `doc lint-file ${NAME}`,
    "doc fmt -",
    "agents check",
    "agents convert --from agentsmd --to cursor",
  ])("%j", (words) => {
    const env = { ...meeting({ terminals: ["stdout", "stderr"] }), NO_COLOR: "1" };
    const { stdout, stderr } = workspace(FILES).run(words, { env, input: TEXT });
    expect(stdout + stderr).toMatch(/8m/);
    expect(stdout + stderr).not.toMatch(ACTING);
  });

  it("while JSON and SARIF still give the very name", () => {
    const space = workspace({ [NAME]: BROKEN });
    expect(space.json("check").files[0].path).toBe(NAME);
    const [result] = JSON.parse(space.run("check --format sarif").stdout).runs[0].results;
    expect(decodeURIComponent(result.locations[0].physicalLocation.artifactLocation.uri)).toBe(NAME);
  });

  it("and a pipe still gets the very text", () => {
    const sound = `Plan ${CONTROLS}\n`;
    expect(workspace({ "a.md": sound }).run("doc read a.md --raw").stdout).toBe(sound);
  });
});

describe.skipIf(IS_WINDOWS)("in the log of GitHub Actions", () => {
  const FILES = {
    "::warning::a.md": `${BROKEN}##[warning]b [x](<##[warning]c%0A::warning::d.md>)\n`,
    " ::warning::e\n::warning::f.md": "\0",
  };
  const commandsOf = (words: string): string[] => {
    const { stdout, stderr } = workspace(FILES).run(words, { env: { GITHUB_ACTIONS: "true" } });
    expect(stdout).toContain("warning");
    return (stdout + stderr).split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line));
  };

  it.each(["check", "check --format concise", "check --format json", "fix"])("%s gives no command", (words) => {
    expect(commandsOf(words)).toEqual([]);
  });

  it("the annotations are the only commands", () => {
    const commands = commandsOf("check --format github");
    expect(commands.length).toBeGreaterThan(1);
    for (const line of commands) expect(line).toMatch(/^::error file=[^:]+,title=proofmark[^:]*::(?!.*(?:##\[|%0A))/);
  });
});

it("a link in a message is no link in SARIF", () => {
  const { stdout } = workspace({ "a.md": "[x](<#[click](1)>)\n" }).run("check --format sarif");
  expect(JSON.parse(stdout).runs[0].results[0].message.text).toContain(String.raw`\[click\](1)`);
});

it.each([
  ["fix --diff", 1],
  ["clean a.md --quiet", 0],
  ["clean a.jsonl --jsonl --field text", 0],
  ["convert a.md --to html", 0],
  ["doc read a.md", 0],
  ["validate a.md --format json", 1],
  ["agents discover", 0],
  ["init", 0],
])("%s ends as usual when its reader has left", async (words, expected) => {
  const space = workspace({
    "a.md": `# Plan\n\n${BROKEN}`,
    "a.jsonl": '{"text":"Fine."}\n',
    "AGENTS.md": "Be brief.\n",
  });
  const env = { HOME: space.path(".home") };
  const child = spawn(process.execPath, [CLI, ...words.split(" ")], { cwd: space.root, env });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect(stderr).not.toMatch(/error:|EPIPE|bug/);
  expect(status).toBe(expected);
});

it("the hook ends when its input is never closed", async () => {
  const child = spawn(process.execPath, [CLI, "hook"]);
  expect(await once(child, "exit")).toEqual([0, null]);
});
