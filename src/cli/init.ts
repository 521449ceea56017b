import { join } from "node:path";
import { diffLines } from "diff";
import { redactSecrets } from "../engine/secrets/redact.ts";
import { AGENT_PARTS, type AgentPart } from "../features/init/agents.ts";
import type { Outcome } from "../features/init/draft.ts";
import { setUp } from "../features/init/set-up.ts";
import { UsageError } from "../workspace/errors.ts";
import { relativePath } from "../workspace/paths.ts";
import { EXIT } from "./exit-codes.ts";
import { coloursFor, printable, printError, printNote } from "./terminal.ts";

export interface InitFlags extends Readonly<Record<AgentPart, boolean>> {
  readonly agent?: string[];
  readonly ci?: string[];
  readonly lintConfig?: string[];
  readonly dryRun?: boolean;
}

export async function runInit(root: string, flags: InitFlags): Promise<void> {
  const { agent: agents = [], ci = [], lintConfig: lintConfigs = [], dryRun: isDryRun = false } = flags;
  const leftOut = AGENT_PARTS.find((part) => !flags[part]);
  if (leftOut && agents.length === 0) throw new UsageError(`--no-${leftOut} needs --agent. Name an agent, or drop it.`);
  const parts = AGENT_PARTS.filter((part) => flags[part]);
  const { outcomes, notes } = await setUp({ root, agents, parts, ci, lintConfigs, isDryRun });

  for (const outcome of outcomes) {
    const path = relativePath(".", join(root, outcome.path));
    if (outcome.action === "refuse") printError(`${path}: ${outcome.detail}`);
    else process.stdout.write(described({ ...outcome, path }, isDryRun));
  }
  for (const note of notes) printNote(note);
  if (outcomes.some(({ action }) => action === "refuse")) process.exitCode = EXIT.failure;
}

function described({ path, action, detail, before = "", after = "" }: Outcome, isDryRun: boolean): string {
  const colours = coloursFor(process.stdout);
  const file = `${printable(path)} ${colours.dim(`(${printable(detail)})`)}\n`;
  if (action === "keep") return `${colours.dim("Kept")} ${file}`;
  if (!isDryRun) return `${colours.green(action === "create" ? "Created" : "Updated")} ${file}`;
  return `${colours.yellow(`Would ${action}`)} ${file}${changedLines(before, after)}`;
}

/** Without the lines around them, which in an agent's settings may hold keys. */
function changedLines(before: string, after: string): string {
  const { green } = coloursFor(process.stdout);
  const added = diffLines(before, after).flatMap(({ added, value }) => (added ? value.trimEnd().split(/\r?\n/) : []));
  return added.map((line) => `${green(`  + ${printable(redactSecrets(line))}`.trimEnd())}\n`).join("");
}
