import { letSignalsIn } from "../../signals.ts";

/** Shared by all threads: how many files have been taken in all, from the front and from the back, and how many are done. */
export type Tally = Int32Array;

const [TAKEN, FRONT, BACK, DONE] = [0, 1, 2, 3];

/** The parser's native buffers are freed only when the event loop turns. */
const FILES_PER_TURN = 32;

export function newTally(): Tally {
  return new Int32Array(new SharedArrayBuffer(4 * Int32Array.BYTES_PER_ELEMENT));
}

/** Gives the number of files that were done before this one. */
export function countDone(tally: Tally): number {
  return Atomics.add(tally, DONE, 1);
}

/** Leaves nothing of `count` files for any thread to take. */
export function callOff(tally: Tally, count: number): void {
  Atomics.store(tally, TAKEN, count);
}

/** The indexes that this thread gets, each taken when it is asked for. Threads that work from both ends read few folders twice. */
export function* shareOf(tally: Tally, count: number, end: "front" | "back"): Generator<number> {
  while (Atomics.add(tally, TAKEN, 1) < count)
    yield end === "front" ? Atomics.add(tally, FRONT, 1) : count - 1 - Atomics.add(tally, BACK, 1);
}

/** Calls `take` with each result, and lets the event loop turn now and then. */
export async function takeEach<T>(results: Iterable<T>, take: (result: T) => void): Promise<void> {
  let count = 0;
  for (const result of results) {
    take(result);
    if (++count % FILES_PER_TURN === 0) await letSignalsIn();
  }
}
