import { displayWidth } from "../../document/width.ts";
import type { Finding } from "../../engine/finding.ts";
import type { AppliedFix } from "../../text/check.ts";
import { groupedBy } from "../../workspace/groups.ts";
import { type Excerpt, excerptsOf, type Snippet } from "../../workspace/run/excerpts.ts";
import type { FileReport } from "../../workspace/run/run.ts";
import { type Colours, printable } from "../terminal.ts";
import { type Outcome, ruleLabel } from "./outcome.ts";

/** A fix that one file needed more often than this is listed once, with its count. */
const MAX_REPEATS = 3;

/** For people: what was fixed, and then each finding among its lines. */
export function reportText(outcome: Outcome, colours: Colours): string {
  // After --diff, line numbers are those of a text that was not written.
  const shown = outcome.files.filter(({ findings }) => findings.length > 0 && outcome.action !== "diff");
  return describeFixes(outcome, colours) + shown.map((file) => describeFindings(file, colours)).join("");
}

function describeFixes({ files, action }: Outcome, { bold, green, yellow, dim }: Colours): string {
  const fixes = files.flatMap(({ path, fixed }) =>
    withoutRepeats(fixed).map((fix) => ({ ...fix, place: printable(`${path}:${fix.line}`) })),
  );
  const row = (place: string, rule: string, text: string): string => `  ${place}  ${printable(text)}  ${dim(rule)}\n`;
  const made = action === "diff" ? [] : fixes.map(({ place, rule, title }) => row(place, rule, title));
  const toReview = fixes.flatMap(({ place, rule, review }) => (review ? row(place, rule, review) : []));
  return section(bold(green("Fixed")), made) + section(bold(yellow("To review")), toReview);
}

function section(heading: string, rows: readonly string[]): string {
  return rows.length === 0 ? "" : `${heading}\n${rows.join("")}\n`;
}

function withoutRepeats(fixes: readonly AppliedFix[]): AppliedFix[] {
  const keyOf = ({ rule, title }: AppliedFix): string => `${rule} ${title}`;
  const plain = fixes.filter(({ review }) => !review);
  const alike = groupedBy(plain, keyOf);
  return fixes.flatMap((fix) => {
    const group = alike.get(keyOf(fix)) ?? [];
    if (fix.review || group.length <= MAX_REPEATS) return fix;
    return fix === group[0] ? { ...fix, title: `${fix.title}, here and in ${group.length - 1} more places` } : [];
  });
}

function describeFindings({ path, findings, problems, text, excerpts }: FileReport, colours: Colours): string {
  return (excerpts ?? excerptsOf(text, findings, problems))
    .map((excerpt, index) => describeFinding(path, findings[index] as Finding, excerpt, colours))
    .join("");
}

function describeFinding(path: string, finding: Finding, excerpt: Excerpt, colours: Colours): string {
  const { bold, red, yellow, green, cyan, blue, dim } = colours;
  const { severity, message, line, column, fix, fixTitle, withheld } = finding;
  const paint = severity === "error" ? red : yellow;
  const gutter = String(line + 1).length;
  const row = (number: number | "", content = ""): string =>
    `${blue(`${String(number).padStart(gutter)} |`)}${content && ` ${content}`}`;
  const neighbour = (number: number, snippet: Snippet | undefined): string[] =>
    snippet ? [row(number, dim(shown(snippet)))] : [];
  const carets = "^".repeat(Math.max(1, displayWidth(printable(excerpt.marked))));

  const rows = [
    `${bold(paint(`${severity}[${ruleLabel(finding)}]`))}${bold(`: ${printable(message)}`)}`,
    `${" ".repeat(gutter)}${blue("-->")} ${printable(`${path}:${line}:${column}`)}`,
    row(""),
    ...neighbour(line - 1, excerpt.above),
    row(line, shown(excerpt.line)),
    row("", " ".repeat(displayWidth(shown(excerpt.lead))) + paint(carets)),
    ...neighbour(line + 1, excerpt.below),
    row(""),
  ];
  if (fixTitle) {
    rows.push(`${bold(cyan(fix === "guess" ? "fix with --unsafe:" : "fix:"))} ${printable(fixTitle)}`);
    rows.push(...excerpt.preview.map((snippet) => green(`${"+".padStart(gutter + 2)} ${shown(snippet)}`)));
  } else if (withheld) {
    rows.push(`${bold(cyan("fix withheld:"))} ${printable(withheld)}`);
  }
  return `${rows.join("\n")}\n\n`;
}

function shown({ text, isCut }: Snippet): string {
  return (isCut ? "…" : "") + printable(text);
}
