import type { Command } from "commander";
import type { LogFlags } from "../memory/log.ts";
import { addFormatOptions, parseCount } from "../shared-flags.ts";

export function addLog(program: Command): void {
  addFormatOptions(program.command("log"))
    .description("print the journal of what was found and fixed, as Markdown")
    .argument("[paths...]", "only these files, folders or globs")
    .option("-n, --limit <count>", "only the last entries (default: all)", parseCount)
    .action(async (paths: string[], flags: LogFlags) => (await import("../memory/log.ts")).printLog(paths, flags));
}
