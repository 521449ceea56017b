import { resolve } from "node:path";
import { UTF8 } from "../../document/encoding.ts";
import type { Settings } from "../../engine/settings.ts";
import { replaceFile } from "../changes/safe-writes.ts";
import { type Discovery, discover, type Failure } from "../discover.ts";
import { encodeOver, type Naming } from "../encoding.ts";
import { describeFailure } from "../errors.ts";
import { LinkIndex } from "../links/link-index.ts";
import { relativePath } from "../paths.ts";
import type { Project } from "../project.ts";
import { isFixture } from "../rewritable.ts";
import {
  type Examination,
  examine,
  examineEach,
  type FileReport,
  type Input,
  type RunOptions,
  type StandardInput,
} from "./examine.ts";

export type { Depict, FileReport, RunOptions, StandardInput, TokenCounts, WebCheck } from "./examine.ts";

export interface RunReport {
  readonly files: readonly FileReport[];
  readonly excluded: readonly string[];
  readonly failures: readonly Failure[];
  /** What a run that fixes left as it is on purpose, each with the reason and the remedy. */
  readonly skipped?: readonly Failure[];
}

export const STDIN_NAME = "<stdin>";

/** A text that stands in for standard input. */
export function asStdin(text: string, name?: string): StandardInput {
  return { bytes: Buffer.from(text), name, encoding: UTF8 };
}

export interface Batch extends Omit<RunReport, "files"> {
  readonly inputs: readonly Input[];
  /** The files that the user named one by one. */
  readonly named: ReadonlySet<string>;
}

export interface Conclusion extends Examination {
  /** It is a fixture, which fixes would have changed. */
  readonly isSpared?: boolean;
}

const FIXTURE =
  'test data is only checked. To fix such a file, name it alone. If it is no test data, say so under "fixtures" in the config.';

/** Checks or fixes files. One that cannot be read or written is a failure, and the others are still done. */
export function run(project: Project, options: RunOptions): RunReport {
  const batch = gatherInputs(project, options);
  const links = new LinkIndex(project, project.disk);
  const firstPass = Array.from(
    examineEach(batch.inputs, (input) => input, links, options),
    ({ result }) => result,
  );
  return reportOf(batch, [...conclude(project, batch, firstPass, links, options)]);
}

export function discoverShard(project: Project, { paths, shard, fix }: RunOptions): Discovery {
  const found = discover(project, paths, fix ? "write" : "read");
  return shard ? { ...found, files: found.files.filter((_, index) => index % shard.count === shard.index - 1) } : found;
}

export function gatherInputs(
  project: Project,
  options: RunOptions,
  { files, excluded, failures, named = new Set(), skipped = [] } = discoverShard(project, options),
): Batch {
  const { stdin } = options;
  const gathered = {
    inputs: files.map((path): Input => new ProjectInput(project, path)),
    excluded: [...excluded],
    failures: [...failures],
    named,
    skipped,
  };
  if (stdin) {
    const input = new ProjectInput(project, resolve(project.cwd, stdin.name ?? STDIN_NAME), stdin);
    if (stdin.name !== undefined && project.configs.isExcluded(input.absolutePath)) gathered.excluded.push(input.path);
    else gathered.inputs.unshift(input);
  }
  return gathered;
}

/** Only the thread that examines a file needs its settings. A bad config still stops a run before its first write. */
export class ProjectInput implements Input {
  readonly path: string;
  private known: Settings | undefined;

  constructor(
    private readonly project: Project,
    readonly absolutePath: string,
    readonly stdin?: StandardInput,
  ) {
    this.path = relativePath(project.cwd, absolutePath);
  }

  get settings(): Settings {
    this.known ??= this.project.settingsFor(this.absolutePath);
    return this.known;
  }

  get encoding(): Naming {
    return this.stdin?.encoding ?? this.project.encodingOf(this.absolutePath);
  }
}

/** Resolves the links between the files, and writes one file for each result that is taken. */
export function* conclude(
  project: Project,
  { inputs, named }: Batch,
  firstPass: readonly Examination[],
  links: LinkIndex,
  options: RunOptions,
): Generator<Conclusion> {
  const checkOnly = (input: Input): Examination => examine(input, links, true, { ...options, fix: undefined });
  const isSpared = ({ absolutePath, stdin }: Input, { report }: Examination): boolean =>
    report?.change !== undefined &&
    !stdin &&
    (options.sparesFixtures === true || !named.has(absolutePath)) &&
    isFixture(project, absolutePath);
  for (const [index, first] of firstPass.entries()) {
    const { report } = first;
    if (report?.change && !isSpared(inputs[index] as Input, first))
      project.disk.pending.set(report.absolutePath, report.change.after);
  }
  // Only now is every file's set of anchors final.
  for (const [index, input] of inputs.entries()) {
    const first = firstPass[index] as Examination;
    const hasDeadLink = first.anchorLinks.some((link) => links.isDead(link, input.settings.targets));
    const final = hasDeadLink ? examine(input, links, true, options) : first;
    if (isSpared(input, final)) {
      yield { ...checkOnly(input), isSpared: true };
      continue;
    }
    const failure = write(final.report, options.fix?.writes === true && !input.stdin);
    yield failure === undefined ? final : { ...checkOnly(input), failures: [...final.failures, failure] };
  }
}

/** Returns what went wrong. A preview is encoded too, so that it promises no change that would be refused. */
function write(report: FileReport | undefined, isSaved: boolean): string | undefined {
  if (!report?.change) return undefined;
  const { before, after } = report.change;
  try {
    const bytes = encodeOver(before, after);
    if (isSaved) replaceFile(report.absolutePath, bytes, before.bytes);
    return undefined;
  } catch (error) {
    return describeFailure(error);
  }
}

export function reportOf(
  { inputs, excluded, failures, skipped = [] }: Batch,
  results: readonly Conclusion[],
): RunReport {
  const failed = results.flatMap((result, index) =>
    result.failures.map((message) => ({ path: (inputs[index] as Input).path, message })),
  );
  const spared = inputs.flatMap(({ path }, index) => (results[index]?.isSpared ? { path, message: FIXTURE } : []));
  return {
    files: results.flatMap(({ report }) => report ?? []),
    excluded,
    failures: [...failures, ...failed],
    skipped: [...skipped, ...spared],
  };
}
