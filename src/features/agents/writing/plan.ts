import { type Item, isSafePath, sourceOf } from "../items.ts";
import { type Warning, type WarningCode, warning } from "../plugin.ts";

export interface PlannedFile {
  readonly path: string;
  readonly items: readonly Item[];
  /**
   * `contents` are those of `items`, with their links already leading from `path`.
   * `existing` is given only to a file that is edited in place.
   */
  render(contents: readonly string[], existing: string | undefined): string | Uint8Array;
  /** It is added to and never replaced, so it loses no text. */
  readonly isEdited?: boolean;
  /** The source of a skill's own file, which is copied as it is. */
  readonly copyOf?: string;
  readonly isExecutable?: boolean;
  /** The permissions of the file that it copies. */
  readonly mode?: number | undefined;
}

/** Where a format puts each item. */
export class Plan {
  readonly files: PlannedFile[] = [];
  readonly warnings: Warning[] = [];
  /** In lower case, since on some disks two spellings are one file. */
  private readonly taken = new Map<string, number>();

  add(file: PlannedFile): void {
    if (isSafePath(file.path)) this.files.push(file);
    else for (const item of file.items) this.warn("skipped", item, `${file.path} would lie outside the root.`);
  }

  warn(code: WarningCode, item: Item, message: string): void {
    this.warnings.push(warning(code, sourceOf(item), message));
  }

  /** A path that no other item of this run has. `pathWith` gets "", and then "-2" and so on from `firstSuffix`. */
  claim(item: Item, firstSuffix: number, pathWith: (suffix: string) => string): string {
    const wanted = pathWith("");
    let path = wanted;
    let suffix = this.taken.get(wanted.toLowerCase()) ?? firstSuffix;
    while (this.taken.has(path.toLowerCase())) path = pathWith(`-${suffix++}`);
    this.taken.set(path.toLowerCase(), firstSuffix).set(wanted.toLowerCase(), suffix);
    if (path !== wanted) this.warn("file-renamed", item, `another item has ${wanted}, so it becomes ${path}.`);
    return path;
  }
}
