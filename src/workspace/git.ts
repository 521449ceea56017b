import { spawnSync } from "node:child_process";
import { basename, dirname, join } from "node:path";
import { decode, type Naming } from "./encoding.ts";
import { unlessFailing } from "./file-tree.ts";

interface GitOptions {
  readonly input?: string;
  /** In milliseconds. */
  readonly timeout?: number;
  /** Called when git could not be run at all, and not when it ran and failed. */
  readonly onError?: (error: Error) => void;
}

/** What git prints when run in `folder`. Nothing if it fails, or is missing. */
export function git(
  folder: string,
  args: readonly string[],
  { onError, ...options }: GitOptions = {},
): Buffer | undefined {
  const { error, status, stdout } = spawnSync("git", args, { ...options, cwd: folder, maxBuffer: 1 << 30 });
  if (error) onError?.(error);
  return status === 0 ? stdout : undefined;
}

/** A file as the last commit has it. Nothing if that lacks it, or git is missing. */
export function committedText(path: string, encoding: Naming): string | undefined {
  const bytes = git(dirname(path), ["cat-file", "blob", `HEAD:./${basename(path)}`], { timeout: 5000 });
  return bytes && unlessFailing(() => decode(bytes, encoding).text);
}

/** When each file below `folder` was last committed, by absolute path. Empty outside a repository. */
export function commitTimes(folder: string): Map<string, Date> {
  const log = git(folder, ["log", "--format=%x01%ct", "--name-only", "--relative", "--no-renames", "-z", "--", "."]);
  const times = new Map<string, Date>();
  for (const commit of log?.toString().split("\x01") ?? []) {
    const [seconds, ...names] = commit.split(/\0\n?/);
    for (const path of names.map((name) => join(folder, name)))
      if (!times.has(path)) times.set(path, new Date(Number(seconds) * 1000));
  }
  return times;
}
