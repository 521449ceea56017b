import type { Document } from "../document/document.ts";
import { LimitError, type Limits } from "../document/limits.ts";
import { SourceText } from "../document/source-text.ts";
import { Analysis } from "../engine/analysis.ts";
import { hasErrors } from "../engine/finding.ts";
import { OptionError, refuseBadCall, unknownName } from "../engine/option-error.ts";
import { redactorFor } from "../engine/secrets/patterns.ts";
import { resolveSettings } from "../text/options.ts";
import { type GeneratorFinding, generatorFindings } from "./generator-rules.ts";
import { LAST_TEST, LEVELS, type Level, SPEC_VERSION } from "./levels.ts";
import { COPY_FORMATS, type Copy, type CopyFormat } from "./round-trip/copy.ts";
import type { Difference } from "./round-trip/difference.ts";
import { type RoundTrip, roundTrip } from "./round-trip/round-trip.ts";

export interface ValidateOptions {
  /** Without one, test 6 is not run. */
  readonly copy?: Copy | undefined;
  readonly limits?: Partial<Limits> | undefined;
}

/** Tests 1 to 5 give the one kind, and test 6 the other. */
export type TestFinding = GeneratorFinding | Difference;

export interface TestResult {
  readonly number: number;
  readonly name: string;
  /** Only an error fails a test. */
  readonly status: "pass" | "fail" | "not-run";
  /** Why it was not run. */
  readonly reason?: string;
  readonly findings: readonly TestFinding[];
}

export type Fault = "generator" | "interface" | "both";

export interface Validation {
  /** Of the specification. */
  readonly version: string;
  readonly level: Level;
  /** Where the failures lie, by section 6.2. */
  readonly fault: Fault | null;
  /** How the copy was read, if there is one. */
  readonly copyFormat: CopyFormat | null;
  readonly tests: readonly TestResult[];
}

/** The copy is past a limit, and not the document. */
export class CopyLimitError extends LimitError {
  constructor({ limit, message }: LimitError) {
    super(limit, "");
    this.message = `in the copy, ${message}`;
  }
}

const GENERATOR_TESTS = [
  { name: "Heading hierarchy", rules: [1, 2, 3, 4, 5] },
  { name: "Bullet consistency", rules: [6, 7, 8] },
  { name: "List spacing", rules: [9, 10] },
  { name: "Table conformance", rules: [11, 12] },
  { name: "Special characters", rules: [13, 14, 15, 16, 17] },
];

/** Runs the six tests of AIX Universal Markdown. No setting, and no comment in the text, waives a rule. */
export function validate(text: string, options: ValidateOptions = {}): Validation {
  refuseBadCall(text, options, ["copy", "limits"]);
  if (options.copy !== undefined) refuseBadCopy(options.copy);
  const settings = { ...resolveSettings({ profile: "aix", limits: options.limits }), ignoresDirectives: true };
  const analysis = new Analysis(new SourceText(text), settings);
  // It would break no rule, and so earn a level for nothing.
  const isEmpty = /^[\s\p{Cf}]*$/u.test(text);
  const found = generatorFindings(analysis);
  const trip = options.copy && !isEmpty ? compareWith(analysis.document, options.copy) : undefined;

  const tests = [
    ...GENERATOR_TESTS.map(({ name, rules }) => ({
      name,
      findings: isEmpty ? undefined : found.filter(({ generatorRule }) => rules.includes(generatorRule)),
    })),
    { name: "Round-trip integrity", findings: trip?.differences },
  ].map(({ name, findings }, index): TestResult => {
    if (findings) return { number: index + 1, name, status: hasErrors(findings) ? "fail" : "pass", findings };
    const reason = isEmpty ? "The document is empty" : "There is no copy to compare";
    return { number: index + 1, name, status: "not-run", reason, findings: [] };
  });
  const level = LEVELS.findLast((name) => tests.slice(0, LAST_TEST[name]).every(({ status }) => status === "pass"));
  return {
    version: SPEC_VERSION,
    level: level ?? "none",
    fault: faultOf(tests),
    copyFormat: trip?.format ?? null,
    tests,
  };
}

function compareWith(document: Document, copy: Copy): RoundTrip {
  try {
    const trip = roundTrip(document, copy);
    const redact = redactorFor(document.text, copy.text);
    return { ...trip, differences: trip.differences.map((found) => ({ ...found, message: redact(found.message) })) };
  } catch (error) {
    throw error instanceof LimitError ? new CopyLimitError(error) : error;
  }
}

function faultOf(tests: readonly TestResult[]): Fault | null {
  const failed = tests.filter(({ status }) => status === "fail");
  if (failed.length === 0) return null;
  if (failed.every(({ number }) => number <= LAST_TEST.standard)) return "generator";
  return failed.length === 1 ? "interface" : "both";
}

function refuseBadCopy(copy: Copy): void {
  if (typeof copy?.text !== "string")
    throw new OptionError('give the copy as { text: "…" }, with a format if you know it.');
  if (copy.format !== undefined && !COPY_FORMATS.includes(copy.format))
    throw unknownName("format of a copy", String(copy.format), COPY_FORMATS);
}
