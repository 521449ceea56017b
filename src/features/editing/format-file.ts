import { SourceText } from "../../document/source-text.ts";
import { withLocks } from "../../workspace/changes/lock.ts";
import { openFile, requireUnchanged, writablePath } from "../../workspace/changes/open.ts";
import type { Revision } from "../../workspace/changes/revision.ts";
import { FileError } from "../../workspace/errors.ts";
import type { Project } from "../../workspace/project.ts";
import type { FileReport } from "../../workspace/run/run.ts";
import { runOne } from "../../workspace/run/run-one.ts";
import { letSignalsIn } from "../../workspace/signals.ts";
import type { EditOptions } from "./edit-file.ts";

interface Formatted {
  readonly revision: Revision;
  readonly report: FileReport;
}

/** Does what `fix` does, under the lock. Each fix has its proof, so there is no gate. */
export async function formatFile(
  project: Project,
  name: string,
  { dryRun, ifMatch }: Pick<EditOptions, "dryRun" | "ifMatch">,
): Promise<Formatted> {
  await letSignalsIn();
  const realPath = writablePath(project, name);
  const format = (): Formatted => {
    const file = openFile(project, name);
    requireUnchanged(file, ifMatch);
    const report = runOne(project, { paths: [file.path], fix: { unsafe: false, writes: !dryRun } });
    if (!report) throw new FileError("the config excludes it.");
    return { revision: { file, source: new SourceText(report.change?.after ?? file.saved.text) }, report };
  };
  return dryRun ? format() : withLocks([realPath], format);
}
