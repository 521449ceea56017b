import type { Command } from "commander";

/** The verbs have a parser of their own, which fails in JSON and which no other command pays for loading. */
export function addDoc(program: Command): void {
  program
    .command("doc")
    .description("read and edit by section, in JSON")
    .argument("[verb...]", '"proofmark doc --help" lists the verbs')
    .helpOption(false)
    .allowUnknownOption()
    .action(async () => {
      const { runDoc } = await import("../doc/program.ts");
      // As typed, since the parse above has already dropped any `--`.
      await runDoc(process.argv.slice(process.argv.indexOf("doc", 2) + 1), program.version() ?? "");
    });
}
