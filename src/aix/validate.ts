import type { Limits } from "../document/limits.ts";
import { SourceText } from "../document/source-text.ts";
import { Analysis } from "../engine/analysis.ts";
import { resolveSettings } from "../engine/settings.ts";
import type { Severity } from "../rules/rule.ts";
import { generatorFindings } from "./generator-rules.ts";
import { LAST_TEST, LEVELS, type Level } from "./levels.ts";
import type { Copy } from "./round-trip/copy.ts";

export interface ValidateOptions {
  /** Without one, test 6 is not run. */
  readonly copy?: Copy | undefined;
  readonly limits?: Partial<Limits> | undefined;
}

export interface TestFinding {
  readonly line: number;
  readonly endLine: number;
  readonly severity: Severity;
  readonly message: string;
}

export interface TestResult {
  readonly number: number;
  readonly name: string;
  readonly status: "pass" | "fail" | "not-run";
  /** Why it was not run. */
  readonly reason?: string;
  readonly findings: readonly TestFinding[];
}

export type Fault = "generator" | "interface" | "both";

export interface Validation {
  readonly level: Level;
  readonly tests: readonly TestResult[];
}

const TESTS = [
  { name: "Heading hierarchy", rules: [1, 2, 3, 4, 5] },
  { name: "Bullet consistency", rules: [6, 7, 8] },
  { name: "List spacing", rules: [9, 10] },
  { name: "Table conformance", rules: [11, 12] },
  { name: "Special characters", rules: [13, 14, 15, 16, 17] },
  { name: "Round-trip integrity", rules: [] },
];

/** Runs the six tests of AIX Universal Markdown. */
export function validate(text: string, { copy, limits }: ValidateOptions = {}): Validation {
  const settings = { ...resolveSettings({ profile: "aix", limits }), ignoresDirectives: true };
  const analysis = new Analysis(new SourceText(text), settings);
  const found = generatorFindings(analysis);
  const tests = TESTS.map(({ name, rules }, index): TestResult => {
    const test = { number: index + 1, name };
    if (text.trim() === "") return { ...test, status: "not-run", reason: "The document is empty.", findings: [] };
    if (rules.length === 0) {
      if (copy?.text === text) return { ...test, status: "pass", findings: [] };
      return { ...test, status: "not-run", reason: "There is no verbatim copy to compare.", findings: [] };
    }
    const findings = found.filter(({ generatorRule }) => rules.includes(generatorRule));
    return { ...test, status: findings.some(({ severity }) => severity === "error") ? "fail" : "pass", findings };
  });
  const level = LEVELS.findLast((name) => tests.slice(0, LAST_TEST[name]).every(({ status }) => status === "pass"));
  return { level: level ?? "none", tests };
}
