import { type Examination, examineFirst, type Input, type RunOptions } from "../examine.ts";
import { LinkIndex } from "../link-index.ts";
import type { Project } from "../project.ts";
import { type Batch, conclude, discoverShard, gatherInputs, type RunReport, reportOf } from "../run.ts";
import { letSignalsIn } from "../signals.ts";
import { optimiseLess } from "./optimiser.ts";
import { estimateBytes, runWorkers, threadsFor } from "./pool.ts";
import { callOff, newTally, takenOf, takeShare } from "./share.ts";
import type { Assignment } from "./worker.ts";

export interface LongRunOptions {
  /** Without these all is done on this thread. `manner` tells the script how to do as the run's `depict` does. */
  readonly workers?: ({ readonly script: string } & Pick<Assignment, "baseline" | "manner">) | undefined;
  /** By default, as many as the work pays for. */
  readonly threads?: number | undefined;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

/** Less text is done before the optimiser matters. */
const LONG_RUN_BYTES = 1 << 20;

/** Gives what `run` gives, but shares the files among threads, and stops only between two writes. */
export async function runLong(
  project: Project,
  options: RunOptions,
  { workers, threads, onProgress }: LongRunOptions,
): Promise<RunReport> {
  const found = discoverShard(project, options);
  const paths = found.files;
  const bytes = estimateBytes(paths);
  const tally = newTally();
  const helpers = workers && !options.stdin ? Math.min(paths.length, threads ?? threadsFor(bytes)) - 1 : 0;
  // They start up while this thread reads the configs.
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
  let batch: Batch;
  try {
    batch = gatherInputs(project, options, found);
  } catch (error) {
    callOff(tally, paths.length);
    throw error;
  }
  // A worker does it once it has loaded its bytecode.
  if (!sent && bytes > LONG_RUN_BYTES) optimiseLess();

  const { inputs } = batch;
  const links = new LinkIndex(project, project.disk);
  const examined = (index: number): Examination => examineFirst(inputs[index] as Input, links, options);
  const results = new Array<Examination | undefined>(inputs.length).fill(undefined);
  await takeShare(tally, inputs.length, "front", (index) => {
    onProgress?.(Math.min(takenOf(tally), inputs.length) - 1, inputs.length);
    results[index] = examined(index);
  });
  for (const { index, report, ...rest } of (await sent) || [])
    results[index] = { ...rest, report: report && { ...report, targets: (inputs[index] as Input).settings.targets } };

  const firstPass = results.map((result, index) => result ?? examined(index));
  const conclusions: Examination[] = [];
  for (const conclusion of conclude(project, batch, firstPass, links, options)) {
    conclusions.push(conclusion);
    if (conclusion.report?.change) await letSignalsIn();
  }
  onProgress?.(inputs.length, inputs.length);
  return reportOf(batch, conclusions);
}
