/** What a front calls the options that a remedy names: the command has `--force`, and an MCP tool `force: true`. */
export type Terms = typeof COMMAND_TERMS;

export const COMMAND_TERMS = {
  create: "--create",
  diff: "--diff",
  encoding: "--encoding",
  force: "--force",
  keepSubsections: "--keep-subsections",
  lineEdits: "insert and delete",
  listAsMarkdown: "add --as-markdown, or list it",
  move: "move-section",
  outline: '"proofmark doc outline"',
  output: "-o",
  someFormat: '--to html. "proofmark convert --help" lists them.',
  stub: "--stub",
  to: "--to",
};

/** A message, which is a function if it names an option. */
export type Phrase = string | ((terms: Terms) => string);

export function worded(phrase: Phrase, terms: Terms = COMMAND_TERMS): string {
  return typeof phrase === "string" ? phrase : phrase(terms);
}

/** Its `message` is in the command's terms. Another front words its `phrase`. */
export class PhrasedError extends Error {
  constructor(readonly phrase: Phrase) {
    super(worded(phrase));
  }
}
