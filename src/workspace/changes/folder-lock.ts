import { closeSync, lstatSync, openSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { isSystemError } from "../errors.ts";

export const FOLDER_LOCK = ".proofmark.lock";

/** It is held for one read and one rename, so a holder that takes this long has died. */
const ABANDONED_AFTER_MS = 5000;
const PAUSE_MS = 2;

/**
 * Runs a brief `action` while no other proofmark does so in this folder. The lock of `editing/lock.ts` can be held for
 * long, but lists the folder each time, which a run over thousands of files cannot afford.
 */
export function withFolderLock(folder: string, action: () => void): void {
  const lock = join(folder, FOLDER_LOCK);
  const started = Date.now();
  while (!take(lock)) {
    const takenAt = lstatSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? started;
    if (Date.now() - Math.min(started, takenAt) > ABANDONED_AFTER_MS) break;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
  }
  try {
    action();
  } finally {
    release(lock);
  }
}

function take(lock: string): boolean {
  try {
    closeSync(openSync(lock, "wx"));
    return true;
  } catch (error) {
    // Windows answers EPERM while the last holder's lock is being deleted.
    if (isSystemError(error) && (error.code === "EEXIST" || error.code === "EPERM")) return false;
    throw error;
  }
}

function release(lock: string): void {
  try {
    unlinkSync(lock);
  } catch {
    // It was taken over, or is another user's. Either way the action is done.
  }
}
