import { EXIT } from "./exit-codes.ts";
import { type Format, loadReporter } from "./reporters/formats.ts";
import { countFindings, isValid, type Outcome } from "./reporters/outcome.ts";
import { summarise } from "./reporters/summary.ts";
import { coloursFor, printError, printSkipped } from "./terminal.ts";

/** Prints a run's report to `stream` and all else to standard error, and sets the exit code. */
export async function finish(outcome: Outcome, format: Format, stream: NodeJS.WriteStream): Promise<void> {
  const reporter = await loadReporter(format);
  stream.write(reporter(outcome, coloursFor(stream)));
  printSkipped(outcome);
  if (format !== "json" && format !== "sarif") {
    // Other programs read the concise and github formats line by line.
    const summaryStream = format === "text" ? stream : process.stderr;
    summaryStream.write(summarise(outcome, coloursFor(summaryStream)));
  }
  const { maxWarnings = Number.POSITIVE_INFINITY } = outcome;
  const { warnings } = countFindings(outcome);
  if (warnings > maxWarnings) printError(`too many warnings: ${warnings}, and at most ${maxWarnings} allowed.`);
  if (outcome.failures.length > 0) process.exitCode = EXIT.failure;
  else process.exitCode = isValid(outcome) ? EXIT.fine : EXIT.errorsRemain;
}
