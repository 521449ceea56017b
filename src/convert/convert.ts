import { OptionError, refuseBadCall } from "../engine/option-error.ts";
import type { CheckOptions } from "../text/options.ts";
import { resolveSettings } from "../text/options.ts";
import {
  destinationNamed,
  type FormatOptions,
  nameOf,
  refuseIgnoredOptions,
  sourceNamed,
  sourceOfPath,
  type TargetsNamed,
  WRITER_OPTIONS,
} from "./formats.ts";
import type { Loss } from "./loss.ts";
import { readDraft, writeDraft } from "./pipeline.ts";

export interface ConvertOptions extends FormatOptions, Pick<CheckOptions, "limits" | "quirks"> {
  /** A Markdown target, several with commas between, a chat format, or `html`. */
  readonly to: string;
  /** A Markdown target, `html`, `csv` or `tsv`. */
  readonly from?: string | undefined;
  /** The document's name, which selects the source when `from` is not given. It is never opened. */
  readonly path?: string | undefined;
}

export interface ConvertResult {
  /** The formats as they were resolved, by their own names: `github` for `gfm`. */
  readonly from: string;
  readonly to: string;
  /** For a chat format: all the messages, with a blank line between. */
  readonly text: string;
  /** For a chat format only. Each is within the limit. */
  readonly messages?: readonly string[];
  /** What could not be carried over as it was, in the order of the input. */
  readonly losses: readonly Loss[];
}

const OPTION_TYPES: Record<keyof ConvertOptions, string> = {
  to: "string",
  from: "string",
  path: "string",
  limits: "object",
  quirks: "object",
  maxLength: "number",
  blockRemoteImages: "boolean",
  standalone: "boolean",
  idPrefix: "string",
  title: "string",
  delimiter: "string",
  header: "boolean",
};

/** Converts between Markdown targets, to chat formats, to and from HTML, and from CSV. */
export function convert(text: string, options: ConvertOptions): ConvertResult {
  refuseBadCall(text, options ?? {}, Object.keys(OPTION_TYPES));
  refuseBadOptions(options);
  const { path, quirks } = options;
  const { limits, targets } = resolveSettings({ path, quirks, limits: options.limits });
  const targetsNamed: TargetsNamed = (names) => resolveSettings({ targets: names, path, quirks }).targets;
  const to = destinationNamed(options.to, targetsNamed);
  const named = options.from === undefined ? sourceOfPath(path) : sourceNamed(options.from, targetsNamed);
  const from = named ?? { kind: "markdown", targets };
  if (from.kind === "docx") throw needsPandoc(from.kind);
  if (to.kind === "docx" || to.kind === "pdf") throw needsPandoc(to.kind);
  refuseIgnoredOptions(options, to, WRITER_OPTIONS);

  const settings = { ...options, limits };
  return { from: nameOf(from), to: nameOf(to), ...writeDraft(readDraft(text, from, settings), to, settings) };
}

function needsPandoc(format: string): OptionError {
  return new OptionError(`${format} needs pandoc, which the library does not run. Use "proofmark convert".`);
}

function refuseBadOptions(options: ConvertOptions | undefined): void {
  if (options?.to === undefined) throw new OptionError('name the format to write, such as { to: "html" }.');
  for (const [name, value] of Object.entries(options)) {
    const type = OPTION_TYPES[name as keyof ConvertOptions];
    if (value !== undefined && (typeof value !== type || value === null))
      throw new OptionError(`the option ${name} must be of type ${type}, not ${value === null ? null : typeof value}.`);
  }
}
