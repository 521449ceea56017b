import picocolors from "picocolors";
import { Lines } from "../../document/lines.ts";
import type { Finding } from "../../engine/finding.ts";
import type { Fix } from "../../engine/fix.ts";
import { type Redact, redactorFor, redactSecrets } from "../../engine/secrets/patterns.ts";
import type { Depict, FileReport } from "../../workspace/run/run.ts";
import { type Colours, coloursFor, printable } from "../terminal.ts";
import type { Format } from "./formats.ts";
import { Frame } from "./frame.ts";
import { ruleLabel } from "./outcome.ts";

export type Manner = "coloured" | "plain" | "unseen";

/** Only the text format shows findings in their lines. */
export function mannerFor(format: Format, stream: NodeJS.WriteStream): Manner {
  if (format !== "text") return "unseen";
  return coloursFor(stream).isColorSupported ? "coloured" : "plain";
}

export function depictIn(manner: Manner): Depict {
  const colours = picocolors.createColors(manner === "coloured");
  return (file) => (manner === "unseen" ? "" : depictFile(file, colours));
}

export function depictFile({ path, text, findings, problems }: FileReport, colours: Colours): string {
  const redacted = redactSecrets(text);
  const redact = redacted === text ? redactSecrets : redactorFor(text);
  const lines = new Lines(redacted);
  return findings
    .map((finding, index) =>
      depictFinding(path, finding, problems[index]?.fix, new Frame(redacted, lines, finding, colours), redact, colours),
    )
    .join("");
}

function depictFinding(
  path: string,
  finding: Finding,
  fix: Fix | undefined,
  frame: Frame,
  redact: Redact,
  { bold, red, yellow, cyan }: Colours,
): string {
  const { severity, message, line, column, fixTitle, withheld } = finding;
  const colour = severity === "error" ? red : yellow;
  const output = [
    `${bold(colour(`${severity}[${ruleLabel(finding)}]`))}${bold(`: ${printable(message)}`)}`,
    frame.pointer(printable(`${path}:${line}:${column}`)),
    ...frame.excerpt(colour),
  ];
  if (fix && fixTitle) {
    output.push(
      `${bold(cyan(fix.kind === "guess" ? "fix with --unsafe:" : "fix:"))} ${printable(fixTitle)}`,
      ...frame.preview(fix.edits, redact),
    );
  } else if (withheld) {
    output.push(`${bold(cyan("fix withheld:"))} ${printable(withheld)}`);
  }
  return `${output.join("\n")}\n\n`;
}
