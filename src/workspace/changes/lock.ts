import { randomBytes } from "node:crypto";
import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { digestOf } from "../digest.ts";
import { FileError, isSystemError } from "../errors.ts";
import { deferSignals } from "../signals.ts";

const PATIENCE_MS = 60_000;
/** For a claim whose process cannot be asked, being on another machine, or whose id has been given out again. */
const ABANDONED_AFTER_MS = 300_000;
const LONGEST_PAUSE_MS = 200;

/**
 * Runs `action` while no other proofmark writes any of these files, given by their real paths.
 *
 * A writer puts a claim beside each file, and holds the lock if it then sees no other; else it withdraws them all and
 * tries again. No two claims share a name, so clearing a dead writer's claim can never remove a live one, as it can
 * with a single lock file. Nothing here needs a timer to run while `action` keeps the thread busy.
 */
export async function withLocks<T>(paths: readonly string[], action: () => T, signal?: AbortSignal): Promise<T> {
  deferSignals();
  const deadline = Date.now() + PATIENCE_MS;
  for (let attempt = 1; ; attempt++) {
    signal?.throwIfAborted();
    const claims: string[] = [];
    let rival: string | undefined;
    try {
      for (const path of paths) {
        const claim = claimName(path, process.pid);
        writeFileSync(claim, "", { flag: "wx" });
        claims.push(claim);
        rival ??= liveRival(path, claim);
      }
      if (!rival) return action();
    } finally {
      for (const claim of claims) rmSync(claim, { force: true });
    }
    if (Date.now() > deadline)
      throw new FileError(`another writer has held it for a minute. Run again, or delete ${rival} if none is running.`);
    await pause(Math.random() * Math.min(LONGEST_PAUSE_MS, 10 * attempt));
  }
}

export function claimName(path: string, pid: number): string {
  return join(dirname(path), `${prefixFor(path)}${digest(hostname())}-${pid}-${randomBytes(4).toString("hex")}.lock`);
}

function liveRival(path: string, own: string): string | undefined {
  const prefix = prefixFor(path);
  for (const name of readdirSync(dirname(path))) {
    const claim = join(dirname(path), name);
    if (!name.startsWith(prefix) || !name.endsWith(".lock") || claim === own) continue;
    const [host, pid] = name.slice(prefix.length).split("-");
    const age = Date.now() - (statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (age < ABANDONED_AFTER_MS && (host !== digest(hostname()) || isRunning(Number(pid)))) return claim;
    rmSync(claim, { force: true });
  }
  return undefined;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return isSystemError(error) && error.code === "EPERM";
  }
}

/** In lower case, since on some disks two spellings are one file. */
function prefixFor(path: string): string {
  return `.proofmark-${digest(basename(path).toLowerCase())}-`;
}

function digest(text: string): string {
  return digestOf(text, 8);
}
