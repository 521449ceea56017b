import { nameOf } from "../../convert/formats.ts";
import type { Loss } from "../../convert/loss.ts";
import { replaceFile } from "../../workspace/changes/safe-writes.ts";
import type { Failure } from "../../workspace/discover.ts";
import { encodeOver } from "../../workspace/encoding.ts";
import { describeFailure, UsageError } from "../../workspace/errors.ts";
import { relativePath } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";
import type { FileReport } from "../../workspace/run/run.ts";
import { letSignalsIn } from "../../workspace/signals.ts";
import { convertOne, decodeInput, readInput } from "./convert-one.ts";
import { gatherInputs, type Input, type StandardInput } from "./inputs.ts";
import type { Job } from "./job.ts";
import { Outputs, outputOf } from "./outputs.ts";

/** Paths are relative to the working folder. */
export interface ConvertedFile {
  readonly path: string;
  readonly from: string;
  readonly to: string;
  readonly losses: readonly Loss[];
  /** What `fix` would have repaired in the input. */
  readonly faults: number;
  readonly messages?: readonly string[] | undefined;
  /** The result, unless it was saved as `output`. */
  readonly content?: string | Uint8Array;
  readonly output?: string;
  readonly media?: readonly string[];
  /** The files that were there before, apart from earlier results under a derived name. */
  readonly replaced?: readonly string[];
  /** Only in place. */
  readonly changed?: boolean;
  /** Only in a preview: what would be written. */
  readonly change?: FileReport["change"];
  /** In place and strictly, a file that would lose something is not changed. */
  readonly isWithheld?: boolean;
}

export interface Outcome {
  readonly files: readonly ConvertedFile[];
  readonly excluded: readonly string[];
  /** Left out of a run in place, each with the reason. */
  readonly skipped: readonly Failure[];
  readonly failures: readonly Failure[];
}

export interface Sources {
  readonly paths: readonly string[];
  readonly stdin: StandardInput | undefined;
  /** Whether the caller can print several results and keep them apart. */
  readonly printsMany: boolean;
  /** Files that would be changed in place are left as they are. */
  readonly isPreview?: boolean | undefined;
}

/** A file that cannot be read, converted or written is a failure, and the others are still done. */
export async function convertFiles(
  project: Project,
  job: Job,
  { paths, stdin, printsMany, isPreview }: Sources,
): Promise<Outcome> {
  const { inputs, base, excluded, skipped, failures: unfound } = gatherInputs(project, job, paths, stdin);
  if (inputs.length + unfound.length + excluded.length + skipped.length === 0)
    throw new UsageError(`there is no Markdown file in ${paths.join(", ")}. Name the files to convert.`);
  if (inputs.length > 1 && !job.outDir && !job.write && (job.output || !printsMany))
    throw new UsageError(`${inputs.length} files cannot go to one output. Use --out-dir, or --write for Markdown.`);
  const places = new Map(inputs.map((input) => [input.absolutePath, outputOf(input, job, base)]));
  const outputs = new Outputs(project.cwd, inputs, job);
  const files: ConvertedFile[] = [];
  const failures = [...unfound];
  const fail = ({ path }: Input, error: unknown): void => void failures.push({ path, message: describeFailure(error) });
  const inPlace: { input: Input; before: Uint8Array; text: string; file: ConvertedFile }[] = [];

  for (const input of inputs) {
    await letSignalsIn();
    try {
      const before = await readInput(input);
      const { content, messages, losses, faults, media } = convertOne(project, job, input, before, places);
      const file = { path: input.path, from: nameOf(input.from), to: nameOf(input.to), losses, faults, messages };
      const place = places.get(input.absolutePath);
      if (place === undefined) files.push({ ...file, content });
      else if (job.write && typeof content === "string") inPlace.push({ input, before, text: content, file });
      else {
        const replaced = outputs.save(place, content, input, media).map((path) => relativePath(project.cwd, path));
        const [output = "", ...images] = [place, ...media.keys()].map((path) => relativePath(project.cwd, path));
        files.push({
          ...file,
          output,
          ...(images.length > 0 && { media: images }),
          ...(replaced.length > 0 && { replaced }),
        });
      }
    } catch (error) {
      fail(input, error);
    }
  }
  // Only now, since a link is translated by reading the page that it leads to as that was.
  for (const { input, before, text, file } of inPlace) {
    await letSignalsIn();
    try {
      const saved = decodeInput(project, job, input, before);
      const isWithheld = job.strict === true && file.losses.length > 0 && text !== saved.text;
      const changed = text !== saved.text && !isWithheld;
      const bytes = changed ? encodeOver(saved, text) : before;
      if (changed && !isPreview) replaceFile(input.absolutePath, bytes, before);
      const change = changed && isPreview ? { before: saved, after: text } : undefined;
      files.push({ ...file, output: input.path, changed, change, isWithheld });
    } catch (error) {
      fail(input, error);
    }
  }
  return { files, excluded, skipped, failures };
}
