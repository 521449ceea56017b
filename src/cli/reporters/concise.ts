import type { Colours } from "../terminal.ts";
import { printable } from "../terminal.ts";
import { type Outcome, ruleLabel } from "./outcome.ts";

export function reportConcise({ files, action }: Outcome, { bold, red, yellow, green, dim }: Colours): string {
  const lines = files.flatMap(({ path, fixed, findings }) => [
    ...fixed.map(({ line, rule, title, review }) => {
      const label = green(`${action === "diff" ? "fixable" : "fixed"}[${rule}]`);
      return `${bold(printable(path))}:${line}:1: ${label} ${printable(title)}${review ? yellow(` (review: ${printable(review)})`) : ""}\n`;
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
