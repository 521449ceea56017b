import type { Environment } from "./environment.ts";
import { Slots } from "./slots.ts";

/** After this many in a row, the rest of a host's links would only add their timeouts to the run. */
export const MAX_FAILURES_IN_A_ROW = 10;

/** The requests to one host: a few at a time, none while it is paused, and none once it is given up. */
export class HostQueue<Failure> {
  private readonly slots: Slots;
  private pausedUntil = 0;
  private failuresInARow = 0;
  private lastWord: Failure | undefined;

  constructor(
    width: number,
    /** Shared by all hosts. A paused one holds none of them. */
    private readonly overall: Slots,
    private readonly clock: Pick<Environment, "now" | "sleep">,
  ) {
    this.slots = new Slots(width);
  }

  /** Gives the failure for which the host was given up, if it was. */
  run<T extends object>(request: () => Promise<T>): Promise<T | Failure> {
    return this.slots.run(async () => {
      while (this.lastWord === undefined) {
        if (this.pauseLeft > 0) await this.clock.sleep(this.pauseLeft);
        // Another request may have paused the host while this one waited for a slot.
        const result = await this.overall.run(async () => (this.isOpen ? request() : undefined));
        if (result) return result;
      }
      return this.lastWord;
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
    this.lastWord ??= failure;
  }

  get isGivenUp(): boolean {
    return this.lastWord !== undefined;
  }

  private get pauseLeft(): number {
    return this.pausedUntil - this.clock.now();
  }

  private get isOpen(): boolean {
    return !this.isGivenUp && this.pauseLeft <= 0;
  }
}
