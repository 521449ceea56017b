import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import type { Analysis, Problem } from "../engine/analysis.ts";
import { toFinding } from "../engine/finding.ts";
import { rangeOf, TOP_OF_FILE } from "./positions.ts";

const SOURCE = "proofmark";

export function diagnosticOf(analysis: Analysis, problem: Problem): Diagnostic {
  const { rule, severity, message } = toFinding(problem, analysis.document.lines);
  return {
    range: rangeOf(analysis, problem),
    severity: severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: SOURCE,
    code: rule,
    message,
  };
}

/** Stands in for all findings. Unlike a pop-up, it does not come back with each key, and it leaves once mended. */
export function notChecked(reason: string): Diagnostic {
  return { range: TOP_OF_FILE, severity: DiagnosticSeverity.Error, source: SOURCE, message: `Not checked: ${reason}` };
}
