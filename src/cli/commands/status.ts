import { type Command, Option } from "commander";
import type { StatusFlags } from "../memory/status.ts";

export function addStatus(program: Command): void {
  program
    .command("status")
    .description("show the doc sets, their settings and where those come from, habits, and what is due")
    .option("-c, --config <file>", "use this config instead of the nearest .proofmark.yaml")
    .addOption(new Option("-f, --format <name>", "how to print").choices(["text", "json"]).default("text"))
    .action(async (flags: StatusFlags) => (await import("../memory/status.ts")).printStatus(flags));
}
