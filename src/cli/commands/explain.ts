import type { Command } from "commander";
import type { ExplainFlags } from "../explain/run.ts";
import { addFormatOptions } from "../shared-flags.ts";

export function addExplain(program: Command): void {
  addFormatOptions(program.command("explain"))
    .description("list the rules, describe one, or say what a target supports")
    .argument("[name]", "a rule's id, its markdownlint alias, or a target")
    .option("-t, --target <name>", "a renderer, with the extensions and quirks of the project you are in")
    .action(async (name: string | undefined, flags: ExplainFlags) =>
      (await import("../explain/run.ts")).runExplain(name, flags),
    );
}
