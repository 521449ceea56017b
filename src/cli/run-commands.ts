import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { OptionError } from "../engine/settings.ts";
import { explainFailure, UsageError } from "../project/errors.ts";
import { EXIT } from "./exit-codes.ts";
import { printError } from "./terminal.ts";

export async function runCommands(commands: readonly ((program: Command) => void)[]): Promise<void> {
  // A reader such as `head` may leave before the output ends, which is no fault.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    printError(`standard output: ${explainFailure(error)}`);
    process.exit(EXIT.failure);
  });
  // With standard error gone, there is nowhere to report that.
  process.stderr.on("error", () => undefined);

  const program = new Command("proofmark")
    .description(manifest.description)
    .version(manifest.version)
    .showHelpAfterError('"proofmark check [paths]" reports, "proofmark fix [paths]" repairs, and --help tells more.')
    .addHelpText(
      "after",
      "\nExit codes: 0 fine or only warnings; 1 errors remain; 2 wrong usage, or a file could not be read or written.",
    )
    .exitOverride();
  for (const addCommand of commands) addCommand(program);

  try {
    await program.parseAsync();
  } catch (error) {
    const isHelpOrVersion = error instanceof CommanderError && error.exitCode === 0;
    process.exitCode = isHelpOrVersion ? EXIT.fine : EXIT.failure;
    if (error instanceof UsageError || error instanceof OptionError) printError(error.message);
    else if (!(error instanceof CommanderError))
      console.error("proofmark: this is a bug in proofmark, not in your files.\n", error);
  }
}
