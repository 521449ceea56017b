import type { Command } from "commander";
import type { InitFlags } from "../init.ts";
import { AS_DRY_RUN, appendList } from "../shared-flags.ts";

const HELP = `
It only adds what is missing, so a second run changes nothing.

Examples:
  proofmark init
  proofmark init --agent claude,codex --ci github --dry-run
  proofmark init --lint-config markdownlint

Exit codes: 0 done; 2 wrong usage, or a file was refused.`;

export function addInit(program: Command): void {
  program
    .command("init")
    .description("write a config from what the project holds, and set up agents, CI and other linters")
    .argument("[root]", "the project's folder", ".")
    .option(
      "--agent <names>",
      "add the hook, the MCP server and a skill for: claude, cursor, gemini, codex",
      appendList,
    )
    .option("--no-hook", "with --agent, leave out the hook")
    .option("--no-mcp", "with --agent, leave out the MCP server")
    .option("--no-skill", "with --agent, leave out the skill")
    .option("--ci <service>", "add a workflow for: github", appendList)
    .option("--lint-config <tools>", "write an agreeing config for: markdownlint, remark, prettier", appendList)
    .option(AS_DRY_RUN, "show the changes, and write nothing")
    .addHelpText("after", HELP)
    .action(async (root: string, flags: InitFlags) => (await import("../init.ts")).runInit(root, flags));
}
