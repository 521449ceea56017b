import { SourceText } from "../../document/source-text.ts";
import { FileError } from "../errors.ts";
import type { Project } from "../project.ts";
import type { FileReport } from "../run.ts";
import { runOne } from "../run-one.ts";
import { letSignalsIn } from "../signals.ts";
import type { EditOptions } from "./edit-file.ts";
import { withLocks } from "./lock.ts";
import { openFile, requireUnchanged, writablePath } from "./open.ts";
import type { Revision } from "./revision.ts";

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
