import type { RunReport } from "../../workspace/run/run.ts";
import type { PreparedRun, RunFlags } from "../run-options.ts";

/** Records a run if a flag or the config asks for it. A cadence needs its sweeps, and a fix log the fixes. */
export async function journalIfAsked(
  prepared: PreparedRun,
  flags: RunFlags,
  report: RunReport,
  source: "check" | "fix",
  checkedLinks = false,
): Promise<void> {
  const { journal, fixLog, cadence } = prepared.project.configs.runSettings;
  const asked = flags.journal ?? journal;
  const recordsFiles = asked ?? (source === "fix" && fixLog !== undefined);
  if (asked === false || (!recordsFiles && cadence === undefined)) return;
  await (await import("./record-run.ts")).recordRun(prepared, flags, report, { source, recordsFiles, checkedLinks });
}
