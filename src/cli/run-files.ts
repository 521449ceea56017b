import { fileURLToPath } from "node:url";
import type { Project } from "../workspace/project.ts";
import type { RunOptions, RunReport } from "../workspace/run/run.ts";
import { runLong } from "../workspace/run/threads/run-long.ts";
import { progressLine } from "./progress.ts";
import { depictIn, type Manner } from "./reporters/depiction.ts";
import type { RunFlags } from "./run-options.ts";
import { printNote } from "./terminal.ts";

/** Without a `manner`, the reports keep their texts and problems, which only this thread can hold. */
export function runFiles(
  project: Project,
  options: RunOptions,
  { changed, baseline, threads }: RunFlags,
  manner: Manner | undefined,
): Promise<RunReport> {
  const script = fileURLToPath(new URL("../worker.cjs", import.meta.url));
  // With --changed, every thread would have to ask git anew.
  const workers = changed || !manner ? undefined : { script, baseline, manner };
  const onProgress = progressLine(options.fix ? "Fixing" : "Checking");
  return runLong(
    project,
    { ...options, depict: manner && depictIn(manner) },
    { workers, threads, onProgress, onWorkerError },
  );
}

function onWorkerError(error: unknown): void {
  printNote(`a thread stopped, and its files were done on the main one. --threads 1 uses no other. ${String(error)}`);
}
