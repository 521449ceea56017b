import { mkdirSync, readFileSync, realpathSync, renameSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { appendLines } from "../../workspace/changes/append.ts";
import { digestOf } from "../../workspace/digest.ts";
import { isSystemError } from "../../workspace/errors.ts";
import { stateFolder } from "../../workspace/paths.ts";
import { type Entry, parseEntry } from "./entries.ts";

/** Of each of its two files. */
const MOST_BYTES = 1 << 20;
const ENTRIES_PER_WRITE = 100;

/** One project's record, in the user's state folder. */
export class Journal {
  readonly path: string;
  private readonly olderPath: string;

  constructor(root: string) {
    const real = realpathSync(root);
    const name = `${basename(real)
      .replace(/[^\w.-]/g, "")
      .slice(0, 40)}-${digestOf(real, 12)}`;
    this.path = join(stateFolder(), name, "journal.jsonl");
    this.olderPath = join(dirname(this.path), "journal.1.jsonl");
  }

  /** Oldest first. */
  read(): Entry[] {
    return [this.olderPath, this.path].flatMap((path) =>
      textOf(path)
        .split("\n")
        .flatMap((line) => (line && parseEntry(line)) || []),
    );
  }

  async append(entries: readonly Entry[]): Promise<void> {
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    for (let from = 0; from < entries.length; from += ENTRIES_PER_WRITE) {
      if (this.isFull()) await this.rotate();
      const lines = entries.slice(from, from + ENTRIES_PER_WRITE).map((entry) => `${JSON.stringify(entry)}\n`);
      appendLines(this.path, lines.join(""), { mode: 0o600 });
    }
  }

  private isFull(): boolean {
    return (statSync(this.path, { throwIfNoEntry: false })?.size ?? 0) >= MOST_BYTES;
  }

  /** Renaming loses no append that is under way. The lock keeps a second writer from renaming the fresh file too. */
  private async rotate(): Promise<void> {
    const { withLocks } = await import("../../workspace/changes/lock.ts");
    await withLocks([this.path], () => {
      if (!this.isFull()) return;
      const sweeps = this.read().filter((entry) => entry.kind === "sweep");
      renameSync(this.path, this.olderPath);
      // What is due depends on the last whole sweep of each kind, however long ago it was.
      const last = new Map(
        sweeps.map((entry) => [`${entry.sweep} ${entry.partial === true}`, `${JSON.stringify(entry)}\n`]),
      );
      const kept = textOf(this.olderPath);
      appendLines(this.path, [...last.values()].filter((line) => !kept.includes(line)).join(""), { mode: 0o600 });
    });
  }
}

function textOf(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    if (isSystemError(error) && error.code === "ENOENT") return "";
    throw error;
  }
}
