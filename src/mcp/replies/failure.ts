import { Refusal } from "../../edit/refusal.ts";
import { didYouMean, quoted } from "../../engine/wording.ts";
import type { Failure } from "../../workspace/discover.ts";
import { explainFailure, isUsageError } from "../../workspace/errors.ts";
import { firstOf, oneShortLine } from "./lists.ts";

/** Remedies that name the command's flags, as a caller of the tools must follow them. */
const REMEDIES: readonly (readonly [string | RegExp, string])[] = [
  ['"proofmark doc outline" lists', "outline lists"],
  ["give --create", "give create: true"],
  ["give --keep-subsections", "give keep_subsections: true"],
  ["give --force", "give force: true"],
  ["add --as-markdown, or list it", "the user can list it"],
  ["a rename with --stub", "a rename with stub: true"],
  ["or use move-section", "or use the move action"],
  ["its lines with insert and delete", "its lines with start_line and if_match"],
  ["with --encoding", "with the encoding argument of convert"],
  ["with -o,", "with output,"],
  ["Use --diff", "Use dry_run"],
  ["give --to ", "give to: "],
  [/such as --to html\. .*/, 'such as to: "html".'],
];

const LONGEST_ERROR = 1200;
const MOST_FAILURES = 10;

export function inToolTerms(message: string): string {
  return REMEDIES.reduce((text, [flag, argument]) => text.replace(flag, argument), message);
}

/** The cause and the remedy of whatever a tool threw. `path` is the file that the call was about. */
export function explain(error: unknown, path: string | undefined): string {
  const isUsage = isUsageError(error);
  try {
    const cause = isUsage || error instanceof Refusal ? error.message : explainFailure(error);
    const place = isUsage || path === undefined ? "" : `${oneShortLine(path)}: `;
    return place + oneShortLine(inToolTerms(cause), LONGEST_ERROR);
  } catch {
    console.error(error);
    return `This is a bug in proofmark, not in your files: ${oneShortLine(String(error))}. Do this step another way.`;
  }
}

export function unknownArguments([first = ""]: readonly string[], known: readonly string[]): string {
  return `unknown argument ${quoted(first)}.${didYouMean(first, known)} This tool takes: ${known.join(", ")}.`;
}

export function failureLines(failures: readonly Failure[], excluded: readonly string[]): string[] {
  const rows = [
    ...failures.map(({ path, message }) => `${oneShortLine(path)}: ${inToolTerms(message)}`),
    ...excluded.map((path) => `${path}: the config excludes it, so it was skipped.`),
  ];
  return firstOf(rows, MOST_FAILURES, (count) => `${count} more paths were skipped. Name fewer to see why.`);
}
