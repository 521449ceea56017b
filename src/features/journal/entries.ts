import type { Cause } from "../../engine/rule.ts";
import { redactSecrets } from "../../engine/secrets/patterns.ts";
import { CATALOG } from "../../rules/profiles.ts";
import type { FileReport } from "../../workspace/run/run.ts";

export const JOURNAL_VERSION = 1;

export type Source = "hook" | "fix" | "check";

/** What became of one rule's findings in a file. It holds none of the document's text, and so no secret. */
export interface Tally {
  readonly rule: string;
  readonly cause: Cause;
  readonly fixed: number;
  readonly left: number;
  /** The first few. */
  readonly lines: readonly number[];
  /** The titles of the fixes, without what they quote. */
  readonly fixes: readonly string[];
}

interface Dated {
  readonly version: number;
  /** ISO 8601, in UTC. */
  readonly time: string;
}

export interface FileEntry extends Dated {
  readonly kind: "file";
  readonly source: Source;
  /** From the project's root. */
  readonly path: string;
  readonly findings: readonly Tally[];
}

/** A run over whole folders. */
export interface SweepEntry extends Dated {
  readonly kind: "sweep";
  readonly sweep: "lint" | "links";
  readonly paths: readonly string[];
  /** It left out some of the project's files, and so does not count for the cadence. */
  readonly partial?: boolean;
  readonly files: number;
  readonly errors: number;
  readonly warnings: number;
}

export type Entry = FileEntry | SweepEntry;

const MOST_LISTED = 5;

export function fileEntry(report: FileReport, path: string, source: Source, time: Date): FileEntry | undefined {
  const all = [...report.fixed, ...report.findings];
  const findings = [...new Set(all.map(({ rule }) => rule))].map((id): Tally => {
    const ofRule = <T extends { rule: string }>(list: readonly T[]): T[] => list.filter(({ rule }) => rule === id);
    const fixed = ofRule(report.fixed);
    const few = <T>(values: readonly T[]): T[] => [...new Set(values)].slice(0, MOST_LISTED);
    return {
      rule: id,
      cause: CATALOG.withId(id)?.cause ?? "other",
      fixed: fixed.length,
      left: ofRule(report.findings).length,
      lines: few(
        ofRule(all)
          .map(({ line }) => line)
          .sort((a, b) => a - b),
      ),
      fixes: few(fixed.map(({ title }) => withoutExcerpts(title))),
    };
  });
  if (findings.length === 0) return undefined;
  return {
    version: JOURNAL_VERSION,
    time: time.toISOString(),
    kind: "file",
    source,
    path: redactSecrets(path),
    findings,
  };
}

/** A secret of a shape that no pattern knows could stand in any excerpt. */
function withoutExcerpts(title: string): string {
  return title
    .replace(/".{4,}"/s, "…")
    .replace(/[^\s"]{20,}/g, "…")
    .slice(0, 100);
}

/** Nothing for a line that is torn, or of a kind or version that this release does not know. */
export function parseEntry(line: string): Entry | undefined {
  let entry: Entry | null;
  try {
    entry = JSON.parse(line);
  } catch {
    return undefined;
  }
  if (entry?.version !== JOURNAL_VERSION || Number.isNaN(Date.parse(entry.time))) return undefined;
  if (entry.kind === "sweep") return Array.isArray(entry.paths) ? entry : undefined;
  const isTally = (tally: Tally | null): boolean =>
    typeof tally?.rule === "string" && Array.isArray(tally.lines) && Array.isArray(tally.fixes);
  const isWhole = entry.kind === "file" && typeof entry.path === "string" && Array.isArray(entry.findings);
  return isWhole && entry.findings.every(isTally) ? entry : undefined;
}
