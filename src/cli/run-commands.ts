import { fstatSync, writeFileSync } from "node:fs";
import { inspect } from "node:util";
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { explainFailure, isUsageError } from "../workspace/errors.ts";
import { ownSignals } from "../workspace/signals.ts";
import { EXIT } from "./exit-codes.ts";
import { printableLines, printError } from "./terminal.ts";

/** Parses the command line with these commands, runs the one that it names, and turns an error into an exit code. */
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
  // Only as the first word: in "check -v" it is meant as "verbose", and must not end the run with success.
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

/** After a usage error, each command below `parent` points to its own help. */
function pointToOwnHelp(parent: Command, name = parent.name()): void {
  const listed = parent.commands.length === 0 ? "flags" : parent.parent ? "verbs" : "commands";
  const usual = parent.parent ? "" : '"proofmark check [paths]" reports, "proofmark fix [paths]" repairs, and ';
  parent.showHelpAfterError(`${usual}"${name} --help" lists the ${listed}.`);
  for (const command of parent.commands) pointToOwnHelp(command, `${name} ${command.name()}`);
}

/** Output that does not arrive whole ends the run with an error, unless its reader has merely left, as `head` does. */
function guardOutput(): void {
  const { stdout, stderr } = process;
  stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    printError(`standard output: ${explainFailure(error)}`);
    process.exit(EXIT.failure);
  });
  // With standard error gone, there is nowhere to report that.
  stderr.on("error", () => undefined);
  // Node takes a write to a file for a success even when a full disk cuts it short.
  if (fstatSync(stdout.fd).isFile()) stdout._write = writeAll;
}

function writeAll(chunk: Buffer, _: BufferEncoding, done: (error?: Error) => void): void {
  try {
    writeFileSync(process.stdout.fd, chunk);
  } catch (error) {
    done(error as Error);
    return;
  }
  done();
}
