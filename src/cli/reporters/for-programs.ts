import manifest from "../../../package.json" with { type: "json" };
import { CATALOG } from "../../rules/profiles.ts";
import { asJson, type Colours, printable } from "../terminal.ts";
import { isValid, type Outcome, ruleLabel, totalTokens } from "./outcome.ts";

/** One line for each fix and each finding, as compilers write them. */
export function reportConcise({ files, action }: Outcome, { bold, red, yellow, green, dim }: Colours): string {
  const lines = files.flatMap(({ path, fixed, findings }) => [
    ...fixed.map(({ line, rule, title, review }) => {
      const label = green(`${action === "diff" ? "fixable" : "fixed"}[${rule}]`);
      const note = review ? yellow(` (review: ${printable(review)})`) : "";
      return `${bold(printable(path))}:${line}:1: ${label} ${printable(title)}${note}\n`;
    }),
    ...findings.map((finding) => {
      const { line, column, severity, message, fix, withheld } = finding;
      const label = (severity === "error" ? red : yellow)(`${severity}[${ruleLabel(finding)}]`);
      const note = fix ? ` (fix: ${fix})` : withheld ? ` (fix withheld: ${printable(withheld)})` : "";
      return `${bold(printable(path))}:${line}:${column}: ${label} ${printable(message)}${note && dim(note)}\n`;
    }),
  ]);
  return lines.join("");
}

/** Workflow commands, which GitHub Actions shows as annotations. */
export function reportGithub({ files, failures }: Outcome): string {
  const annotations = files.flatMap(({ path, findings, fixed }) => [
    ...fixed.flatMap(({ line, rule, title, review }) =>
      review
        ? workflowCommand("notice", { file: path, line, title: `proofmark (${rule})` }, `${title}. ${review}.`)
        : [],
    ),
    ...findings.map((finding) => {
      const { severity, message, fixTitle, line, endLine, column, endColumn } = finding;
      // GitHub refuses columns on an annotation of several lines.
      const columns = line === endLine ? { col: column, endColumn } : {};
      const text = `${message.replace(/[^?]$/, "$&.")}${fixTitle ? ` Fix: ${fixTitle}.` : ""}`;
      const title = `proofmark (${ruleLabel(finding)})`;
      return workflowCommand(severity, { file: path, line, endLine, ...columns, title }, text);
    }),
  ]);
  return [
    ...annotations,
    ...failures.map(({ path, message }) => workflowCommand("error", { file: path, title: "proofmark" }, message)),
  ].join("");
}

function workflowCommand(
  name: string,
  properties: Record<string, string | number | undefined>,
  message: string,
): string {
  const encoded = (text: string, special: RegExp): string => printable(text.replace(special, encodeURIComponent));
  const list = Object.entries(properties).map(([key, value]) => `${key}=${encoded(String(value), /[%\r\n:,]/g)}`);
  return `::${name} ${list.join(",")}::${encoded(message, /[%\r\n]/g)}\n`;
}

export function reportJson(outcome: Outcome): string {
  const files = outcome.files.map(({ path, targets, findings, knownCount, fixed, change, tokens }) => ({
    path,
    targets: targets.ids,
    targetOrigin: targets.origin,
    findings,
    ...(outcome.histories.length > 0 && { known: knownCount }),
    ...(outcome.action !== "check" && { changed: change !== undefined, fixed, tokens }),
  }));
  return asJson({
    valid: isValid(outcome),
    files,
    failures: outcome.failures,
    ...(outcome.action !== "check" && { skipped: outcome.skipped ?? [] }),
    tokens: totalTokens(outcome),
  });
}

/** SARIF 2.1.0, for code scanning. */
export function reportSarif({ files, failures }: Outcome): string {
  const results = files.flatMap(({ path, findings }) =>
    findings.map(({ rule, severity, message, line, column, endLine, endColumn, fix, cites }) => ({
      ruleId: rule,
      level: severity,
      message: { text: sarifText(message) },
      locations: [
        {
          physicalLocation: {
            artifactLocation: artifact(path),
            region: { startLine: line, startColumn: column, endLine, endColumn },
          },
        },
      ],
      properties: { fix, cites },
    })),
  );
  const rules = CATALOG.rules.map(({ id, summary, why, severity }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: why },
    help: { text: why },
    defaultConfiguration: { level: severity },
  }));
  const notifications = failures.map(({ path, message }) => ({
    level: "error",
    message: { text: sarifText(message) },
    locations: [{ physicalLocation: { artifactLocation: artifact(path) } }],
  }));
  const run = {
    tool: { driver: { name: "proofmark", version: manifest.version, rules } },
    invocations: [{ executionSuccessful: failures.length === 0, toolExecutionNotifications: notifications }],
    columnKind: "utf16CodeUnits",
    results,
  };
  return asJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
}

function artifact(path: string): { uri: string } {
  return { uri: path.split("/").map(encodeURIComponent).join("/") };
}

/** SARIF reads `[text](target)` in a message as a link, and `{0}` as a placeholder. */
function sarifText(message: string): string {
  return message.replace(/[[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}
