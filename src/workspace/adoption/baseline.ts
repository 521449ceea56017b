import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Lines } from "../../document/lines.ts";
import type { Problem } from "../../engine/analysis.ts";
import type { FixScope } from "../../engine/fix-loop.ts";
import { writeWhole } from "../changes/safe-writes.ts";
import { explainFailure, UsageError } from "../errors.ts";
import { readSaved, withoutBom } from "../files.ts";
import { relativePath } from "../paths.ts";
import type { History } from "./history.ts";
import { type Fingerprint, fingerprintOf, newProblems } from "./known-findings.ts";

const FORMAT_VERSION = 1;
const REMEDY = 'Restore it, or delete it and run "proofmark check --update-baseline".';

/** Findings that were there when the project adopted proofmark. File names are relative to the baseline itself. */
export class Baseline implements History {
  readonly description: string;
  private readonly files = new Map<string, readonly Fingerprint[]>();

  constructor(
    private readonly path: string,
    private readonly name: string,
  ) {
    this.description = `in ${name}`;
    if (existsSync(path)) this.load();
  }

  newAmong(path: string, problems: readonly Problem[], lines: Lines): readonly Problem[] {
    return newProblems(problems, lines, this.files.get(path) ?? []);
  }

  scopeFor(path: string): FixScope {
    const scope: FixScope = {
      select: (problems, analysis) => {
        const fresh = new Set(this.newAmong(path, analysis.problems, analysis.document.lines));
        return problems.filter((problem) => fresh.has(problem));
      },
      moved: () => scope,
    };
    return scope;
  }

  /** Replaces the entries of the files given, keeps those of the other files that still exist, and saves. */
  update(checked: readonly { absolutePath: string; text: string; problems: readonly Problem[] }[]): void {
    const found = checked.map(({ absolutePath, text, problems }) => {
      const lines = new Lines(text);
      return [absolutePath, problems.map((problem) => fingerprintOf(problem, lines))] as const;
    });
    const entries = [...new Map<string, readonly Fingerprint[]>([...this.files, ...found])]
      .filter(([path, fingerprints]) => fingerprints.length > 0 && existsSync(path))
      .map(([path, fingerprints]) => [relativePath(dirname(this.path), path), fingerprints] as const)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      // One finding a line, so that changes merge.
      .map(
        ([name, fingerprints]) =>
          `    ${JSON.stringify(name)}: [\n${fingerprints.map((entry) => `      ${JSON.stringify(entry)}`).join(",\n")}\n    ]`,
      );
    try {
      writeWhole(this.path, `{\n  "version": ${FORMAT_VERSION},\n  "files": {\n${entries.join(",\n")}\n  }\n}\n`);
    } catch (error) {
      throw new UsageError(`${this.name}: ${explainFailure(error)}`);
    }
  }

  private load(): void {
    let data: { version?: unknown; files?: unknown } | null;
    try {
      data = JSON.parse(withoutBom(readSaved(this.path).text));
    } catch (error) {
      throw new UsageError(
        `${this.name}: ${error instanceof SyntaxError ? `it is not valid JSON. ${REMEDY}` : explainFailure(error)}`,
      );
    }
    if (typeof data?.version === "number" && data.version > FORMAT_VERSION) {
      throw new UsageError(`${this.name}: a newer proofmark wrote it (format ${data.version}). Upgrade proofmark.`);
    }
    const entries = typeof data?.files === "object" && data.files !== null ? Object.entries(data.files) : undefined;
    if (
      data?.version !== FORMAT_VERSION ||
      !entries?.every(([, list]) => Array.isArray(list) && list.every(isFingerprint))
    ) {
      throw new UsageError(`${this.name}: it is not a proofmark baseline. Name another file with --baseline.`);
    }
    for (const [name, fingerprints] of entries) this.files.set(resolve(dirname(this.path), name), fingerprints);
  }
}

function isFingerprint(entry: Partial<Record<keyof Fingerprint, unknown>> | null): boolean {
  return typeof entry?.rule === "string" && typeof entry.context === "string" && typeof entry.line === "string";
}
