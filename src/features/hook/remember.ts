import { unlessFailing } from "../../workspace/file-tree.ts";
import type { Project } from "../../workspace/project.ts";
import type { FileReport } from "../../workspace/run/run.ts";
import { habitsIn } from "../journal/habits.ts";
import { Journal } from "../journal/journal.ts";
import { fileEntries, record } from "../journal/record.ts";
import type { Review } from "./review.ts";

/** Records an edit's findings, and looks up which of them are habits by now. */
export async function remember(
  project: Project,
  files: readonly FileReport[],
  leavesProject: boolean,
): Promise<Pick<Review, "habits" | "problems">> {
  const now = new Date();
  const entries = fileEntries(project, files, "hook", now);
  const problems = await record(project, entries, { skipsFixLog: leavesProject });
  const found = new Set(entries.flatMap(({ findings }) => findings.map(({ rule }) => rule)));
  const history = unlessFailing(() => new Journal(project.root).read()) ?? [];
  return { problems, habits: habitsIn(history, now).filter(({ rule }) => found.has(rule)) };
}
