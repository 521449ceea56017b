import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { adjustMode, createWith } from "../../../workspace/changes/modes.ts";
import { writeFile } from "../../../workspace/changes/write.ts";
import { digestOf } from "../../../workspace/digest.ts";
import { FileError } from "../../../workspace/errors.ts";
import { git } from "../../../workspace/git.ts";
import { lineageOf } from "../paths.ts";
import type { RootTree } from "../tree.ts";
import { readText } from "../tree.ts";

const FOLDER = ".proofmark/backups";
const IGNORE_FILE = `${FOLDER}/.gitignore`;

/** Those of `paths` that are on disk as they are in the last commit. None, where git is missing or knows no commit. */
export function committedAmong(tree: RootTree, paths: readonly string[]): Set<string> {
  const linesOf = (args: string[], input: string): string[] =>
    git(tree.root, args, { input })?.toString().split("\n") ?? [];
  // Git takes these paths one a line, and reads a quote as the start of an escaped one.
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

/** Where git does not see it, and with the permissions of the file at `path`. */
export function saveBackup(tree: RootTree, path: string, bytes: Uint8Array): void {
  const backup = backupPath(path, bytes);
  // Through a link, even one within the root, it could land where git sees it.
  const link = [...lineageOf(backup), IGNORE_FILE].find((part) => tree.has(part) && tree.real(part) !== part);
  if (link) throw new FileError(`its old text cannot be saved, since ${link} is a link. Remove that link.`);
  const [saved, mode] = [tree.absolute(backup), tree.mode(path)];
  mkdirSync(dirname(saved), { recursive: true });
  const rules = tree.has(IGNORE_FILE) ? readText(tree, IGNORE_FILE) : "";
  if (!/(?:^|\n)\*\n*$/.test(rules)) writeFile(tree.absolute(IGNORE_FILE), `${rules && `${rules}\n`}*\n`, "anything");
  const access = { mode, isExecutable: (mode & 0o100) !== 0 };
  if (!tree.has(backup)) createWith(saved, bytes, access);
  else {
    adjustMode(saved, access);
    writeFile(saved, bytes, "anything");
  }
}
