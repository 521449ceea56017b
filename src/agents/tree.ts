import { type Dirent, lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { DEFAULT_LIMITS } from "../document/limits.ts";
import { explainFailure, UsageError } from "../project/errors.ts";
import { DiskTree, unlessFailing } from "../project/file-tree.ts";
import { readBytes } from "../project/files.ts";
import { GitIgnores } from "../project/gitignore.ts";
import { memoised } from "../project/memo.ts";
import { isInside, relativePath } from "../project/paths.ts";
import { folderOf } from "./items.ts";
import type { Root } from "./plugin.ts";

export interface Entry {
  /** Of what a link leads to. `other` is a dead link, a pipe or the like. */
  readonly kind: "file" | "folder" | "other";
  readonly isLink: boolean;
}

/** The files below a root, by relative paths with `/`. The root itself is "". */
export interface Tree {
  /** Where instruction files are looked for, parents first. */
  readonly folders: readonly string[];
  /** Empty if it is no folder; throws if it cannot be read. */
  list(folder: string): ReadonlyMap<string, Entry>;
  /** With every link followed. Nothing if that leads out of the root, or nowhere. */
  real(path: string): string | undefined;
  bytes(path: string): Uint8Array;
  isExecutable(path: string): boolean;
}

/** By its exact name, also on a disk that is blind to case. */
export function entryAt(tree: Tree, path: string): Entry | undefined {
  if (path === "") return { kind: "folder", isLink: false };
  if (path === ".." || path.startsWith("../") || path.startsWith("/")) return undefined;
  if (entryAt(tree, folderOf(path))?.kind !== "folder") return undefined;
  return unlessFailing(() => tree.list(folderOf(path)).get(posix.basename(path)));
}

export function rootPath(root: Root): string {
  return resolve(typeof root === "string" ? root : root.root);
}

/** The disk as it was when each folder was first listed. */
export class RootTree implements Tree {
  /** Absolute. */
  readonly root: string;
  private readonly realRoot: string;
  private walked: string[] | undefined;

  /** A root that is only written to need not exist yet. */
  constructor(root: Root, mayBeMissing = false) {
    this.root = rootPath(root);
    try {
      const stats = statSync(this.root, { throwIfNoEntry: !mayBeMissing });
      if (stats && !stats.isDirectory())
        throw new UsageError(`${this.root}: it is not a folder. Name the project's root.`);
      this.realRoot = stats ? realpathSync(this.root) : this.root;
    } catch (error) {
      throw error instanceof UsageError ? error : new UsageError(`${this.root}: ${explainFailure(error)}`);
    }
  }

  /** Leaves out dot-folders, `node_modules`, links, and what is not the project's: ignored folders and other repositories. */
  get folders(): readonly string[] {
    this.walked ??= this.walkFolders();
    return this.walked;
  }

  private walkFolders(): string[] {
    const ignores = new GitIgnores(new DiskTree());
    const entries = (folder: string): ReadonlyMap<string, Entry> => unlessFailing(() => this.list(folder)) ?? new Map();
    const walk = (folder: string): string[] => [
      folder,
      ...[...entries(folder)].flatMap(([name, { kind, isLink }]) => {
        const path = posix.join(folder, name);
        if (kind !== "folder" || isLink || name.startsWith(".") || name === "node_modules") return [];
        return ignores.ignores(this.absolute(path), true, this.root) || entries(path).has(".git") ? [] : walk(path);
      }),
    ];
    return walk("");
  }

  readonly list = memoised((folder: string): ReadonlyMap<string, Entry> => {
    const path = this.absolute(folder);
    if (!unlessFailing(() => statSync(path))?.isDirectory()) return new Map();
    const entryOf = (found: Dirent): Entry => {
      const isLink = found.isSymbolicLink();
      const type = isLink ? unlessFailing(() => statSync(join(path, found.name))) : found;
      return { kind: type?.isFile() ? "file" : type?.isDirectory() ? "folder" : "other", isLink };
    };
    const entries = readdirSync(path, { withFileTypes: true }).map((found) => [found.name, entryOf(found)] as const);
    return new Map(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
  });

  absolute(path: string): string {
    return join(this.root, path);
  }

  /** Anything at all, a dead link too. */
  has(path: string): boolean {
    return unlessFailing(() => lstatSync(this.absolute(path))) !== undefined;
  }

  real(path: string): string | undefined {
    const real = this.identity(path);
    return real !== undefined && isInside(this.realRoot, real) ? relativePath(this.realRoot, real) : undefined;
  }

  /** The real path from the top of the disk, by which files of two roots compare. */
  identity(path: string): string | undefined {
    return unlessFailing(() => realpathSync(this.absolute(path)));
  }

  bytes(path: string): Uint8Array {
    return readBytes(this.absolute(path), DEFAULT_LIMITS);
  }

  isExecutable(path: string): boolean {
    return (statSync(this.absolute(path)).mode & 0o100) !== 0;
  }
}
