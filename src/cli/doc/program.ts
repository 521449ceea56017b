import { Command, CommanderError, Option } from "commander";
import { redactSecrets } from "../../engine/secrets/redact.ts";
import { UsageError } from "../../workspace/errors.ts";
import { ENCODING_FLAG } from "../shared-flags.ts";
import { addFmtVerb } from "./fmt-verb.ts";
import { addLintVerbs } from "./lint-verbs.ts";
import { addReadVerbs } from "./read-verbs.ts";
import type { SharedFlags } from "./verb.ts";
import { Replies, shieldWords, unshield } from "./verb.ts";
import { addLineVerbs, addSectionVerbs } from "./write-verbs.ts";

const EPILOGUE = `
A section's address: Build, "## Build", "Development > Build", a slug such as
build-1, @12 for the heading on line 12, or @top for the text above them all.

fmt applies the profile, and agent strips bold, italics, rules and table padding.
"proofmark fix" only repairs.

Exit codes: 0 done; 1 refused, or lint errors; 2 wrong usage, or a file could
not be read or written.`;

export async function runDoc(words: readonly string[], version: string): Promise<void> {
  const doc = new Command("proofmark doc")
    .description("Read and edit Markdown by section. Replies are JSON, and a write that would add an error is refused.")
    .version(version, "-v, --version")
    .option("--human", "indent the JSON")
    .option("--json", "changes nothing: replies are JSON")
    .addOption(new Option("--format <name>", "the same").choices(["json"]))
    .option("-p, --profile <name>", "the set of rules (default: the one that the config names, or else agent)")
    .option("-t, --target <names>", "where the Markdown must work")
    .option("--config <file>", "use this config instead of the nearest .proofmark.yaml")
    .option(...ENCODING_FLAG)
    .option("--as-markdown", "write the file as Markdown, whatever its extension")
    .addHelpText("after", EPILOGUE)
    .helpCommand(true)
    .configureHelp({ showGlobalOptions: true })
    // It is printed as JSON below.
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  for (const addVerbs of [addReadVerbs, addSectionVerbs, addLineVerbs, addLintVerbs, addFmtVerb]) addVerbs(doc);

  try {
    await doc.parseAsync(shieldWords(words), { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    new Replies(doc.opts<SharedFlags>().human === true).fail(
      error instanceof CommanderError ? asUsageError(error) : error,
    );
  }
}

function asUsageError({ message }: CommanderError): UsageError {
  const cause = unshield(message)
    .replace(/^error: /, "")
    .replaceAll("\n", " ")
    .replace(/(?<![.)])$/, ".");
  return new UsageError(`${redactSecrets(cause)} "proofmark doc help <verb>" shows the usage.`);
}
