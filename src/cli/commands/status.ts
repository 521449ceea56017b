import type { Command } from "commander";
import { Project } from "../../workspace/project.ts";
import { addFormatOptions, CONFIG_FLAG } from "../shared-flags.ts";
import { asJson, coloursFor, printable, printNote } from "../terminal.ts";

interface StatusFlags {
  readonly config?: string;
  readonly format: "text" | "json";
}

export function addStatus(program: Command): void {
  addFormatOptions(program.command("status"))
    .description("show the doc sets, their settings and where those come from, habits, and what is due")
    .option(...CONFIG_FLAG)
    .action(printStatus);
}

async function printStatus({ config, format }: StatusFlags): Promise<void> {
  const { sectionsOf, statusOf } = await import("../../features/journal/status.ts");
  const status = statusOf(new Project({ cwd: process.cwd(), flags: {}, configPath: config }), new Date());
  if (format === "json") {
    const { isCadenceFaulty, ...published } = status;
    process.stdout.write(asJson(published));
    return;
  }
  const { bold } = coloursFor(process.stdout);
  const sections = sectionsOf(status).map(({ title, lines }) =>
    [bold(printable(title)), ...lines.map((line) => `  ${printable(line)}`)].join("\n"),
  );
  process.stdout.write(`${sections.join("\n\n")}\n\nJournal: ${printable(status.journal)}\n`);
  for (const problem of status.problems) printNote(problem);
}
