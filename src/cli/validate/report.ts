import type { Claim } from "../../aix/envelope.ts";
import type { Evidence } from "../../aix/ledger.ts";
import { type ConformanceLevel, reaches } from "../../aix/levels.ts";
import type { Fault, TestFinding, TestResult, Validation } from "../../aix/validate.ts";
import { countErrors } from "../../engine/finding.ts";
import { capitalised, counted } from "../../engine/wording.ts";
import { type Colours, printable } from "../terminal.ts";

/** What `--format json` prints. */
export interface Report extends Validation {
  /** The level is reached, and any declaration stands. */
  readonly valid: boolean;
  readonly path: string;
  readonly field: string | null;
  readonly copy: string | null;
  readonly required: ConformanceLevel;
  readonly declaration: Claim | null;
  readonly ledger: (Evidence & { readonly path: string }) | null;
}

const FORMAT_NAMES = { markdown: "Markdown", html: "HTML", text: "plain text" };

const FAULTS: Readonly<Record<Fault, string>> = {
  generator: "At fault: the generator, which wrote the text this way.",
  interface: "At fault: the interface. The generator's text conforms, and the copy does not keep it.",
  both: "At fault: both. The generator's text breaks rules, and the interface's copy does not keep it.",
};

export function describeReport(report: Report, colours: Colours, readDeclaration: boolean): string {
  const { path, field, copy, copyFormat, tests, fault, declaration, ledger, version } = report;
  const subject = `${path}${field === null ? "" : `, field ${field}`}`;
  const lines = [
    `${colours.bold(printable(subject))} ${colours.dim(`against AIX Universal Markdown ${version}`)}`,
    copy && copyFormat && `Copy: ${printable(copy)}, read as ${FORMAT_NAMES[copyFormat]}`,
    "",
    ...tests.flatMap((test) => describeTest(test, colours)),
    "",
    describeLevel(report, colours),
    fault && FAULTS[fault],
    (fault === "generator" || fault === "both") && isMendable(tests)
      ? '"proofmark clean" can mend findings of tests 1 to 5.'
      : null,
    copyFormat === "text"
      ? "Plain text cannot show heading levels, emphasis, inline code, languages or alignment, so those were not compared."
      : null,
    declaration
      ? describeClaim(declaration, report)
      : field === null || !readDeclaration
        ? null
        : "Declared: nothing, in meta.aixUniversalMarkdown.",
    ledger && describeLedger(ledger),
  ];
  return `${lines.filter((line) => line !== null).join("\n")}\n`;
}

function isMendable(tests: readonly TestResult[]): boolean {
  return tests.some(({ findings }) => findings.some((finding) => "fix" in finding && finding.fix));
}

function describeTest({ number, name, status, reason, findings }: TestResult, colours: Colours): string[] {
  const { green, red, yellow, dim, bold } = colours;
  const verdict = { pass: green("pass   "), fail: bold(red("FAIL   ")), "not-run": dim("not run") }[status];
  const errors = countErrors(findings);
  const tally = [
    errors > 0 && counted(errors, "error"),
    findings.length > errors && counted(findings.length - errors, "warning"),
  ];
  const remark = reason ?? tally.filter(Boolean).join(", ");
  const width = findings.reduce((widest, finding) => Math.max(widest, linesOf(finding).length), 0);
  return [
    `${verdict}  ${number}. ${name}${remark && dim(`: ${remark.charAt(0).toLowerCase()}${remark.slice(1)}`)}`,
    ...findings.map((finding) => {
      const label = finding.severity === "warning" ? yellow("warning: ") : "";
      const source = "rule" in finding ? `  ${dim(`rule ${finding.generatorRule}, ${finding.rule}`)}` : "";
      return `            ${linesOf(finding).padEnd(width)}  ${label}${printable(finding.message)}${source}`;
    }),
  ];
}

function linesOf({ line, endLine }: TestFinding): string {
  return endLine > line ? `lines ${line}-${endLine}` : `line ${line}`;
}

function describeLevel({ level, required, tests }: Report, { bold, green, red }: Colours): string {
  const isReached = reaches(level, required);
  const reached = bold((isReached ? green : red)(`Level: ${level === "none" ? level : capitalised(level)}.`));
  const lacksCopy = tests.at(-1)?.status === "not-run" && (level === "standard" || required === "strict");
  const hint = lacksCopy ? " Strict needs test 6: give what the interface copied with --copy FILE." : "";
  return `${reached}${isReached ? "" : ` ${capitalised(required)} is not reached.`}${hint}`;
}

function describeClaim({ conformanceLevel, version, status, reason }: Claim, { valid, level }: Report): string {
  const verdict = { holds: "holds", overclaimed: "is an overclaim", "not-verifiable": "is not verifiable" }[status];
  const offer =
    status === "not-verifiable" && !valid && level !== "none" ? ` --level ${level} accepts what could be tested.` : "";
  return `Declared: ${conformanceLevel}, version ${version}, which ${verdict}. ${reason}.${offer}`;
}

function describeLedger({ path, meetsThreshold, reasons }: NonNullable<Report["ledger"]>): string {
  const verdict = `${meetsThreshold ? "meets" : "does not meet"} the evidence threshold of section 9.3`;
  return printable([`Recorded in ${path}. The record ${verdict}.`, ...reasons.map((reason) => `${reason}.`)].join(" "));
}
