import { spawnSync } from "node:child_process";
import { basename, dirname, join, resolve } from "node:path";
import { decode } from "../../document/encoding.ts";
import { quoted } from "../../rules/wording.ts";
import { UsageError } from "../errors.ts";
import { type FileTree, unlessFailing } from "../file-tree.ts";
import { isInside, relativePath } from "../paths.ts";

function git(folder: string, ...args: string[]): Buffer | undefined {
  const { error, status, stdout } = spawnSync("git", args, { cwd: folder, maxBuffer: 1 << 30 });
  if (error)
    throw new UsageError(
      `--changed needs git, which could not be run (${error.message}). Install it, or use a baseline.`,
    );
  return status === 0 ? stdout : undefined;
}

function gitLine(folder: string, ...args: string[]): string | undefined {
  return git(folder, ...args)
    ?.toString()
    .trim();
}

function gitFields(folder: string, ...args: string[]): string[] {
  return (git(folder, ...args)?.toString() ?? "").split("\0").filter((field) => field !== "");
}

export function commitNamed(folder: string, ref: string): string | undefined {
  return gitLine(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`);
}

/** A file as the last commit has it. Nothing if that lacks it, or git is missing. */
export function committedText(path: string): string | undefined {
  const args = ["cat-file", "blob", `HEAD:./${basename(path)}`];
  const { status, stdout } = spawnSync("git", args, { cwd: dirname(path), maxBuffer: 1 << 26, timeout: 5000 });
  return status === 0 ? unlessFailing(() => decode(stdout).text) : undefined;
}

/** When each file below `folder` was last committed, by absolute path. Empty outside a repository. */
export function commitTimes(folder: string): Map<string, Date> {
  const args = ["log", "--format=%x01%ct", "--name-only", "--relative", "--no-renames", "-z", "--", "."];
  const { status, stdout } = spawnSync("git", args, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 30 });
  const times = new Map<string, Date>();
  for (const commit of status === 0 ? stdout.split("\x01") : []) {
    const [seconds, ...names] = commit.split(/\0\n?/);
    for (const path of names.map((name) => join(folder, name)))
      if (!times.has(path)) times.set(path, new Date(Number(seconds) * 1000));
  }
  return times;
}

/** The files as they were where the present branch left `ref`. */
export class GitRevision implements FileTree {
  private readonly root: string;
  private readonly commit: string | undefined;
  private readonly folders = new Map<string, Set<string>>();
  /** Files that differ from the commit, with the name that they had there. */
  private readonly formerNames = new Map<string, string>();

  constructor(
    cwd: string,
    ref: string,
    private readonly disk: FileTree,
  ) {
    const toRoot = gitLine(cwd, "rev-parse", "--show-cdup");
    if (toRoot === undefined)
      throw new UsageError(
        "--changed needs a git repository that git trusts, and this folder is in none. Use --update-baseline instead.",
      );
    this.root = resolve(cwd, toRoot);
    const named = commitNamed(cwd, ref);
    // Before the first commit, everything is new.
    if (!named && ref === "HEAD") return;
    if (!named)
      throw new UsageError(
        `--changed: git knows no commit ${quoted(ref)}. Check the name; in a shallow clone, fetch it first.`,
      );
    this.commit = gitLine(cwd, "merge-base", named, "HEAD") ?? named;

    for (const name of gitFields(this.root, "ls-tree", "-r", "-t", "-z", "--name-only", this.commit)) {
      const path = join(this.root, name);
      if (!this.folders.get(dirname(path))?.add(basename(path)))
        this.folders.set(dirname(path), new Set([basename(path)]));
    }
    const changes = gitFields(
      this.root,
      "diff",
      "--name-status",
      "-z",
      "--find-renames",
      "--no-ext-diff",
      this.commit,
      "--",
    );
    for (let at = 0; at < changes.length; ) {
      const isRename = changes[at]?.startsWith("R");
      const [former = "", present = former] = changes
        .slice(at + 1, at + (isRename ? 3 : 2))
        .map((name) => join(this.root, name));
      this.formerNames.set(former, this.formerNames.get(former) ?? former).set(present, former);
      at += isRename ? 3 : 2;
    }
  }

  formerName(path: string): string {
    return this.formerNames.get(path) ?? path;
  }

  list(folder: string): ReadonlySet<string> | undefined {
    return isInside(this.root, folder) ? this.folders.get(folder) : this.disk.list(folder);
  }

  read(path: string): string | undefined {
    if (!this.list(dirname(path))?.has(basename(path))) return undefined;
    if (!this.formerNames.has(path)) return this.disk.read(path);
    const bytes = git(this.root, "cat-file", "blob", `${this.commit}:${relativePath(this.root, path)}`);
    return bytes && unlessFailing(() => decode(bytes).text);
  }
}
