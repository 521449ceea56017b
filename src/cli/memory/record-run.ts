import { statSync } from "node:fs";
import { resolve } from "node:path";
import { fileEntries, record, sweepEntry } from "../../features/journal/record.ts";
import { discover } from "../../workspace/discover.ts";
import { unlessFailing } from "../../workspace/file-tree.ts";
import type { RunReport } from "../../workspace/run/run.ts";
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
  const isWhole = (): boolean => {
    if (paths.includes(project.root) && paths.length === options.paths.length) return true;
    const seen = new Set(files.map(({ absolutePath }) => absolutePath));
    return discover(project, [project.root]).files.every((path) => seen.has(path));
  };
  const extent = coversFolders && !isWhole() ? { partial: true } : {};
  const entries = [
    ...(recording.recordsFiles ? fileEntries(project, files, recording.source, now) : []),
    ...(coversFolders ? sweeps.map((sweep) => ({ ...sweepEntry(project, sweep, paths, files, now), ...extent })) : []),
  ];
  for (const problem of await record(project, entries)) printNote(`this run was not recorded. ${problem}`);
}
