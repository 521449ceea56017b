import { openHistories } from "../workspace/adoption/open.ts";
import type { ConfinedProject } from "../workspace/confined-project.ts";
import type { Discovery } from "../workspace/discover.ts";
import { explainFailure, FileError, UsageError } from "../workspace/errors.ts";
import { asStdin, type FileReport, type RunOptions, run } from "../workspace/run/run.ts";
import { failureLines } from "./replies/failure.ts";
import type { Reply } from "./tool.ts";

/** Runs on text as on standard input. With a path, it has that file's settings and neighbours, and nothing is written. */
export async function runOnText(
  project: ConfinedProject,
  text: string,
  [path, ...others]: readonly string[] = [],
  fix?: RunOptions["fix"],
): Promise<FileReport> {
  if (others.length > 0) throw new UsageError("text stands for one file. Give at most one path with it.");
  try {
    const name = path && project.requireMarkdown(path);
    const histories = name ? await openHistories(project, {}) : [];
    const stdin = asStdin(text, name);
    const { files, failures } = run(project, { paths: [], stdin, histories, fix });
    if (files[0]) return files[0];
    throw new FileError(failures[0]?.message ?? "the config excludes it. Leave out the path.");
  } catch (error) {
    throw new UsageError(`${path ?? "text"}: ${explainFailure(error)}`);
  }
}

/** Adds what was skipped to a reply about `count` files. It is an error when failures left nothing to do. */
export function withSkipped(
  lines: readonly string[],
  count: number,
  { failures, excluded, skipped: spared = [] }: Omit<Discovery, "files">,
): Reply {
  const skipped = failureLines([...failures, ...spared], excluded);
  if (count > 0) return { lines: [...lines, ...skipped] };
  return { lines: skipped.length > 0 ? skipped : ["No Markdown file is there."], isError: failures.length > 0 };
}
