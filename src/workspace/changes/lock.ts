// One lock file lies beside each file that is being changed. Every write holds it from its last look at the file until
// the rename. An edit that is worked out from the file's text holds it from the first read.
import { closeSync, lstatSync, openSync, readFileSync, rmSync, unlinkSync, writeSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { FileError, isSystemError } from "../errors.ts";
import { unlessFailing } from "../file-tree.ts";
import { deferSignals } from "../signals.ts";

/** A write's lock is empty. It is held for one read and one rename, so a holder that takes this long has died. */
const WRITE_EXPIRES_MS = 5000;
/** An edit's lock names its process. This is for one on another machine, or whose id has been given out again. */
const EDIT_EXPIRES_MS = 300_000;
const MAX_EDIT_WAIT_MS = 60_000;
/** Shorter, since a write blocks the thread, and Ctrl-C with it. */
const MAX_WRITE_WAIT_MS = 15_000;
const MIN_PAUSE_MS = 2;
const MAX_PAUSE_MS = 200;

/** The locks of the edit that is running on this thread, whose writes must not wait for them. */
const held = new Set<string>();

/** Runs a whole edit while no other proofmark writes any of these files, given by their real paths. */
export async function withLocks<T>(paths: readonly string[], edit: () => T, signal?: AbortSignal): Promise<T> {
  deferSignals();
  const locks = [...new Set(paths.map(lockOf))];
  const started = Date.now();
  for (let attempt = 1; ; attempt++) {
    signal?.throwIfAborted();
    let busy: string | undefined;
    try {
      for (const lock of locks) {
        if (take(lock, holderName(process.pid), started)) held.add(lock);
        else busy ??= lock;
      }
      if (!busy) return edit();
    } finally {
      // Also before waiting, or two edits could each hold what the other needs.
      for (const lock of locks) if (held.delete(lock)) release(lock);
    }
    if (Date.now() - started > MAX_EDIT_WAIT_MS) throw stillHeld(busy, "for a minute");
    await new Promise((resolve) => setTimeout(resolve, Math.random() * Math.min(MAX_PAUSE_MS, 10 * attempt)));
  }
}

/** Runs the last step of a write while no other proofmark writes the file at this real path. */
export function withWriteLock(path: string, write: () => void): void {
  const lock = lockOf(path);
  const isOurs = held.has(lock);
  const started = Date.now();
  while (!isOurs && !take(lock, "", started)) {
    if (Date.now() - started > MAX_WRITE_WAIT_MS) throw stillHeld(lock, "too long");
    sleep(MIN_PAUSE_MS);
  }
  try {
    write();
  } finally {
    if (!isOurs) release(lock);
  }
}

/** In lower case, since on some disks two spellings are one file. Cut short, so that the longest name has a lock too. */
export function lockOf(path: string): string {
  return join(dirname(path), `.proofmark-${basename(path).toLowerCase().slice(-40)}.lock`);
}

/** What the lock of an edit holds. */
export function holderName(pid: number): string {
  return `${pid} ${hostname()}`;
}

/** `started` is when the caller began to wait. */
function take(lock: string, holder: string, started: number): boolean {
  if (create(lock, holder)) return true;
  if (!isAbandoned(lock, started)) return false;
  // Two waiters may both find it abandoned, and the slower must not remove the lock that the faster has just taken.
  const takeover = `${lock}.lock`;
  if (!take(takeover, "", started)) return false;
  try {
    if (isAbandoned(lock, started)) rmSync(lock, { force: true });
  } finally {
    release(takeover);
  }
  return create(lock, holder);
}

function create(lock: string, holder: string): boolean {
  const descriptor = openNew(lock);
  if (descriptor === undefined) return false;
  try {
    if (holder) writeSync(descriptor, holder);
    return true;
  } catch (error) {
    release(lock);
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

function openNew(lock: string, retries = 100): number | undefined {
  try {
    return openSync(lock, "wx");
  } catch (error) {
    const code = isSystemError(error) && error.code;
    if (code === "EEXIST") return undefined;
    // Windows answers EPERM while the last holder's lock is being deleted.
    if (code !== "EPERM" || retries === 0) throw error;
    sleep(MIN_PAUSE_MS);
    return openNew(lock, retries - 1);
  }
}

function isAbandoned(lock: string, started: number): boolean {
  const stats = unlessFailing(() => lstatSync(lock));
  if (!stats) return false;
  // A file server's clock may run ahead of this one.
  const takenAt = stats.mtimeMs > Date.now() + WRITE_EXPIRES_MS ? started : stats.mtimeMs;
  const age = Date.now() - takenAt;
  if (!stats.isFile() || stats.size === 0) return age > WRITE_EXPIRES_MS;
  const holder = unlessFailing(() => readFileSync(lock, "utf8")) ?? "";
  const pid = Number.parseInt(holder, 10);
  return age > EDIT_EXPIRES_MS || (holder === holderName(pid) && !isRunning(pid));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return isSystemError(error) && error.code === "EPERM";
  }
}

/** A killed process answers to its id until its parent has waited for it. Only Linux shows that it is dead. */
function isZombie(pid: number): boolean {
  const status = unlessFailing(() => readFileSync(`/proc/${pid}/status`, "utf8")) ?? "";
  return /^State:\s+Z/m.test(status);
}

/** The work is done even if this fails, as it does when the lock was taken over. */
function release(lock: string): void {
  unlessFailing(() => unlinkSync(lock));
}

function stillHeld(lock: string, howLong: string): FileError {
  return new FileError(`another writer has held it ${howLong}. Run again, or delete ${lock} if none is running.`);
}

function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
