import type { Command } from "commander";
import { counted } from "../../engine/wording.ts";
import { deadLink, unverifiedLink } from "../../rules/links/dead-link.ts";
import { CATALOG } from "../../rules/profiles.ts";
import { openBaseline } from "../../workspace/adoption/open.ts";
import { UsageError } from "../../workspace/errors.ts";
import type { RunReport } from "../../workspace/run/run.ts";
import { EXIT } from "../exit-codes.ts";
import { finish } from "../finish.ts";
import { journalIfAsked } from "../memory/journalling.ts";
import { progressLine } from "../progress.ts";
import { type Manner, mannerFor } from "../reporters/depiction.ts";
import { runFiles } from "../run-files.ts";
import { addRunOptions, type PreparedRun, prepareRun, type RunFlags } from "../run-options.ts";
import { printable, printError, printNote } from "../terminal.ts";
import { heedUnreadInput } from "../unread-input.ts";

interface CheckFlags extends RunFlags {
  readonly updateBaseline?: boolean;
  readonly online?: boolean;
  readonly cache: boolean;
}

export function addCheck(program: Command): void {
  addRunOptions(program.command("check").description("report what will render wrong or do harm"))
    .option("--online", "also check web links")
    .option("--no-cache", "with --online, ask again about the links that the cache knows")
    .option("--update-baseline", "record today's findings, so that later runs report only new ones")
    .action((paths: string[], flags: CheckFlags) =>
      flags.updateBaseline ? updateBaseline(paths, flags) : check(paths, flags),
    );
}

async function check(paths: readonly string[], flags: CheckFlags): Promise<void> {
  await heedUnreadInput("check", paths, flags);
  const prepared = await prepareRun(paths, flags);
  const { options, maxWarnings } = prepared;
  const { report, isOffline } = await examine(prepared, flags, mannerFor(flags.format, process.stdout));
  await journalIfAsked(prepared, flags, report, "check", flags.online && !isOffline);
  await finish({ ...report, action: "check", histories: options.histories, maxWarnings }, flags.format, process.stdout);
}

async function examine(
  { project, options }: PreparedRun,
  flags: CheckFlags,
  manner?: Manner,
): Promise<{ report: RunReport; isOffline: boolean }> {
  refuseIdleWebFlags(flags);
  const { online, cache } = flags;
  if (!online) return { report: await runFiles(project, options, flags, manner), isOffline: false };
  const { runOnline } = await import("../../features/online/run-online.ts");
  const onProgress = progressLine("Checking web links");
  const result = await runOnline(project, options, { refreshes: !cache, onProgress });
  for (const note of result.notes) printNote(note);
  return result;
}

/** Each of these would pass without asking about a single link. */
function refuseIdleWebFlags({ online, cache, rule }: CheckFlags): void {
  if (!online && !cache) throw new UsageError("--no-cache is about web links. Add --online, or leave it out.");
  const selected = rule?.flatMap((name) => CATALOG.requireRules(name));
  if (!selected) return;
  const webRule = selected.find((named) => named === deadLink || named === unverifiedLink);
  if (!online && webRule) throw new UsageError(`${webRule.id} is about web links. Add --online, or leave it out.`);
  if (online && !selected.includes(deadLink))
    throw new UsageError(`--online asks about links only where ${deadLink.id} runs. Add it to --rule.`);
}

async function updateBaseline(paths: readonly string[], flags: CheckFlags): Promise<void> {
  if (flags.changed || flags.baseline === false || flags.rule || flags.disable || flags.shard || paths.includes("-")) {
    throw new UsageError(
      "--update-baseline records all findings of the files given. Leave out --changed, --no-baseline, --rule, --disable, --shard and -.",
    );
  }
  const prepared = await prepareRun(paths, { ...flags, baseline: false });
  const baseline = await openBaseline(prepared.project, flags.baseline);
  const { report, isOffline } = await examine(prepared, { ...flags, baseline: false });
  if (isOffline)
    throw new UsageError("the baseline would lose its dead links, and was left as it is. Run again online.");
  const { files, failures } = report;
  baseline.update(files);
  for (const { path, message } of failures) printError(`${path}: ${message}`);
  const count = files.reduce((sum, { findings }) => sum + findings.length, 0);
  process.stdout.write(
    `Recorded ${counted(count, "finding")} ${printable(baseline.description)}. Commit it: later runs report only new ones.\n`,
  );
  process.exitCode = failures.length > 0 ? EXIT.failure : EXIT.fine;
}
