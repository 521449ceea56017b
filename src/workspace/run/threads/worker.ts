import { openHistories } from "../../adoption/open.ts";
import { LinkIndex } from "../../links/link-index.ts";
import { Project, type ProjectOptions } from "../../project.ts";
import { type Depict, type Examination, examineEach, type Input, type RunOptions } from "../examine.ts";
import { ProjectInput } from "../run.ts";
import { optimiseLess } from "./optimiser.ts";
import { countDone, shareOf, type Tally, takeEach } from "./share.ts";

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

export interface SentResult {
  /** The file's place in `paths`. */
  readonly key: number;
  readonly result: Examination;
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
  const inputOf = (index: number): Input => new ProjectInput(project, paths[index] as string);
  const examined = examineEach(shareOf(tally, paths.length, "back"), inputOf, links, all);
  await takeEach(examined, (result) => {
    countDone(tally);
    if (results.push(result) === RESULTS_PER_MESSAGE) send(results.splice(0));
  });
  if (results.length > 0) send(results);
  send([]);
}
