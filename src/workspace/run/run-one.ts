import { FileError } from "../errors.ts";
import type { Project } from "../project.ts";
import { type FileReport, type RunOptions, run } from "./run.ts";

/** Runs on one input, and throws its failure. Gives nothing for an excluded file. */
export function runOne(project: Project, options: Omit<RunOptions, "histories">): FileReport | undefined {
  const { files, failures } = run(project, { ...options, histories: [] });
  if (failures[0]) throw new FileError(failures[0].message);
  return files[0];
}
