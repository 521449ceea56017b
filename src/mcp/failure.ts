import { Refusal } from "../edit/refusal.ts";
import { worded } from "../edit/terms.ts";
import { didYouMean, quoted } from "../engine/wording.ts";
import { explainFailure, isUsageError } from "../workspace/errors.ts";
import { TOOL_TERMS } from "./context.ts";
import { oneShortLine } from "./limits.ts";

/** Remedies that name the command's flags, as a caller of the tools must follow them. */
const REMEDIES: readonly (readonly [string | RegExp, string])[] = [
  ["with --encoding", "with the encoding argument of convert"],
  ["with -o,", "with output,"],
  ["give --to ", "give to: "],
  [/such as --to html\. .*/, 'such as to: "html".'],
];

const MAX_ERROR_LENGTH = 1200;

export function inToolTerms(message: string): string {
  return REMEDIES.reduce((text, [flag, argument]) => text.replace(flag, argument), message);
}

/** The cause and the remedy of whatever a tool threw. `path` is the file that the call was about. */
export function explain(error: unknown, path: string | undefined): string {
  const isUsage = isUsageError(error);
  try {
    const cause =
      error instanceof Refusal
        ? worded(error.phrase, TOOL_TERMS)
        : isUsage
          ? error.message
          : explainFailure(error, TOOL_TERMS);
    const place = isUsage || path === undefined ? "" : `${oneShortLine(path)}: `;
    return place + oneShortLine(inToolTerms(cause), MAX_ERROR_LENGTH);
  } catch {
    console.error(error);
    return `This is a bug in proofmark, not in your files: ${oneShortLine(String(error))}. Do this step another way.`;
  }
}

export function unknownArguments([first = ""]: readonly string[], known: readonly string[]): string {
  return `unknown argument ${quoted(first)}.${didYouMean(first, known)} This tool takes: ${known.join(", ")}.`;
}
