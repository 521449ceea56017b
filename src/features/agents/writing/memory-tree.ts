import { posix } from "node:path";
import { decode } from "../../../workspace/encoding.ts";
import { folderOf } from "../items.ts";
import type { Entry, Tree } from "../tree.ts";

export interface FileData {
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly mode?: number | undefined;
}

/** Files that are not written yet, so that a conversion can read its output back. */
export class MemoryTree implements Tree {
  private readonly listings = new Map<string, Map<string, Entry>>([["", new Map()]]);
  private readonly files: ReadonlyMap<string, FileData>;

  constructor(files: readonly FileData[]) {
    this.files = new Map(files.map((file) => [file.path, file]));
    for (const { path } of files) {
      for (let child = path; child !== ""; child = folderOf(child)) {
        const listing = this.listings.get(folderOf(child)) ?? new Map<string, Entry>();
        listing.set(posix.basename(child), { kind: child === path ? "file" : "folder", isLink: false });
        this.listings.set(folderOf(child), listing);
      }
    }
  }

  /** Dot-folders too, since a tool reads the `.github/AGENTS.md` that a rule for `.github/**` becomes. */
  get folders(): readonly string[] {
    return [...this.listings.keys()].sort();
  }

  list(folder: string): ReadonlyMap<string, Entry> {
    return this.listings.get(folder) ?? new Map();
  }

  real(path: string): string | undefined {
    return this.files.has(path) || this.listings.has(path) ? path : undefined;
  }

  bytes(path: string): Uint8Array {
    return this.files.get(path)?.bytes ?? new Uint8Array();
  }

  text(path: string): string {
    return decode(this.bytes(path)).text;
  }

  mode(path: string): number {
    return this.files.get(path)?.mode ?? 0o666;
  }
}
