import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { FileError } from "../../project/errors.ts";
import { writeWhole } from "../../project/safe-writes.ts";
import type { RootTree } from "../tree.ts";
import { staysInside } from "./guards.ts";

const FOLDER = ".proofmark/backups";

/** Those of `paths` that are on disk as they are in the last commit. None, where git is missing or knows no commit. */
export function committedAmong(tree: RootTree, paths: readonly string[]): Set<string> {
  const git = (args: string[], input?: string): string => {
    const { status, stdout } = spawnSync("git", args, { cwd: tree.root, input, encoding: "utf8", maxBuffer: 1 << 30 });
    return status === 0 ? stdout : "";
  };
  const askable = paths.filter((path) => !/[\n\r"]/.test(tree.absolute(path)));
  if (askable.length === 0) return new Set();
  const committed = git(
    ["cat-file", "--batch-check=%(objectname)"],
    askable.map((path) => `HEAD:./${path}\n`).join(""),
  ).split("\n");
  const present = git(
    ["hash-object", "--stdin-paths"],
    askable.map((path) => `${tree.absolute(path)}\n`).join(""),
  ).split("\n");
  return new Set(askable.filter((_, index) => committed[index] && committed[index] === present[index]));
}

/** Named by its content, so that no backup replaces another, and with an ending that no agent loads. */
export function backupPath(path: string, bytes: Uint8Array): string {
  return `${FOLDER}/${path}.${createHash("sha256").update(bytes).digest("hex").slice(0, 10)}.bak`;
}

export function saveBackup(tree: RootTree, backup: string, bytes: Uint8Array): void {
  const ignoreFile = `${FOLDER}/.gitignore`;
  if (!staysInside(tree, backup) || !staysInside(tree, ignoreFile))
    throw new FileError(`its old text cannot be saved, since ${FOLDER} links out of the root. Remove that link.`);
  mkdirSync(dirname(tree.absolute(backup)), { recursive: true });
  if (!tree.has(ignoreFile)) writeWhole(tree.absolute(ignoreFile), "*\n");
  writeWhole(tree.absolute(backup), bytes);
}
