import { posix } from "node:path";
import { didYouMean } from "../../../engine/wording.ts";
import { type DiskTree, unlessFailing } from "../../../workspace/file-tree.ts";
import { GitIgnores } from "../../../workspace/gitignore.ts";
import { folderOf } from "../items.ts";
import type { RootTree } from "../tree.ts";

/** Often ignored by git, and loaded all the same. */
const TOOL_FOLDER = /(?:^|\/)\.(?:claude|cursor|agents|codex|gemini|github|windsurf|devin|cline|clinerules)(?:$|\/)/;

/** One walk over a project, dot-folders included. */
export class ProjectFiles {
  /** Where its own instructions may lie: not in what git ignores, nor in another repository. Parents first. */
  readonly folders: string[] = [];
  private readonly files: string[] = [];
  /** The other folders, which are walked only for a path that is found nowhere else. */
  private readonly unwalked: string[] = [];
  private readonly ignores: GitIgnores;

  constructor(
    private readonly tree: RootTree,
    disk: DiskTree,
  ) {
    this.ignores = new GitIgnores(disk);
    this.walk("", true);
  }

  some(test: (path: string) => boolean): boolean {
    if (this.files.some(test)) return true;
    const known = this.files.length;
    for (const folder of this.unwalked.splice(0)) this.walk(folder, false);
    return this.files.slice(known).some(test);
  }

  /** Whether a file's path ends with these segments. */
  hasEnding(path: string): boolean {
    const ending = `/${path}`;
    return this.some((file) => file === path || file.endsWith(ending));
  }

  /** Such a path is built, installed or personal, and may exist on another machine. */
  isUntracked(path: string): boolean {
    return /(?:^|\/)(?:node_modules|\.git)(?:$|\/)/.test(path) || this.isIgnored(path, false);
  }

  /** Where git ignores `owner` too, as with all of `.claude`, that says nothing of a file which it names. */
  isLeftOutBeside(path: string, owner: string): boolean {
    return this.isUntracked(path) && !this.isUntracked(owner);
  }

  /** Suggests a neighbour of the missing `path`. */
  hintFor(path: string): string {
    return didYouMean(posix.basename(path), [...(unlessFailing(() => this.tree.list(folderOf(path)))?.keys() ?? [])]);
  }

  private isIgnored(path: string, isFolder: boolean): boolean {
    return this.ignores.ignores(this.tree.absolute(path), isFolder, this.tree.root);
  }

  private walk(folder: string, isOwn: boolean): void {
    if (isOwn) this.folders.push(folder);
    for (const [name, { kind, isLink }] of unlessFailing(() => this.tree.list(folder)) ?? []) {
      const path = posix.join(folder, name);
      if (name === ".git" || name === "node_modules") continue;
      if (kind !== "folder" || isLink) this.files.push(path);
      else if (isOwn && this.isForeign(path)) this.unwalked.push(path);
      else this.walk(path, isOwn);
    }
  }

  private isForeign(folder: string): boolean {
    const isRepository = unlessFailing(() => this.tree.list(folder))?.has(".git") === true;
    return isRepository || (!TOOL_FOLDER.test(folder) && this.isIgnored(folder, true));
  }
}
