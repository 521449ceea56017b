import { spawnSync } from "node:child_process";
import { chmodSync, closeSync, existsSync, openSync, utimesSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { lockOf } from "../../src/workspace/changes/lock.ts";
import { BROKEN, CLI, MENDED, workspace } from "../support/workspace.ts";
import { contentsOf, type Faults, IS_WINDOWS, meeting, start, xattr } from "./support.ts";

const toolCall = (name: string, input: object) => ({
  until: /"id":2/,
  input: [
    {
      id: 1,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } },
    },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name, arguments: input } },
  ]
    .map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
    .join(""),
});

const PAGE = { "a.md": BROKEN };
const LOCK = lockOf("a.md");
const HOOK_CALL = { hook_event_name: "PostToolUse", tool_name: "Write", tool_input: { file_path: "a.md" } };

/** `target` is the file that each writes. The hook and the server tell of a failure in their reply, and exit 0. */
const WRITERS = [
  { name: "fix", words: "fix", files: PAGE, target: "a.md" },
  {
    name: "hook",
    words: "hook",
    files: PAGE,
    target: "a.md",
    input: JSON.stringify({ ...HOOK_CALL, tool_response: { type: "create" } }),
  },
  { name: "doc", words: "doc append a.md More.", files: PAGE, target: "a.md" },
  {
    name: "convert in place",
    words: "convert a.md --to mkdocs --write",
    files: { "a.md": "> [!NOTE]\n> Mind the gap.\n" },
    target: "a.md",
  },
  { name: "convert to a new file", words: "convert a.md -o a.html", files: PAGE, target: "a.html" },
  {
    name: "agents convert",
    words: "agents convert --from agentsmd --to gemini",
    files: { "AGENTS.md": "Use tabs.\n" },
    target: "GEMINI.md",
  },
  { name: "init", words: "init", files: PAGE, target: ".proofmark.yaml" },
  { name: "mcp fix", words: "mcp", files: PAGE, target: "a.md", ...toolCall("fix", { paths: ["a.md"] }) },
  {
    name: "mcp convert",
    words: "mcp",
    files: PAGE,
    target: "a.html",
    ...toolCall("convert", { path: "a.md", to: "html", output: "a.html" }),
  },
];

describe.each(WRITERS)("$name", ({ words, files, target, ...options }) => {
  const failed = ["hook", "mcp"].includes(words) ? 0 : 2;
  async function attempt(faults: Faults, space = workspace(files)) {
    const { stdout, stderr, ...end } = await start(space, words, { ...options, env: meeting(faults) });
    return { ...end, said: stdout + stderr, contents: contentsOf(space), space };
  }

  it.skipIf(IS_WINDOWS)("leaves no half of a file when killed, and none of its own after Ctrl-C", async () => {
    const killed = await attempt({ signal: "SIGKILL" });
    expect([killed.signal, killed.contents[target]]).toEqual(["SIGKILL", files[target]]);
    const again = await attempt({}, killed.space);
    expect(again.status).toBe(0);
    expect(again.contents[target]).not.toBe(files[target]);

    const interrupted = await attempt({ signal: "SIGINT" });
    expect(interrupted.signal).toBe("SIGINT");
    expect(interrupted.contents).toEqual({ ...files, [target]: again.contents[target] });
  });

  it("changes nothing on a full disk, and says so", async () => {
    const { status, said, contents } = await attempt({ code: "ENOSPC" });
    expect([status, contents]).toEqual([failed, files]);
    expect(said).toContain(target);
    expect(said).toContain("the disk is full");
  });

  it("keeps what another program saves meanwhile", async () => {
    const edits = { [target]: "# Theirs\n" };
    const { status, said, contents } = await attempt({ edits });
    expect([status, contents]).toEqual([failed, { ...files, ...edits }]);
    expect(said).toContain("left as it is");
  });

  it.runIf(target in files)("leaves a read-only file", async () => {
    const space = workspace(files);
    chmodSync(space.path(target), 0o444);
    const { status, said, contents } = await attempt({}, space);
    expect([status, contents]).toEqual([failed, files]);
    expect(said).toContain("read-only");
  });
});

it.skipIf(IS_WINDOWS).each([
  ["fix", "SIGINT"],
  ["doc fmt .", "SIGTERM"],
  ["convert . --to mkdocs --write", "SIGHUP"],
])("%s stops soon after %s, between two files", (words, signal) => {
  const names = [..."abcdefgh"].map((letter) => `${letter}.md`);
  const text = `${BROKEN}\n> [!NOTE]\n> Mind the gap.\n`;
  const space = workspace(Object.fromEntries(names.map((name) => [name, text])));
  expect(space.run(words, { env: meeting({ signal }) }).signal).toBe(signal);
  const contents = contentsOf(space);
  expect(Object.keys(contents).sort()).toEqual(names);
  expect([contents["a.md"] === text, contents["h.md"] === text]).toEqual([false, true]);
});

it("names the files of an edit that a full disk keeps from being taken back", () => {
  const space = workspace({ "a.md": "# Old\n", "b.md": "[See](a.md#old)\n", ".proofmark.yaml": "" });
  const env = meeting({ code: "ENOSPC", afterWrites: 1 });
  const { status, stdout } = space.run("doc rename-heading a.md Old New", { env });
  expect([status, space.read("a.md"), space.read("b.md")]).toEqual([2, "# New\n", "[See](a.md#old)\n"]);
  expect(stdout).toMatch(/b\.md links to it.*the disk is full.*could not be taken back in a\.md/);
});

describe("writers at once", () => {
  it("two runs of fix both succeed", async () => {
    const every = (text) => Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`${index}.md`, text]));
    const space = workspace(every(BROKEN));
    const runs = await Promise.all([start(space, "fix"), start(space, "fix")]);
    expect(runs.map(({ status, stderr }) => [status, stderr])).toEqual([
      [0, ""],
      [0, ""],
    ]);
    expect(contentsOf(space)).toEqual(every(MENDED));
  });

  it.runIf(xattr).each(["fix", "doc append a.md More."])(
    "%s locks the file from its last look until the rename",
    (words) => {
      const beforeRename = `console.error(fs.existsSync("${LOCK}"))`;
      expect(workspace(PAGE).run(words, { env: meeting({ beforeRename }) }).stderr).toBe("true\n");
    },
  );

  it("takes over the lock of a writer that died", () => {
    const space = workspace({ ...PAGE, [LOCK]: "" });
    utimesSync(space.path(LOCK), 0, 0);
    expect(space.run("fix").status).toBe(0);
    expect(contentsOf(space)).toEqual({ "a.md": MENDED });
  });
});

describe.skipIf(IS_WINDOWS)("with room for only a little", () => {
  const LONG = `${BROKEN}${"\nA sentence of no great weight.\n".repeat(200)}`;
  const FILES = { "a.md": LONG, "a.jsonl": `${JSON.stringify({ text: LONG })}\n` };
  const cramped = (space, line: string) =>
    spawnSync("sh", ["-c", `ulimit -f 2; "$0" "$1" ${line}`, process.execPath, CLI], {
      cwd: space.root,
      env: { PATH: process.env.PATH, HOME: space.path(".home") },
      encoding: "utf8",
    });

  it("fix leaves the file whole", () => {
    const space = workspace(FILES);
    expect(cramped(space, "fix")).toMatchObject({ status: 2, stderr: expect.stringMatching(/a\.md: .*ulimit -f/) });
    expect(contentsOf(space)).toEqual(FILES);
  });

  it.each([
    "fix - < a.md",
    "clean a.md",
    "clean a.jsonl --jsonl --field text",
    "convert a.md --to html",
    "doc read a.md",
  ])("%s does not pass off part of its output as all", (line) => {
    const { status, stderr } = cramped(workspace(FILES), `${line} > out`);
    expect(status).toBe(2);
    expect(stderr.match(/^error: .*/gm)).toEqual([expect.stringMatching(/standard output: .*ulimit -f/)]);
  });

  it("validate says that its record is torn, and the next one is whole", () => {
    const earlier = `{"ledgerVersion":1,"note":"${"x".repeat(900)}"}\n`;
    const space = workspace({ "a.md": "# Plan\n", "runs.jsonl": earlier });
    const { status, stderr } = cramped(space, `validate a.md --ledger runs.jsonl --generator ${"m".repeat(2000)}`);
    expect([status, stderr]).toEqual([2, expect.stringContaining("runs.jsonl: only part of the record")]);
    space.run("validate a.md --ledger runs.jsonl");
    const [first, _torn, last = ""] = space.read("runs.jsonl").split("\n");
    expect(`${first}\n`).toBe(earlier);
    expect(JSON.parse(last)).toHaveProperty("ledgerVersion");
  });

  it.runIf(existsSync("/dev/full"))("a report that cannot be written is a failure", () => {
    const full = openSync("/dev/full", "w");
    const { status, stderr } = workspace({ "a.md": MENDED }).run("check", { stdio: ["ignore", full, "pipe"] });
    closeSync(full);
    expect([status, stderr]).toEqual([2, expect.stringContaining("standard output: the disk is full")]);
  });
});
