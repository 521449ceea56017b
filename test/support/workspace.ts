import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { runInThread } from "./run-in-thread.ts";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(CHECKOUT, "dist", "cli.cjs");

/** A folder that lasts for one test, in which the built command runs. */
export function workspace(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "proofmark-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name) => join(root, name);
  const env = { PATH: process.env.PATH, HOME: path(".home"), XDG_CONFIG_HOME: path(".home") };

  const space = {
    root,
    path,
    read: (name) => readFileSync(path(name), "utf8"),
    write(entries) {
      for (const [name, content] of Object.entries(entries)) {
        mkdirSync(dirname(path(name)), { recursive: true });
        writeFileSync(path(name), content);
      }
    },
    /** Takes the options of `spawnSync`, and returns what it does. */
    run(args, options = {}) {
      const words = Array.isArray(args) ? args : args.split(" ");
      const all = { encoding: "utf8", ...options, cwd: path(options.cwd ?? "."), env: { ...env, ...options.env } };
      return needsProcess(words, all)
        ? spawnSync(process.execPath, [CLI, ...words], all)
        : runInThread(CLI, words, all);
    },
    json: (args, options) => JSON.parse(space.run(`${args} --format json`, options).stdout),
    /** As "path:line rule". */
    findings: (args = "check", options) =>
      space
        .json(args, options)
        .files.flatMap((file) => file.findings.map(({ line, rule }) => `${file.path}:${line} ${rule}`)),
    git: (...args) =>
      execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.invalid", ...args], {
        cwd: root,
        env,
        encoding: "utf8",
        stdio: "pipe",
      }),
    commit() {
      space.git("init", "--initial-branch=main");
      space.git("add", "--all");
      space.git("commit", "--message=state");
    },
  };
  space.write(files);
  return space;
}

/** A thread has no file descriptors, signals or Node flags of its own. `SPAWN=1` gives every run a process. */
function needsProcess(words, { stdio, timeout, env }) {
  const namesDevice = words.some((word) => word.startsWith("/dev/"));
  // How a server ends depends on when a real pipe closes.
  const isServer = words[0] === "lsp" || words[0] === "mcp";
  return Boolean(process.env.SPAWN || stdio || timeout || env.NODE_OPTIONS || namesDevice || isServer);
}

export const BROKEN = "##Big plan\n";
export const MENDED = "## Big plan\n";
