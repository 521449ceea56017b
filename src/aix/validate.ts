import type { Document } from "../document/document.ts";
import { LimitError, type Limits } from "../document/limits.ts";
import { SourceText } from "../document/source-text.ts";
import { Analysis } from "../engine/analysis.ts";
import { type Finding, hasErrors, toFinding } from "../engine/finding.ts";
import { OptionError, refuseBadCall, unknownName } from "../engine/option-error.ts";
import { redactorFor } from "../engine/secrets/redact.ts";
import { CATALOG } from "../rules/profiles.ts";
import { resolveSettings } from "../text/options.ts";
import { LAST_TEST, LEVELS, type Level, SPEC_VERSION } from "./levels.ts";
import { COPY_FORMATS, type Copy, type CopyFormat } from "./round-trip/copy.ts";
import type { Difference } from "./round-trip/difference.ts";
import { type RoundTrip, roundTrip } from "./round-trip/round-trip.ts";

export interface ValidateOptions {
  /** Without one, test 6 is not run. */
  readonly copy?: Copy | undefined;
  readonly limits?: Partial<Limits> | undefined;
}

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

export type Fault = "generator" | "interface" | "both";

export interface TestResult {
  readonly number: number;
  readonly name: string;
  /** Only an error fails a test. */
  readonly status: "pass" | "fail" | "not-run";
  /** Why it was not run. */
  readonly reason?: string;
  readonly findings: readonly TestFinding[];
}

/** Tests 1 to 5 give a `GeneratorFinding`, and test 6 a `Difference`. */
export type TestFinding = GeneratorFinding | Difference;

/** A finding that breaks one of the specification's 17 generator rules. */
interface GeneratorFinding extends Finding {
  readonly generatorRule: number;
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

/**
 * For each generator rule in turn, the names of the checks that hold a text to it.
 * A later name wins, so MD029 takes the check of numbering out of `list-style`.
 */
const CHECKED_BY: readonly (readonly string[])[] = [
  ["heading-structure", "missing-title", "heading-style", "heading-marker"],
  ["enumerated-sections"],
  ["bold-heading"],
  ["separator-style"],
  ["blank-lines", "html-boundary"],
  ["list-style", "list-marker"],
  ["MD029"],
  ["list-indent", "list-nesting"],
  ["loose-list"],
  ["MD032", "text-after-list"],
  [
    "table-padding",
    "table-delimiter-style",
    "table-delimiter",
    "table-cell-count",
    "table-boundary",
    "table-lookalikes",
    "table-pipe-in-code",
  ],
  ["table-symbols"],
  ["special-characters", "hidden-characters", "typography-in-code"],
  ["decorative-emoji"],
  ["emphasis-style", "heading-emphasis", "broken-emphasis"],
  [
    "fence-language",
    "indented-code",
    "unfenced-code",
    "unclosed-fence",
    "glued-fence",
    "nested-fence",
    "wrapped-document",
  ],
  ["citation-style", "chat-debris"],
];

/** Runs the six tests of AIX Universal Markdown. No setting, and no comment in the text, waives a rule. */
export function validate(text: string, options: ValidateOptions = {}): Validation {
  refuseBadCall(text, options, ["copy", "limits"]);
  if (options.copy !== undefined) refuseBadCopy(options.copy);
  const settings = { ...resolveSettings({ profile: "aix", limits: options.limits }), ignoresDirectives: true };
  const analysis = new Analysis(new SourceText(text), settings);
  // An empty text breaks no rule, and must not earn a level by that.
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

function refuseBadCopy(copy: Copy): void {
  if (typeof copy?.text !== "string")
    throw new OptionError('give the copy as { text: "…" }, with a format if you know it.');
  if (copy.format !== undefined && !COPY_FORMATS.includes(copy.format))
    throw unknownName("format of a copy", String(copy.format), COPY_FORMATS);
}

/** The findings of the `aix` profile that the specification speaks of. */
function generatorFindings({ problems, document }: Analysis): GeneratorFinding[] {
  const numbers = new Map(
    CHECKED_BY.flatMap((names, index) =>
      names.flatMap((name) => CATALOG.requireChecks(name).map((check) => [check, index + 1] as const)),
    ),
  );
  return problems.flatMap((problem) => {
    const checks = CATALOG.checksNamed(problem.rule.id);
    // A counterpart that names the whole rule, as MD041 does, has no check of its own.
    const check = checks.find(({ counterpart }) => counterpart === problem.counterpart) ?? checks[0];
    const generatorRule = check && numbers.get(check);
    return generatorRule === undefined ? [] : { ...toFinding(problem, document.lines), generatorRule };
  });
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
