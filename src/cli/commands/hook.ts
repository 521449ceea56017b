import type { Command } from "commander";

const HELP = `
It reads the payload of Claude Code, Cursor, Gemini CLI or Codex from standard input, and always exits 0.
"proofmark init --agent NAME" sets it up.`;

/** Only its help: `main.ts` runs it without loading the other commands. */
export function addHook(program: Command): void {
  program
    .command("hook")
    .description("after an agent's edit, fix the Markdown lines that it wrote and tell it what changed")
    .option("--report-only", "change no file")
    .addHelpText("after", HELP);
}
