import { inspect } from "node:util";
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { OptionError } from "../engine/settings.ts";
import { UsageError } from "../project/errors.ts";
import { ownSignals } from "../project/signals.ts";
import { EXIT } from "./exit-codes.ts";
import { guardOutput } from "./standard-output.ts";
import { printableLines, printError } from "./terminal.ts";

export async function runCommands(commands: readonly ((program: Command) => void)[]): Promise<void> {
  guardOutput();
  ownSignals();

  const program = new Command("proofmark")
    .description(manifest.description)
    .version(manifest.version)
    .showHelpAfterError('"proofmark check [paths]" reports, "proofmark fix [paths]" repairs, and --help tells more.')
    .addHelpText(
      "after",
      "\nExit codes: 0 fine or only warnings; 1 errors remain; 2 wrong usage, or a file could not be read or written.",
    )
    // An unknown option may be the name of a file that a shell glob brought along.
    .configureOutput({ outputError: (message, write) => write(printableLines(message)) })
    .exitOverride();
  for (const addCommand of commands) addCommand(program);

  try {
    await program.parseAsync();
  } catch (error) {
    const isHelpOrVersion = error instanceof CommanderError && error.exitCode === 0;
    process.exitCode = isHelpOrVersion ? EXIT.fine : EXIT.failure;
    if (error instanceof UsageError || error instanceof OptionError) printError(error.message);
    else if (!(error instanceof CommanderError))
      console.error("proofmark: this is a bug in proofmark, not in your files.\n", printableLines(inspect(error)));
  }
}
