import { type Examination, examine, type Input, type RunOptions } from "../examine.ts";
import { LinkIndex } from "../link-index.ts";
import type { Project } from "../project.ts";
import { conclude, gatherInputs, type RunReport, reportOf } from "../run.ts";
import { runWorkers, threadsFor } from "./pool.ts";
import { shareOf } from "./share.ts";

export interface LongRunOptions {
  /** The script of a worker, and the run's baseline. Without them all is done on this thread. */
  readonly workers?: { readonly script: string; readonly baseline: string | false | undefined } | undefined;
  /** By default, as many as the work pays for. */
  readonly threads?: number | undefined;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Gives what `run` gives, but shares the files among threads, and stops only between two writes. */
export async function runLong(
  project: Project,
  options: RunOptions,
  { workers, threads, onProgress }: LongRunOptions,
): Promise<RunReport> {
  const batch = gatherInputs(project, options);
  const { inputs } = batch;
  const links = new LinkIndex(project, project.disk);
  const results = new Array<Examination | undefined>(inputs.length).fill(undefined);
  const next = new Int32Array(new SharedArrayBuffer(4));
  const examined = (index: number): Examination => examine(inputs[index] as Input, links, false, options);

  const helpers = workers && !options.stdin ? Math.min(inputs.length, threads ?? threadsFor(inputs)) - 1 : 0;
  const paths = inputs.map(({ absolutePath }) => absolutePath);
  const shared = { fix: options.fix, countsTokens: options.countsTokens };
  const pool =
    workers && helpers > 0
      ? await runWorkers(
          workers.script,
          helpers,
          { project: project.options, options: shared, baseline: workers.baseline, paths, next },
          inputs,
          (index, result) => {
            results[index] = result;
          },
        )
      : undefined;
  for await (const index of shareOf(next, inputs.length)) {
    onProgress?.(index, inputs.length);
    results[index] = examined(index);
  }
  await pool?.ended;
  const firstPass = results.map((result, index) => result ?? examined(index));
  const conclusions = conclude(project, batch, firstPass, links, options);
  const writes = options.fix?.writes && firstPass.some(({ report }) => report?.change);
  const report = reportOf(batch, writes ? await takeBetweenSignals(conclusions) : [...conclusions]);
  onProgress?.(inputs.length, inputs.length);
  return report;
}

/** A signal that has a listener waits for the event loop, so it cannot leave a temporary file behind. */
async function takeBetweenSignals(conclusions: Iterable<Examination>): Promise<Examination[]> {
  const release = (): void => {
    for (const signal of SIGNALS) process.off(signal, end);
  };
  const end = (signal: NodeJS.Signals): void => {
    release();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, end);
  try {
    const taken: Examination[] = [];
    for (const conclusion of conclusions) {
      taken.push(conclusion);
      if (conclusion.report?.change) await new Promise(setImmediate);
    }
    return taken;
  } finally {
    release();
  }
}
