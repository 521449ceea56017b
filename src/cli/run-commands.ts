import { inspect } from "node:util";
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { isUsageError } from "../workspace/errors.ts";
import { ownSignals } from "../workspace/signals.ts";
import { EXIT } from "./exit-codes.ts";
import { pointToOwnHelp } from "./shared-flags.ts";
import { guardOutput } from "./standard-output.ts";
import { printableLines, printError } from "./terminal.ts";

export async function runCommands(commands: readonly ((program: Command) => void)[]): Promise<void> {
  guardOutput();
  ownSignals();

  const program = new Command("proofmark")
    .description(manifest.description)
    .version(manifest.version, "-V, --version", "print the version (also -v)")
    .addHelpText(
      "after",
      "\nExit codes: 0 fine or only warnings; 1 errors remain; 2 wrong usage, or a file could not be read or written.",
    )
    // An unknown option may be the name of a file that a shell glob brought along.
    .configureOutput({ outputError: (message, write) => write(printableLines(message)) })
    .exitOverride();
  for (const addCommand of commands) addCommand(program);
  pointToOwnHelp(program);
  // Only here: after a command, -v would be meant as "verbose", and must not end the run with success.
  const words = process.argv.map((word, index) => (index === 2 && word === "-v" ? "-V" : word));

  try {
    await program.parseAsync(words);
  } catch (error) {
    const isHelpOrVersion = error instanceof CommanderError && error.exitCode === 0;
    process.exitCode = isHelpOrVersion ? EXIT.fine : EXIT.failure;
    if (isUsageError(error)) printError(error.message);
    else if (!(error instanceof CommanderError))
      console.error("proofmark: this is a bug in proofmark, not in your files.\n", printableLines(inspect(error)));
  }
}
