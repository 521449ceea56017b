import { readFileSync } from "node:fs";
import type { History } from "../../workspace/adoption/history.ts";
import { withLocks } from "../../workspace/changes/lock.ts";
import { writablePath } from "../../workspace/changes/open.ts";
import { writeFile } from "../../workspace/changes/write.ts";
import { encodeOver } from "../../workspace/encoding.ts";
import { describeFailure, FileError } from "../../workspace/errors.ts";
import type { Project } from "../../workspace/project.ts";
import { type FileReport, type RunReport, run } from "../../workspace/run/run.ts";
import { letSignalsIn } from "../../workspace/signals.ts";

export interface FixRequest {
  readonly paths: readonly string[];
  readonly histories: readonly History[];
  readonly unsafe: boolean;
  readonly signal: AbortSignal;
}

/** Does what `fix` does, and writes each file under its lock. One that was edited meanwhile is fixed afresh. */
export async function fixFiles(project: Project, { paths, histories, unsafe, signal }: FixRequest): Promise<RunReport> {
  const planned = run(project, { paths, histories, fix: { unsafe, writes: false } });
  const files: FileReport[] = [];
  const failures = [...planned.failures];
  for (const report of planned.files) {
    const { path, absolutePath, change } = report;
    if (!change) {
      files.push(report);
      continue;
    }
    await letSignalsIn();
    const write = (): readonly FileReport[] => {
      const { before, after } = change;
      if (readFileSync(writablePath(project, absolutePath)).equals(before.bytes)) {
        writeFile(absolutePath, encodeOver(before, after), before.bytes);
        return [report];
      }
      const again = run(project, { paths: [absolutePath], histories, fix: { unsafe, writes: true } });
      if (again.failures[0]) throw new FileError(again.failures[0].message);
      return again.files;
    };
    try {
      files.push(...(await withLocks([writablePath(project, absolutePath)], write, signal)));
    } catch (error) {
      failures.push({ path, message: describeFailure(error) });
      // Its faults are all still there.
      files.push(...run(project, { paths: [absolutePath], histories }).files);
    }
  }
  return { files, excluded: planned.excluded, failures };
}
