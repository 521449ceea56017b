import { resolve, sep } from "node:path";
import picomatch from "picomatch";
import { counted } from "../../engine/wording.ts";
import type { Entry } from "../../features/journal/entries.ts";
import { Journal } from "../../features/journal/journal.ts";
import { asMarkdown, LOG_TITLE } from "../../features/journal/markdown.ts";
import { explainFailure, UsageError } from "../../workspace/errors.ts";
import { isInside, relativePath } from "../../workspace/paths.ts";
import { Project } from "../../workspace/project.ts";
import { asJson, printableLines } from "../terminal.ts";

export interface LogFlags {
  readonly limit?: number;
  readonly format: "text" | "json";
}

export function printLog(paths: readonly string[], { limit = Number.POSITIVE_INFINITY, format }: LogFlags): void {
  const { root } = new Project({ cwd: process.cwd(), flags: {} });
  const all = readJournal(new Journal(root));
  const isNamed = matcherOf(paths);
  const wanted = all.filter((entry) =>
    (entry.kind === "file" ? [entry.path] : entry.paths).some((path) => isNamed(resolve(root, path))),
  );
  const entries = wanted.slice(Math.max(0, wanted.length - limit));
  const empty =
    all.length > 0
      ? `\nNo entries match. The journal holds ${counted(all.length, "entry", "entries")}.\n`
      : "\nNothing is recorded. The hook records its work, and so do `check` and `fix` with `--journal`.\n";
  process.stdout.write(
    format === "json" ? asJson({ entries }) : printableLines(LOG_TITLE + (asMarkdown(entries) || empty)),
  );
}

/** Reads paths as `check` does, but not the disk: the journal also tells of files that are gone. */
function matcherOf(requests: readonly string[]): (path: string) => boolean {
  const matches = (written: string, path: string): boolean => {
    const { base, glob } = picomatch.scan(written.replaceAll(sep, "/"));
    if (isInside(resolve(written), path)) return true;
    return (
      glob !== "" &&
      isInside(resolve(base), path) &&
      picomatch.isMatch(relativePath(resolve(base), path), glob, { dot: true })
    );
  };
  const wanted = requests.filter((written) => !written.startsWith("!"));
  const unwanted = requests.flatMap((written) => (written.startsWith("!") ? written.slice(1) : []));
  return (path) =>
    (wanted.length === 0 || wanted.some((written) => matches(written, path))) &&
    !unwanted.some((written) => matches(written, path));
}

export function readJournal(journal: Journal): Entry[] {
  try {
    return journal.read();
  } catch (error) {
    throw new UsageError(`${journal.path}: ${explainFailure(error)}`);
  }
}
