import { counted } from "../../engine/wording.ts";
import { convertFiles, type Outcome } from "../../features/convert-files/convert-files.ts";
import { type Job, jobOf, type Request } from "../../features/convert-files/job.ts";
import { withRecipe } from "../../features/convert-files/recipes.ts";
import { UsageError } from "../../workspace/errors.ts";
import { Project } from "../../workspace/project.ts";
import { EXIT } from "../exit-codes.ts";
import { readStdin } from "../standard-input.ts";
import { printJson, printText } from "./report.ts";

export interface ConvertFlags extends Request {
  readonly format: "text" | "json";
  readonly diff?: boolean;
  readonly asMarkdown?: boolean;
  readonly recipe?: string;
  readonly config?: string;
  readonly stdinFilename?: string;
}

export async function runConvert(written: readonly string[], flags: ConvertFlags): Promise<void> {
  const project = new Project({
    cwd: process.cwd(),
    configPath: flags.config,
    flags: {},
    asMarkdown: flags.asMarkdown,
    encoding: flags.encoding,
  });
  if (flags.diff && (flags.output !== undefined || flags.outDir !== undefined))
    throw new UsageError("--diff and --dry-run show what --write would change. Leave out -o and --out-dir.");
  // Commander sets `header` when --no-header is absent, which would hide a recipe's.
  const given = { ...flags, ...(flags.diff && { write: true }), header: flags.header === false ? false : undefined };
  const job = jobOf(project, withRecipe(project, flags.recipe, given), given);
  const paths = written.filter((path) => path !== "-");
  const readsStdin = written.length === 0 || written.includes("-");
  if (readsStdin && paths.length > 0) throw new UsageError("- is standard input, and must be the only path.");
  if (!readsStdin && flags.stdinFilename !== undefined)
    throw new UsageError("--stdin-filename names standard input. Give - as the path.");
  if (written.length === 0 && process.stdin.isTTY)
    throw new UsageError("name the files to convert, or pipe one in. Give - as the path to type it.");
  refuseUnprintable(job, flags);

  const stdin = readsStdin ? { read: readStdin, name: flags.stdinFilename } : undefined;
  const outcome = await convertFiles(project, job, {
    paths,
    stdin,
    printsMany: flags.format === "json",
    isPreview: flags.diff,
  });
  if (flags.format === "json") printJson(outcome);
  else if (flags.diff) await printPreview(outcome);
  else printText(outcome);
  const hasLosses = outcome.files.some(({ losses }) => losses.length > 0);
  if (outcome.failures.length > 0) process.exitCode = EXIT.failure;
  else process.exitCode = job.strict && hasLosses ? EXIT.errorsRemain : EXIT.fine;
}

async function printPreview(outcome: Outcome): Promise<void> {
  const { files } = outcome;
  (await import("../reporters/diff.ts")).printDiffs(files);
  // The losses and failures, with no word of a saved file.
  printText({ ...outcome, files: files.map(({ output: _, ...file }) => file) });
  process.stderr.write(
    `Would change ${files.filter(({ changed }) => changed).length} of ${counted(files.length, "file")}.\n`,
  );
}

function refuseUnprintable({ destination: { kind }, output, outDir }: Job, { format }: ConvertFlags): void {
  const isPrinted = output === undefined && outDir === undefined;
  if ((kind === "docx" || kind === "pdf") && isPrinted && (format === "json" || process.stdout.isTTY))
    throw new UsageError(`${kind} is not text, so it cannot be printed. Name a file with -o, such as -o out.${kind}.`);
}
