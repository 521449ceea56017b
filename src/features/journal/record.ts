import { existsSync, lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { countErrors } from "../../engine/finding.ts";
import { appendLines } from "../../workspace/changes/append.ts";
import { explainFailure, FileError, isSystemError } from "../../workspace/errors.ts";
import { unlessFailing } from "../../workspace/file-tree.ts";
import { isInside, isMarkdownName, relativePath } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";
import { leadsOutside } from "../../workspace/rewritable.ts";
import type { FileReport } from "../../workspace/run/run.ts";
import { type Entry, type FileEntry, fileEntry, JOURNAL_VERSION, type Source, type SweepEntry } from "./entries.ts";
import { Journal } from "./journal.ts";
import { asMarkdown, LOG_TITLE } from "./markdown.ts";

export function fileEntries(project: Project, files: readonly FileReport[], source: Source, time: Date): FileEntry[] {
  const { fixLog } = project.configs.runSettings;
  return files.flatMap((file) =>
    file.absolutePath === fixLog
      ? []
      : (fileEntry(file, relativePath(project.root, file.absolutePath), source, time) ?? []),
  );
}

/** `paths` are absolute. */
export function sweepEntry(
  project: Project,
  sweep: SweepEntry["sweep"],
  paths: readonly string[],
  files: readonly FileReport[],
  time: Date,
): SweepEntry {
  const findings = files.flatMap((file) => file.findings);
  const errors = countErrors(findings);
  return {
    version: JOURNAL_VERSION,
    time: time.toISOString(),
    kind: "sweep",
    sweep,
    paths: paths.slice(0, 20).map((path) => relativePath(project.root, path) || "."),
    files: files.length,
    errors,
    warnings: findings.length - errors,
  };
}

/** Appends to the journal and to the config's fix log. Returns what went wrong, since no run should fail for that. */
export async function record(
  project: Project,
  entries: readonly Entry[],
  { skipsFixLog = false } = {},
): Promise<string[]> {
  if (entries.length === 0) return [];
  const journal = new Journal(project.root);
  const { fixLog } = project.configs.runSettings;
  const logged = fixLog && !skipsFixLog ? newsAmong(entries, unlessFailing(() => journal.read()) ?? []) : [];
  const problems: string[] = [];
  await journal.append(entries).catch((error) => problems.push(`${journal.path}: ${explainFailure(error)}`));
  try {
    if (fixLog && logged.length > 0) appendToLog(project, fixLog, logged);
  } catch (error) {
    problems.push(`${relativePath(project.cwd, fixLog ?? "")}: ${explainFailure(error)}`);
  }
  return problems;
}

/** The files' entries, without those of a run that fixed nothing and found only what the entry before had left. */
function newsAmong(entries: readonly Entry[], history: readonly Entry[]): FileEntry[] {
  const ofFiles = (all: readonly Entry[]): FileEntry[] => all.filter((entry) => entry.kind === "file");
  const last = new Map(ofFiles(history).map(({ path, findings }) => [path, findings]));
  return ofFiles(entries).filter(
    ({ source, path, findings }) =>
      source === "hook" ||
      findings.some(
        ({ rule, fixed, left }) => fixed > 0 || left > (last.get(path)?.find((old) => old.rule === rule)?.left ?? 0),
      ),
  );
}

/** The config comes with the repository, so it must not be able to name any file of the user's. */
function appendToLog(project: Project, path: string, entries: readonly Entry[]): void {
  const isLink = existsSync(dirname(path)) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isMarkdownName(path) || isLink || !isInside(project.root, path) || leadsOutside(project, path))
    throw new FileError("fix_log must be a Markdown file in the project, and no link. Change it in the config.");
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(path, LOG_TITLE, { flag: "ax" });
  } catch (error) {
    if (!isSystemError(error) || error.code !== "EEXIST") throw error;
  }
  appendLines(path, asMarkdown(entries));
}
