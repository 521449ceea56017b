import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import type { Examination, Input } from "../examine.ts";
import type { Assignment, SentResult } from "./worker.ts";

/** A worker starts with nothing compiled, and earns that back only on this much text. */
const BYTES_PER_THREAD = 8 << 20;
const MOST_THREADS = 8;

/** Counting the main one. */
export function threadsFor(inputs: readonly Input[]): number {
  const most = Math.min(availableParallelism(), MOST_THREADS, inputs.length);
  let bytes = 0;
  for (const { absolutePath } of most > 1 ? inputs : []) {
    if (bytes >= most * BYTES_PER_THREAD) break;
    try {
      bytes += statSync(absolutePath).size;
    } catch {
      // Reading it will say why.
    }
  }
  return Math.max(1, Math.min(most, Math.floor(bytes / BYTES_PER_THREAD)));
}

/** Settles when all have ended, in whatever way: a file whose result never came is left to the caller. */
export async function runWorkers(
  script: string,
  count: number,
  assignment: Assignment,
  inputs: readonly Input[],
  take: (index: number, result: Examination) => void,
): Promise<{ ended: Promise<unknown> }> {
  const { Worker } = await import("node:worker_threads");
  const receive = ({ index, report, ...rest }: SentResult): void =>
    take(index, { ...rest, report: report && { ...report, targets: (inputs[index] as Input).settings.targets } });
  const runOne = (ended: (code: number) => void): void => {
    new Worker(script, { workerData: assignment })
      .on("message", (results: SentResult[]) => results.forEach(receive))
      .on("error", () => undefined)
      .on("exit", ended);
  };
  return { ended: Promise.allSettled(Array.from({ length: count }, () => new Promise(runOne))) };
}
