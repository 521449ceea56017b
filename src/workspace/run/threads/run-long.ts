import { LinkIndex } from "../../links/link-index.ts";
import type { Project } from "../../project.ts";
import { letSignalsIn } from "../../signals.ts";
import { type Examination, examineEach, type Input, type RunOptions } from "../examine.ts";
import { type Conclusion, conclude, discoverShard, gatherInputs, type RunReport, reportOf } from "../run.ts";
import { optimiseLess } from "./optimiser.ts";
import { estimateBytes, runWorkers, threadsFor } from "./pool.ts";
import { callOff, countDone, newTally, shareOf, takeEach } from "./share.ts";
import type { Assignment } from "./worker.ts";

export interface LongRunOptions {
  /** Without these all is done on this thread. `manner` tells the script how to do as the run's `depict` does. */
  readonly workers?: ({ readonly script: string } & Pick<Assignment, "baseline" | "manner">) | undefined;
  /** By default, as many as the work pays for. */
  readonly threads?: number | undefined;
  /** The worker's files are still done, on this thread. */
  readonly onWorkerError: (error: unknown) => void;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

/** Less text is done before the optimiser matters. */
const LONG_RUN_BYTES = 1 << 20;

/** Gives what `run` gives, but shares the files among threads, and stops only between two writes. */
export async function runLong(
  project: Project,
  options: RunOptions,
  { workers, threads, onProgress, onWorkerError }: LongRunOptions,
): Promise<RunReport> {
  const found = discoverShard(project, options);
  const paths = found.files;
  const bytes = estimateBytes(paths);
  const tally = newTally();
  const helpers = workers && !options.stdin ? Math.min(paths.length, threads ?? threadsFor(bytes)) - 1 : 0;
  const sent =
    workers &&
    helpers > 0 &&
    runWorkers(workers.script, helpers, {
      project: project.options,
      options: { fix: options.fix, countsTokens: options.countsTokens },
      baseline: workers.baseline,
      manner: workers.manner,
      paths,
      tally,
    });
  const batch = gatherInputs(project, options, found);
  // A worker does it once it has loaded its bytecode.
  if (!sent && bytes > LONG_RUN_BYTES) optimiseLess();

  const { inputs } = batch;
  const links = new LinkIndex(project, project.disk);
  const inputOf = (index: number): Input => inputs[index] as Input;
  const results = new Array<Examination | undefined>(inputs.length).fill(undefined);
  const examineHere = (indexes: Iterable<number>): Promise<void> =>
    takeEach(examineEach(indexes, inputOf, links, options), ({ key, result }) => {
      onProgress?.(Math.min(countDone(tally), inputs.length - 1), inputs.length);
      results[key] = result;
    });
  try {
    await examineHere(shareOf(tally, inputs.length, "front"));
  } catch (error) {
    callOff(tally, inputs.length);
    throw error;
  }
  const harvest = (await sent) || { results: [], errors: [] };
  for (const { key, result } of harvest.results) results[key] = result;
  // What a failed worker left.
  await examineHere([...results.keys()].filter((index) => !results[index]));
  // Only now, since a bad config that stopped a worker has stopped this thread too, with its own message.
  for (const error of harvest.errors) onWorkerError(error);

  const conclusions: Conclusion[] = [];
  for (const conclusion of conclude(project, batch, results as Examination[], links, options)) {
    conclusions.push(conclusion);
    if (conclusion.report?.change) await letSignalsIn();
  }
  onProgress?.(inputs.length, inputs.length);
  return reportOf(batch, conclusions);
}
