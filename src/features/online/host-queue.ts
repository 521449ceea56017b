import pLimit, { type LimitFunction } from "p-limit";
import type { Environment } from "./settings.ts";

/** After this many in a row, the rest of a host's links would only add their timeouts to the run. */
export const MAX_FAILURES_IN_A_ROW = 10;

/** The requests to one host: a few at a time, none while it is paused, and none once it is given up. */
export class HostQueue<Failure> {
  private readonly limit: LimitFunction;
  private pausedUntil = 0;
  private failuresInARow = 0;
  private finalFailure: Failure | undefined;

  constructor(
    concurrency: number,
    /** Shared by all hosts. A host that is paused takes none of its slots. */
    private readonly overallLimit: LimitFunction,
    private readonly clock: Pick<Environment, "now" | "sleep">,
  ) {
    this.limit = pLimit(concurrency);
  }

  /** Gives the failure for which the host was given up, if it was. */
  run<T extends object>(request: () => Promise<T>): Promise<T | Failure> {
    return this.limit(async () => {
      while (this.finalFailure === undefined) {
        if (this.pauseLeft > 0) await this.clock.sleep(this.pauseLeft);
        // Another request may have paused the host while this one waited for a slot.
        const result = await this.overallLimit(async () => (this.isOpen ? request() : undefined));
        if (result) return result;
      }
      return this.finalFailure;
    });
  }

  pause(milliseconds: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, this.clock.now() + milliseconds);
  }

  noteAnswer(): void {
    this.failuresInARow = 0;
  }

  noteFailure(failure: Failure): void {
    if (++this.failuresInARow >= MAX_FAILURES_IN_A_ROW) this.giveUp(failure);
  }

  giveUp(failure: Failure): void {
    this.finalFailure ??= failure;
  }

  get isGivenUp(): boolean {
    return this.finalFailure !== undefined;
  }

  private get pauseLeft(): number {
    return this.pausedUntil - this.clock.now();
  }

  private get isOpen(): boolean {
    return !this.isGivenUp && this.pauseLeft <= 0;
  }
}
