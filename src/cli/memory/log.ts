import { resolve } from "node:path";
import { explainFailure, UsageError } from "../../project/errors.ts";
import type { Entry } from "../../project/journal/entries.ts";
import { Journal } from "../../project/journal/journal.ts";
import { asMarkdown, LOG_TITLE } from "../../project/journal/markdown.ts";
import { isInside } from "../../project/paths.ts";
import { Project } from "../../project/project.ts";
import { asJson, printableLines } from "../terminal.ts";

export interface LogFlags {
  readonly limit?: number;
  readonly format: "text" | "json";
}

export function printLog(paths: readonly string[], { limit = Number.POSITIVE_INFINITY, format }: LogFlags): void {
  const { root } = new Project({ cwd: process.cwd(), flags: {} });
  const isWanted = (entry: Entry): boolean =>
    paths.length === 0 ||
    (entry.kind === "file" && paths.some((path) => isInside(resolve(path), resolve(root, entry.path))));
  const wanted = readJournal(new Journal(root)).filter(isWanted);
  const entries = wanted.slice(Math.max(0, wanted.length - limit));
  const empty = "\nNothing is recorded. The hook records its work, and so do `check` and `fix` with `--journal`.\n";
  process.stdout.write(
    format === "json" ? asJson({ entries }) : printableLines(LOG_TITLE + (asMarkdown(entries) || empty)),
  );
}

export function readJournal(journal: Journal): Entry[] {
  try {
    return journal.read();
  } catch (error) {
    throw new UsageError(`${journal.path}: ${explainFailure(error)}`);
  }
}
