import { statSync } from "node:fs";
import { resolve } from "node:path";
import { unlessFailing } from "../../project/file-tree.ts";
import { fileEntries, record, sweepEntry } from "../../project/journal/record.ts";
import type { RunReport } from "../../project/run.ts";
import type { PreparedRun, RunFlags } from "../run-options.ts";
import { printNote } from "../terminal.ts";

export interface Recording {
  readonly source: "check" | "fix";
  /** Otherwise only the sweep is. */
  readonly recordsFiles: boolean;
  readonly checkedLinks: boolean;
}

export async function recordRun(
  { project, options }: PreparedRun,
  flags: RunFlags,
  { files }: RunReport,
  recording: Recording,
): Promise<void> {
  const now = new Date();
  const paths = options.paths.filter((path) => !path.startsWith("!")).map((path) => resolve(path));
  const coversFolders =
    !flags.changed && !flags.shard && paths.some((path) => unlessFailing(() => statSync(path))?.isDirectory());
  const sweeps = [...(flags.rule ? [] : ["lint" as const]), ...(recording.checkedLinks ? ["links" as const] : [])];
  const entries = [
    ...(recording.recordsFiles ? fileEntries(project, files, recording.source, now) : []),
    ...(coversFolders ? sweeps.map((sweep) => sweepEntry(project, sweep, paths, files, now)) : []),
  ];
  for (const problem of await record(project, entries)) printNote(`this run was not recorded. ${problem}`);
}
