import { openHistories } from "../adoption/open.ts";
import { type Depict, type Examination, examineFirst, type FileReport, type RunOptions } from "../examine.ts";
import { LinkIndex } from "../link-index.ts";
import { Project, type ProjectOptions } from "../project.ts";
import { inputAt } from "../run.ts";
import { optimiseLess } from "./optimiser.ts";
import { type Tally, takeShare } from "./share.ts";

/** All that a worker needs to see the run as the main thread does. */
export interface Assignment<Manner = unknown> {
  readonly project: ProjectOptions;
  readonly options: Pick<RunOptions, "fix" | "countsTokens">;
  readonly baseline: string | false | undefined;
  /** How to depict findings, as data from which the worker's script makes the function. */
  readonly manner: Manner;
  /** Absolute. */
  readonly paths: readonly string[];
  readonly tally: Tally;
}

/** With no functions in it, so that it can be sent. */
export interface SentResult extends Omit<Examination, "report"> {
  readonly index: number;
  readonly report: Omit<FileReport, "targets"> | undefined;
}

const RESULTS_PER_MESSAGE = 64;

/** Sends its results in batches, and then an empty one. */
export async function work(
  { project: own, options, baseline, paths, tally }: Assignment,
  depict: Depict,
  send: (results: SentResult[]) => void,
): Promise<void> {
  const project = new Project(own);
  const links = new LinkIndex(project, project.disk);
  const all = { ...options, paths, depict, histories: await openHistories(project, { baseline }) };
  const results: SentResult[] = [];
  optimiseLess();
  await takeShare(tally, paths.length, "back", (index) => {
    const { report, ...rest } = examineFirst(inputAt(project, paths[index] as string), links, all);
    if (results.push({ ...rest, index, report: report && sendable(report) }) === RESULTS_PER_MESSAGE)
      send(results.splice(0));
  });
  if (results.length > 0) send(results);
  send([]);
}

function sendable({ targets: _, ...report }: FileReport): SentResult["report"] {
  return report;
}
