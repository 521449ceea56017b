import { fileURLToPath } from "node:url";
import type { Project } from "../project/project.ts";
import type { RunOptions, RunReport } from "../project/run.ts";
import { runLong } from "../project/threads/run-long.ts";
import { progressLine } from "./progress.ts";
import type { RunFlags } from "./run-options.ts";

export function runFiles(
  project: Project,
  options: RunOptions,
  { changed, baseline, threads }: RunFlags,
): Promise<RunReport> {
  // Every thread would have to ask git anew.
  const workers = changed ? undefined : { script: fileURLToPath(new URL("../worker.js", import.meta.url)), baseline };
  return runLong(project, options, { workers, threads, onProgress: progressLine(options.fix ? "Fixing" : "Checking") });
}
