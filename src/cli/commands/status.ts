import type { Command } from "commander";
import type { StatusFlags } from "../memory/status.ts";
import { addFormatOptions } from "../shared-flags.ts";

export function addStatus(program: Command): void {
  addFormatOptions(program.command("status"))
    .description("show the doc sets, their settings and where those come from, habits, and what is due")
    .option("-c, --config <file>", "use this config instead of the nearest .proofmark.yaml")
    .action(async (flags: StatusFlags) => (await import("../memory/status.ts")).printStatus(flags));
}
