import type { Message } from "../workers/protocol.ts";

/** An outdated job that has run this long is stopped, and the next gets a new worker. */
const OUTDATED_TIMEOUT_MS = 1500;
const DEADLINE_SECONDS = 30;

export interface JobListener<ReadyData, Request, Result> {
  ready?(readyData: ReadyData): void;
  result(result: Result, request: Request): void;
  failure(message: string): void;
}

/** Runs requests in a worker, and reports only on the latest. The worker loads when it is first needed. */
export class LatestJob<ReadyData, Request, Result> {
  private worker: Worker | undefined;
  private isReady = false;
  private waiting: Request | undefined;
  private running: { request: Request; since: number; isOutdated: boolean } | undefined;
  private timer: number | undefined;

  constructor(
    private readonly script: string,
    private readonly listener: JobListener<ReadyData, Request, Result>,
  ) {}

  start(): void {
    if (this.worker) return;
    this.worker = new Worker(new URL(this.script, import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }: MessageEvent<Message<ReadyData, Result>>) => this.receive(data);
    this.worker.onerror = () => {
      this.stop();
      this.listener.failure(
        `${this.script} could not be loaded. Check that the server is running, and reload the page.`,
      );
    };
  }

  run(request: Request): void {
    this.outdate();
    this.waiting = request;
    this.advance();
  }

  /** What was asked so far is no longer wanted. */
  outdate(): void {
    this.waiting = undefined;
    if (!this.running || this.running.isOutdated) return;
    this.running.isOutdated = true;
    this.stopAfter(OUTDATED_TIMEOUT_MS - (performance.now() - this.running.since), () => this.advance());
  }

  private advance(): void {
    this.start();
    if (!this.isReady || this.running || this.waiting === undefined) return;
    this.running = { request: this.waiting, since: performance.now(), isOutdated: false };
    this.worker?.postMessage(this.waiting);
    this.waiting = undefined;
    this.stopAfter(DEADLINE_SECONDS * 1000, () =>
      this.listener.failure(
        `This text was still being checked after ${DEADLINE_SECONDS} seconds. Split it, or use the command, which is faster.`,
      ),
    );
  }

  private receive(message: Message<ReadyData, Result>): void {
    const { running } = this;
    clearTimeout(this.timer);
    this.running = undefined;
    if ("ready" in message) {
      this.isReady = true;
      this.listener.ready?.(message.ready);
    } else if (running && !running.isOutdated) {
      if ("result" in message) this.listener.result(message.result, running.request);
      else this.listener.failure(message.failure);
    }
    this.advance();
  }

  private stopAfter(milliseconds: number, then: () => void): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      this.stop();
      then();
    }, milliseconds);
  }

  /** The engine cannot be interrupted, only ended. */
  private stop(): void {
    clearTimeout(this.timer);
    this.worker?.terminate();
    this.worker = undefined;
    this.running = undefined;
    this.isReady = false;
  }
}
