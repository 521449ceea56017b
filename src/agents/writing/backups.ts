import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { digestOf } from "../../project/digest.ts";
import { FileError } from "../../project/errors.ts";
import { git } from "../../project/git.ts";
import { writeWhole } from "../../project/safe-writes.ts";
import type { RootTree } from "../tree.ts";
import { staysInside } from "./guards.ts";

const FOLDER = ".proofmark/backups";

/** Those of `paths` that are on disk as they are in the last commit. None, where git is missing or knows no commit. */
export function committedAmong(tree: RootTree, paths: readonly string[]): Set<string> {
  const linesOf = (args: string[], input: string): string[] =>
    git(tree.root, args, { input })?.toString().split("\n") ?? [];
  const askable = paths.filter((path) => !/[\n\r"]/.test(tree.absolute(path)));
  if (askable.length === 0) return new Set();
  const committed = linesOf(
    ["cat-file", "--batch-check=%(objectname)"],
    askable.map((path) => `HEAD:./${path}\n`).join(""),
  );
  const present = linesOf(["hash-object", "--stdin-paths"], askable.map((path) => `${tree.absolute(path)}\n`).join(""));
  return new Set(askable.filter((_, index) => committed[index] && committed[index] === present[index]));
}

/** Named by its content, so that no backup replaces another, and with an ending that no agent loads. */
export function backupPath(path: string, bytes: Uint8Array): string {
  return `${FOLDER}/${path}.${digestOf(bytes, 10)}.bak`;
}

export function saveBackup(tree: RootTree, backup: string, bytes: Uint8Array): void {
  const ignoreFile = `${FOLDER}/.gitignore`;
  if (!staysInside(tree, backup) || !staysInside(tree, ignoreFile))
    throw new FileError(`its old text cannot be saved, since ${FOLDER} links out of the root. Remove that link.`);
  mkdirSync(dirname(tree.absolute(backup)), { recursive: true });
  if (!tree.has(ignoreFile)) writeWhole(tree.absolute(ignoreFile), "*\n");
  writeWhole(tree.absolute(backup), bytes);
}
