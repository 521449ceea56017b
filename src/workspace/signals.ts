const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const ITEMS_PER_PAUSE = 32;

let state: "foreign" | "owned" | "deferred" = "foreign";

/** For a command. In another program's process, as a library, signals are left to that program. */
export function ownSignals(): void {
  if (state === "foreign") state = "owned";
}

/**
 * Call before making a temporary file that is removed again without an `await`. A signal that has a listener waits for
 * the event loop, so Ctrl-C cannot leave the file behind. The listeners stay, since removing one drops a waiting signal.
 */
export function deferSignals(): void {
  if (state !== "owned") return;
  state = "deferred";
  for (const signal of SIGNALS) process.once(signal, () => process.kill(process.pid, signal));
  process.once("beforeExit", letSignalsIn);
}

/** Await it between two files of a long run, so that a deferred signal can end the process there. */
export function letSignalsIn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

/** For a loop that parses many files: the parser's native buffers are freed only when the event loop turns. */
export async function forEachWithPauses<T>(items: Iterable<T>, action: (item: T) => void): Promise<void> {
  let count = 0;
  for (const item of items) {
    action(item);
    if (++count % ITEMS_PER_PAUSE === 0) await letSignalsIn();
  }
}
