import { type Command, Option } from "commander";
import type { LogFlags } from "../memory/log.ts";
import { parseCount } from "../run-options.ts";

export function addLog(program: Command): void {
  program
    .command("log")
    .description("print the journal of what was found and fixed, as Markdown")
    .argument("[paths...]", "only these files or folders")
    .option("-n, --limit <count>", "only the last entries (default: all)", parseCount)
    .addOption(new Option("-f, --format <name>", "how to print").choices(["text", "json"]).default("text"))
    .action(async (paths: string[], flags: LogFlags) => (await import("../memory/log.ts")).printLog(paths, flags));
}
