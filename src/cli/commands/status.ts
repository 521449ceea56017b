import type { Command } from "commander";
import type { StatusFlags } from "../memory/status.ts";
import { addFormatOptions, CONFIG_FLAG } from "../shared-flags.ts";

export function addStatus(program: Command): void {
  addFormatOptions(program.command("status"))
    .description("show the doc sets, their settings and where those come from, habits, and what is due")
    .option(...CONFIG_FLAG)
    .action(async (flags: StatusFlags) => (await import("../memory/status.ts")).printStatus(flags));
}
