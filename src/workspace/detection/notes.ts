import { lstatSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { FileTree } from "../file-tree.ts";
import { addTo } from "../groups.ts";
import { memoised } from "../memo.ts";
import { isInside } from "../paths.ts";

/** Finds files as Obsidian does: by the end of their path, in any case, anywhere under a root. */
export class Notes {
  constructor(private readonly tree: FileTree) {}

  /** The one nearest to `from`, and otherwise the one nearest to the root. `.md` may be left out. */
  find(root: string, name: string, from: string): string | undefined {
    const endings = [name, `${name}.md`].map((ending) => join("/", ending).toLowerCase());
    const found = endings.flatMap((ending) =>
      (this.filesUnder(root).get(basename(ending)) ?? []).filter((path) => path.toLowerCase().endsWith(ending)),
    );
    return (
      found.find((path) => dirname(path) === dirname(from)) ??
      found.find((path) => isInside(dirname(from), path)) ??
      found[0]
    );
  }

  private readonly filesUnder = memoised((root: string): ReadonlyMap<string, readonly string[]> => {
    const byName = new Map<string, string[]>();
    for (let folders = [root]; folders.length > 0; ) {
      const paths = folders.flatMap((folder) =>
        [...(this.tree.list(folder) ?? [])]
          .filter((name) => !/^(?:\.|node_modules$)/.test(name))
          .sort()
          .map((name) => join(folder, name)),
      );
      folders = paths.filter((path) => this.tree.list(path) && !isSymlink(path));
      for (const path of paths) if (!this.tree.list(path)) addTo(byName, basename(path).toLowerCase(), path);
    }
    return byName;
  });
}

function isSymlink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;
}
