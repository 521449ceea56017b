import { countErrors, type Finding } from "../../engine/finding.ts";
import type { History } from "../../workspace/adoption/known-findings.ts";
import type { TokenCounts } from "../../workspace/run/examine.ts";
import type { RunReport } from "../../workspace/run/run.ts";

/** A run's report, with what the reporters must know of the command. */
export interface Outcome extends RunReport {
  readonly action: "check" | "fix" | "diff";
  readonly histories: readonly History[];
  readonly maxWarnings: number | undefined;
  /** The summary of a run that found no file, if it looked for other than Markdown. */
  readonly nothingFound?: string;
}

export function countFindings({ files }: Outcome): { errors: number; warnings: number } {
  const findings = files.flatMap((file) => file.findings);
  const errors = countErrors(findings);
  return { errors, warnings: findings.length - errors };
}

/** Whether the run exits 0. After `--diff` the errors that it would fix are still in the files. */
export function isValid(outcome: Outcome): boolean {
  const { errors, warnings } = countFindings(outcome);
  const leavesErrors =
    outcome.action === "diff" && outcome.files.some(({ fixed }) => fixed.some(({ severity }) => severity === "error"));
  return (
    errors === 0 && !leavesErrors && outcome.failures.length === 0 && warnings <= (outcome.maxWarnings ?? warnings)
  );
}

export function totalTokens({ files }: Outcome): TokenCounts | undefined {
  const counts = files.flatMap(({ tokens }) => tokens ?? []);
  const sum = (side: keyof TokenCounts): number => counts.reduce((total, count) => total + count[side], 0);
  return counts.length > 0 ? { before: sum("before"), after: sum("after") } : undefined;
}

/** A finding's rule, with its id in the project's other lint tool. */
export function ruleLabel({ rule, cites }: Finding): string {
  return cites ? `${rule}, ${cites}` : rule;
}
