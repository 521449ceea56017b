import { extname, resolve } from "node:path";
import {
  type Destination,
  type DestinationKinds,
  destinationNamed,
  type FormatOptions,
  nameOf,
  refuseIgnoredOptions,
  sourceNamed,
  type TargetsNamed,
  WRITER_OPTIONS,
} from "../../convert/formats.ts";
import { requireEncoding } from "../../workspace/encoding.ts";
import { UsageError } from "../../workspace/errors.ts";
import type { Project } from "../../workspace/project.ts";
import type { PandocOptions } from "./pandoc/options.ts";

/** What flags and a recipe ask for. */
export interface Request extends FormatOptions, PandocOptions {
  readonly to?: string | undefined;
  readonly from?: string | undefined;
  readonly output?: string | undefined;
  readonly outDir?: string | undefined;
  readonly write?: boolean | undefined;
  /** Lets a derived name replace a file that no conversion wrote. No recipe can set it. */
  readonly force?: boolean | undefined;
  readonly strict?: boolean | undefined;
  readonly encoding?: string | undefined;
}

/** A request that makes sense. Its paths are absolute. */
export interface Job extends Request {
  readonly to: string;
  /** As the working folder sees it. A file's own config may add quirks. */
  readonly destination: Destination;
}

const FORMAT_OF_EXTENSION: Readonly<Record<string, string>> = {
  ".md": "markdown",
  ".markdown": "markdown",
  ".mdx": "mdx",
  ".qmd": "quarto",
  ".txt": "text",
  ".html": "html",
  ".htm": "html",
  ".docx": "docx",
  ".pdf": "pdf",
};

const APPLIES_TO: Readonly<Record<string, DestinationKinds>> = {
  ...WRITER_OPTIONS,
  write: ["markdown"],
  toc: ["docx", "pdf"],
  numberSections: ["docx", "pdf"],
  referenceDoc: ["docx"],
  font: ["pdf"],
  paper: ["pdf"],
};

const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;

export function targetsAt(project: Project, path: string): TargetsNamed {
  return (names) => project.targetsNamed(names, path);
}

/** Every option must apply to the format, bar those of a recipe whose format `flags` replace. */
export function jobOf(project: Project, request: Request, flags: Request): Job {
  const places = (["output", "outDir", "write"] as const).filter((name) => request[name] !== undefined);
  if (places.length > 1) throw new UsageError(`${places.map(flagOf).join(" and ")} exclude each other. Give one.`);
  const empty = (["output", "outDir", "referenceDoc"] as const).find((name) => request[name] === "");
  if (empty) throw new UsageError(`${flagOf(empty)} is empty. Give a path.`);
  const implied = FORMAT_OF_EXTENSION[extname(request.output ?? "").toLowerCase()];
  const to = request.to ?? implied;
  if (to === undefined)
    throw new UsageError('name the format to write, such as --to html. "proofmark convert --help" lists them.');

  const targetsNamed = targetsAt(project, resolve(project.cwd, "-"));
  const destination = destinationNamed(to, targetsNamed);
  if ((implied === "docx" || implied === "pdf") && implied !== destination.kind)
    throw new UsageError(`${request.output} would hold ${nameOf(destination)}. Rename it, or give --to ${implied}.`);
  if (request.from !== undefined) sourceNamed(request.from, targetsNamed);
  refuseIgnoredOptions(flags.to === undefined ? request : flags, destination, APPLIES_TO, flagOf);

  const absolute = (path: string | undefined): string | undefined => path && resolve(project.cwd, path);
  return {
    ...request,
    ...{ to, destination },
    encoding: request.encoding === undefined ? undefined : requireEncoding(request.encoding),
    output: request.output === "-" ? undefined : absolute(request.output),
    outDir: absolute(request.outDir),
    referenceDoc: absolute(request.referenceDoc),
  };
}
