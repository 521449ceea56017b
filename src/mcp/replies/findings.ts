import type { PlacedFinding } from "../../edit/lint.ts";
import { countErrors } from "../../engine/finding.ts";
import { counted } from "../../engine/wording.ts";
import type { AppliedFix } from "../../text/check.ts";
import { replacesSecret } from "../../text/clean.ts";
import type { FileReport } from "../../workspace/run/run.ts";
import { firstOf, listed, oneShortLine, type Row } from "./lists.ts";

/** For findings that are not what was asked for. */
const ASIDE_TOKENS = 500;
const MOST_NOTES = 10;

export function findingsIn(files: readonly FileReport[]): PlacedFinding[] {
  return files.flatMap(({ path, findings }) => findings.map((finding) => ({ ...finding, path })));
}

/** So that warnings never push an error out of a reply. */
export function errorsFirst(findings: readonly PlacedFinding[]): PlacedFinding[] {
  return findings.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
}

export function tally(findings: readonly PlacedFinding[]): string {
  const errors = countErrors(findings);
  const warnings = findings.length - errors;
  const counts = [errors > 0 && counted(errors, "error"), warnings > 0 && counted(warnings, "warning")];
  return counts.filter(Boolean).join(", ") || "no findings";
}

export function findingRow({ path, line, column, severity, rule, message, fix }: PlacedFinding): Row {
  const offer = fix === null ? "" : fix === "guess" ? " [unsafe fix]" : " [fix]";
  return { group: path, text: `${line}:${column} ${severity} ${rule}: ${oneShortLine(message)}${offer}` };
}

export function someFindings(findings: readonly PlacedFinding[]): string[] {
  return listed(errorsFirst(findings), {
    rowOf: findingRow,
    onRest: (count) => `${count} more, which check lists.`,
    budget: ASIDE_TOKENS,
  });
}

export function remaining(findings: readonly PlacedFinding[]): string[] {
  return findings.length > 0 ? [`Remaining: ${tally(findings)}.`, ...someFindings(findings)] : [];
}

/** Such as "3 fixes (bold ×2, unclosed-fence)". */
export function describeFixes(fixed: readonly AppliedFix[]): string {
  const counts = new Map<string, number>();
  for (const { rule } of fixed) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  const rules = [...counts].map(([rule, count]) => (count > 1 ? `${rule} ×${count}` : rule));
  return counted(fixed.length, "fix", "fixes") + (rules.length > 0 ? ` (${rules.join(", ")})` : "");
}

/** The guesses among the fixes. No other pushes a replaced secret out of the list. */
export function reviewLines(fixed: readonly (AppliedFix & { readonly path?: string })[]): string[] {
  const secretsFirst = fixed.toSorted((a, b) => Number(replacesSecret(b)) - Number(replacesSecret(a)));
  const rows = secretsFirst.flatMap(({ path, line, title, review }) =>
    review ? `Review ${path === undefined ? "line " : `${path}:`}${line}: ${oneShortLine(`${title}. ${review}`)}` : [],
  );
  return firstOf(rows, MOST_NOTES, (count) => `${count} more guesses. Read the result.`);
}
