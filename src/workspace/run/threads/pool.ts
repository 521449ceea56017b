import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import type { Assignment, SentResult } from "./worker.ts";

/** A worker starts with nothing compiled, and earns that back only on this much text. */
const BYTES_PER_THREAD = 2 << 20;
/** Each takes up to 75 MB. */
const MOST_THREADS = 4;
const WORKER_LIMITS = { maxYoungGenerationSizeMb: 24 };
const SAMPLE_SIZE = 64;

/** Of all the files, judged by some of them. */
export function estimateBytes(paths: readonly string[]): number {
  const step = Math.ceil(paths.length / SAMPLE_SIZE);
  let bytes = 0;
  for (let index = 0; index < paths.length; index += step) {
    try {
      bytes += statSync(paths[index] as string).size * step;
    } catch {
      // Reading it will say why.
    }
  }
  return bytes;
}

/** Counting the main one. */
export function threadsFor(bytes: number): number {
  return Math.max(1, Math.min(availableParallelism(), MOST_THREADS, Math.floor(bytes / BYTES_PER_THREAD)));
}

export interface Harvest {
  /** A file whose result never came is left to the caller. */
  readonly results: readonly SentResult[];
  /** What stopped each worker that did not finish. */
  readonly errors: readonly unknown[];
}

/** Settles when all have ended, in whatever way. */
export async function runWorkers(script: string, count: number, assignment: Assignment): Promise<Harvest> {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const results: SentResult[] = [];
  const runOne = (finished: (outcome?: unknown) => void, failed: (error: unknown) => void): void => {
    new Worker(script, { workerData: assignment, resourceLimits: WORKER_LIMITS })
      .on("message", (sent: SentResult[]) => (sent.length > 0 ? results.push(...sent) : finished()))
      .on("error", failed)
      .on("messageerror", failed)
      .on("exit", (code) => failed(new Error(`it exited early, with code ${code}`)));
  };
  const outcomes = await Promise.allSettled(Array.from({ length: count }, () => new Promise(runOne)));
  return { results, errors: outcomes.flatMap((outcome) => (outcome.status === "rejected" ? [outcome.reason] : [])) };
}
