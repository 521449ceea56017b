import { type FSWatcher, watch } from "node:fs";
import { unlessFailing } from "../../workspace/file-tree.ts";

/** Tells when an entry of some folders changes. A folder that cannot be watched is passed over. */
export class FolderWatch {
  private readonly watchers = new Map<string, FSWatcher>();
  /** These may have been replaced, as by a switch of branches, which leaves a watcher deaf. */
  private readonly changed = new Set<string>();

  constructor(private readonly onChange: (folder: string) => void) {}

  /** Watches these, and no others. */
  keepTo(folders: ReadonlySet<string>): void {
    const outdated = [...this.watchers].filter(([folder]) => !folders.has(folder) || this.changed.has(folder));
    for (const [folder] of outdated) this.watchers.delete(folder);
    this.changed.clear();
    for (const folder of folders) if (!this.watchers.has(folder)) this.start(folder);
    // Last, so that no change falls between two watchers.
    for (const [, watcher] of outdated) watcher.close();
  }

  private start(folder: string): void {
    const watcher = unlessFailing(() => watch(folder, { persistent: false }));
    if (!watcher) return;
    watcher.on("error", () => this.changed.add(folder));
    watcher.on("change", () => {
      this.changed.add(folder);
      this.onChange(folder);
    });
    this.watchers.set(folder, watcher);
  }
}
