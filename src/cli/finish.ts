import { EXIT } from "./exit-codes.ts";
import { countFindings, isValid, type Outcome } from "./reporters/outcome.ts";
import { summarise } from "./reporters/summary.ts";
import { type Colours, coloursFor, printError, printSkipped } from "./terminal.ts";

type Reporter = (outcome: Outcome, colours: Colours) => string;

const forPrograms = () => import("./reporters/for-programs.ts");

const REPORTERS = {
  text: async () => (await import("./reporters/text.ts")).reportText,
  concise: async () => (await forPrograms()).reportConcise,
  json: async () => (await forPrograms()).reportJson,
  github: async () => (await forPrograms()).reportGithub,
  sarif: async () => (await forPrograms()).reportSarif,
} satisfies Record<string, () => Promise<Reporter>>;

export type Format = keyof typeof REPORTERS;

export const FORMATS = Object.keys(REPORTERS) as Format[];

/** Prints a run's report to `stream` and all else to standard error, and sets the exit code. */
export async function finish(outcome: Outcome, format: Format, stream: NodeJS.WriteStream): Promise<void> {
  const reporter: Reporter = await REPORTERS[format]();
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
