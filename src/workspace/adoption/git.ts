import { basename, dirname, join, resolve } from "node:path";
import { quoted } from "../../engine/wording.ts";
import { decode } from "../encoding.ts";
import { UsageError } from "../errors.ts";
import { type DiskTree, type FileTree, unlessFailing } from "../file-tree.ts";
import { git } from "../git.ts";
import { isInside, relativePath } from "../paths.ts";

function gitBytes(folder: string, ...args: string[]): Buffer | undefined {
  const onError = ({ message }: Error): never => {
    throw new UsageError(`--changed needs git, which could not be run (${message}). Install it, or use a baseline.`);
  };
  return git(folder, args, { onError });
}

function gitLine(folder: string, ...args: string[]): string | undefined {
  return gitBytes(folder, ...args)
    ?.toString()
    .trim();
}

function gitFields(folder: string, ...args: string[]): string[] {
  return (gitBytes(folder, ...args)?.toString() ?? "").split("\0").filter((field) => field !== "");
}

export function commitNamed(folder: string, ref: string): string | undefined {
  return gitLine(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`);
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
    private readonly disk: DiskTree,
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
    const bytes = gitBytes(this.root, "cat-file", "blob", `${this.commit}:${relativePath(this.root, path)}`);
    return bytes && unlessFailing(() => decode(bytes, this.disk.encodingOf(path)).text);
  }
}
