import { basename, dirname } from "node:path";
import { type DiskTree, type FileTree, realPathOf } from "../../workspace/file-tree.ts";
import { memoised } from "../../workspace/memo.ts";
import { upwards } from "../../workspace/paths.ts";

/** A text that is open in an editor. */
export interface OpenBuffer {
  /** Absolute. An untitled buffer has none. */
  readonly path: string | undefined;
  readonly text: string;
  /** The editor's name for its language. */
  readonly language: string;
}

/** The disk as it would be with every buffer saved. It remembers what was asked of it. */
export class BufferTree implements FileTree {
  /** Real paths. */
  readonly filesRead = new Set<string>();
  readonly foldersListed = new Set<string>();
  private readonly byRealPath = new Map<string, OpenBuffer>();
  private readonly namesByFolder = new Map<string, Set<string>>();

  constructor(
    private readonly disk: DiskTree,
    readonly buffers: readonly OpenBuffer[],
  ) {
    for (const buffer of buffers) {
      if (buffer.path === undefined) continue;
      this.byRealPath.set(realPathOf(buffer.path), buffer);
      for (const step of upwards(buffer.path).slice(0, -1))
        this.namesByFolder.set(dirname(step), new Set(this.namesByFolder.get(dirname(step))).add(basename(step)));
    }
  }

  readonly list = memoised((folder: string): ReadonlySet<string> | undefined => {
    const [saved, open] = [this.disk.list(folder), this.namesByFolder.get(folder)];
    if (saved) this.foldersListed.add(folder);
    return open ? new Set([...(saved ?? []), ...open]) : saved;
  });

  read(path: string): string | undefined {
    const real = realPathOf(path);
    this.filesRead.add(real);
    return this.byRealPath.get(real)?.text ?? this.disk.read(path);
  }

  /** Under whichever name the editor opened it. */
  bufferAt(path: string): OpenBuffer | undefined {
    return this.byRealPath.get(realPathOf(path));
  }
}
