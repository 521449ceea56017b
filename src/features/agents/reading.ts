import { posix } from "node:path";
import { SourceText } from "../../document/source-text.ts";
import { describeFailure } from "../../workspace/errors.ts";
import type { Item } from "./items.ts";
import { type Discovery, type Warning, warning } from "./plugin.ts";
import { entryAt, type Tree } from "./tree.ts";

export const PERSONAL_FILE = "it is personal, and stays out of shared files.";

/** With no BOM, and `\n` for every line end. */
export function readText(tree: Tree, path: string): string {
  return new SourceText(tree.text(path)).text;
}

/** One format's look through a tree. A file that fails becomes a warning, and the others are still read. */
export class Reading implements Discovery {
  readonly items: Item[] = [];
  readonly warnings: Warning[] = [];

  /** What a conversion does not carry over, though the tool loads it. */
  readonly leftOut: Warning[] = [];
  /** The files that were read, and the files and folders that a warning names. */
  readonly seen = new Set<string>();

  /** `ignoredAmong` is for a conversion. A tool loads its files whatever git makes of them. */
  constructor(
    readonly tree: Tree,
    readonly ignoredAmong: (paths: readonly string[]) => ReadonlySet<string> = () => new Set(),
  ) {}

  /** Adds the item that `parse` makes of a file's text, if there is such a file. */
  add(path: string, parse: (text: string) => Item | undefined): void {
    if (!this.hasFile(path)) return;
    this.seen.add(path);
    const item = this.attempt(path, () => parse(readText(this.tree, path)));
    if (item) this.items.push(item);
  }

  leaveOut(path: string, why: string): void {
    if (!entryAt(this.tree, path)) return;
    this.seen.add(path);
    this.leftOut.push(warning("skipped", path, why));
  }

  attempt<T>(path: string, action: () => T): T | undefined {
    try {
      return action();
    } catch (error) {
      this.seen.add(path);
      this.warnings.push({ ...warning("skipped", path, describeFailure(error)), details: { unreadable: true } });
      return undefined;
    }
  }

  hasFile(path: string): boolean {
    const entry = entryAt(this.tree, path);
    return entry !== undefined && entry.kind !== "folder" && this.isReachable(path, entry.kind);
  }

  /** The paths of the files below `folder`, at any depth. Links are followed within the root. */
  filesUnder(folder: string, pattern = /(?:)/, above: readonly string[] = []): string[] {
    if (entryAt(this.tree, folder)?.kind !== "folder" || !this.isReachable(folder, "folder")) return [];
    const real = this.tree.real(folder) as string;
    if (above.includes(real)) {
      this.seen.add(folder);
      return [];
    }
    return [...(this.attempt(folder, () => this.tree.list(folder)) ?? [])].flatMap(([name, { kind }]) => {
      const path = posix.join(folder, name);
      if (kind !== "folder") return pattern.test(name) && this.hasFile(path) ? path : [];
      return name === ".git" || name === "node_modules" ? [] : this.filesUnder(path, pattern, [...above, real]);
    });
  }

  /** A link may lead to any file of the machine, which a conversion would copy into the project. */
  private isReachable(path: string, kind: string): boolean {
    if (kind === "other") this.warnings.push(warning("skipped", path, "it is a dead link, or no regular file."));
    else if (this.tree.real(path) !== undefined) return true;
    else
      this.warnings.push(warning("boundary-crossing", path, "it links out of the root, and was not read. Copy it in."));
    this.seen.add(path);
    return false;
  }
}
