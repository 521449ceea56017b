import type { Command } from "commander";
import { encodeOver } from "../../workspace/encoding.ts";
import { UsageError } from "../../workspace/errors.ts";
import { finish } from "../finish.ts";
import { journalIfAsked } from "../memory/journalling.ts";
import { mannerFor } from "../reporters/depiction.ts";
import type { Outcome } from "../reporters/outcome.ts";
import { runFiles } from "../run-files.ts";
import { addRunOptions, prepareRun, type RunFlags, readsStdin } from "../run-options.ts";
import { AS_DIFF } from "../shared-flags.ts";
import { readStdin } from "../standard-input.ts";
import { forOutput } from "../terminal.ts";
import { heedUnreadInput } from "../unread-input.ts";

interface FixFlags extends RunFlags {
  readonly diff?: boolean;
  readonly unsafe?: boolean;
  readonly stats?: boolean;
  readonly spareFixtures?: boolean;
}

export function addFix(program: Command): void {
  addRunOptions(program.command("fix").description("repair files in place, proving each fix first"))
    .option(AS_DIFF, "print the changes and write nothing")
    .option("--unsafe", "also apply guesses, and list them for review")
    .option("--stats", "count o200k tokens before and after")
    .option("--as-markdown", "take the files that you name as Markdown, whatever their extensions")
    .option("--spare-fixtures", "only check test fixtures and golden files, even those that are named")
    .action(fix);
}

async function fix(paths: readonly string[], flags: FixFlags): Promise<void> {
  if (paths.includes("-") && paths.length > 1)
    throw new UsageError("fix prints the repaired standard input, so - must be the only path.");
  await heedUnreadInput("fix", paths, flags);
  const printsText = readsStdin(paths, flags) && !flags.diff;
  let output: Uint8Array | undefined;
  let { encoding } = flags;
  try {
    const outcome = await runFix(paths, flags, printsText ? process.stderr : process.stdout);
    const change = outcome.files[0]?.change;
    if (printsText && change) output = encodeOver(change.before, change.after);
    encoding ??= change?.before.encoding;
    await report(outcome, flags, printsText);
  } finally {
    // An editor replaces its buffer with this, so whatever goes wrong the text comes back.
    if (printsText) process.stdout.write(forOutput(output ?? (await readStdin()), encoding));
  }
}

async function runFix(paths: readonly string[], flags: FixFlags, stream: NodeJS.WriteStream): Promise<Outcome> {
  const prepared = await prepareRun(paths, flags);
  const { project, options, maxWarnings } = prepared;
  const result = await runFiles(
    project,
    {
      ...options,
      countsTokens: flags.stats,
      sparesFixtures: flags.spareFixtures,
      fix: { unsafe: flags.unsafe === true, writes: !flags.diff },
    },
    flags,
    flags.diff ? "unseen" : mannerFor(flags.format, stream),
  );
  if (!flags.diff) await journalIfAsked(prepared, flags, result, "fix");
  return { ...result, action: flags.diff ? "diff" : "fix", histories: options.histories, maxWarnings };
}

async function report(outcome: Outcome, flags: FixFlags, printsText: boolean): Promise<void> {
  const isForPrograms = flags.format === "json" || flags.format === "sarif";
  const printsDiff = flags.diff === true && !isForPrograms;
  if (printsDiff) (await import("../reporters/diff.ts")).printDiffs(outcome.files);
  await finish(outcome, flags.format, printsDiff || printsText ? process.stderr : process.stdout);
}
