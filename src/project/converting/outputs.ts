import { fstatSync, lstatSync, mkdirSync, readFileSync, type Stats, statSync, writeFileSync } from "node:fs";
import { dirname, extname, join, relative } from "node:path";
import { explainFailure, FileError, UsageError } from "../errors.ts";
import { unlessFailing } from "../file-tree.ts";
import { isMarkdownName, relativePath } from "../paths.ts";
import { createFile, replaceFile } from "../safe-writes.ts";
import type { Input } from "./inputs.ts";
import type { Job } from "./job.ts";

/** Where an input's result goes. Nothing for standard output. */
export function outputOf(input: Input, { output, outDir, write }: Job, base: string): string | undefined {
  if (input.stdin && write) throw new UsageError("--write changes files in place. Name them, or leave it out.");
  if (write) return input.absolutePath;
  if (outDir === undefined) return output;
  if (input.stdin && input.stdin.name === undefined)
    throw new UsageError("standard input has no name to use in --out-dir. Give -o, or --stdin-filename.");
  const route = relative(base, input.absolutePath);
  return join(outDir, route.slice(0, route.length - extname(route).length) + extensionOf(input));
}

function extensionOf({ absolutePath, to }: Input): string {
  if (to.kind === "chat") return ".txt";
  if (to.kind !== "markdown") return `.${to.kind}`;
  const [only, ...others] = to.targets.ids;
  if (others.length === 0 && (only === "mdx" || only === "quarto")) return only === "mdx" ? ".mdx" : ".qmd";
  const own = extname(absolutePath);
  const isMdx = to.targets.all.every(({ grammar }) => grammar === "mdx");
  return isMarkdownName(absolutePath) && (isMdx || !/^\.(?:mdx|qmd)$/i.test(own)) ? own : ".md";
}

/** What `Outputs` must know of an input. */
interface Origin extends Pick<Input, "absolutePath">, Partial<Pick<Input, "from" | "to">> {
  readonly stdin?: object | boolean | undefined;
}

/** Writes a run's new files, but never over one of its inputs or an earlier result. */
export class Outputs {
  /** By identity on the disk, which sees through links and spellings. */
  private readonly kept = new Map<string, string>();

  constructor(
    private readonly cwd: string,
    inputs: readonly Origin[],
    { referenceDoc }: Pick<Job, "referenceDoc"> = {},
  ) {
    const keep = (stat: () => Stats, reason: string): void => {
      const stats = unlessFailing(stat);
      if (stats?.isFile()) this.kept.set(identityOf(stats), reason);
    };
    for (const { absolutePath, stdin, from, to } of inputs) {
      const isInPlace = from?.kind === "markdown" && to?.kind === "markdown";
      const reason = `it is an input. Name another place${isInPlace ? ", or use --write to change it in place" : ""}.`;
      keep(() => (stdin ? fstatSync(0) : statSync(absolutePath)), reason);
    }
    if (referenceDoc) keep(() => statSync(referenceDoc), "it is the reference document. Name another place.");
  }

  save(path: string, content: string | Uint8Array, { path: origin }: Pick<Input, "path">): void {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      const reason = stats && this.kept.get(identityOf(stats));
      if (reason) throw new FileError(reason);
      if (stats?.isDirectory()) throw new FileError("it is a folder. Name a file, or use --out-dir.");
      mkdirSync(dirname(path), { recursive: true });
      // Such as /dev/stdout. Replacing the file behind it would lose what is printed later.
      if (stats && identityOf(stats) === identityOf(fstatSync(1))) process.stdout.write(bytes);
      else if (stats?.isFile()) replaceFile(path, bytes, readFileSync(path));
      // A device, a pipe, or a link to a file that is yet to be made.
      else if (lstatSync(path, { throwIfNoEntry: false })) writeFileSync(path, bytes);
      else createFile(path, bytes);
      this.kept.set(identityOf(statSync(path)), `${origin} was just converted to it. Convert the two apart.`);
    } catch (error) {
      throw new FileError(`${relativePath(this.cwd, path) || "."} was not written: ${explainFailure(error)}`);
    }
  }
}

function identityOf({ dev, ino }: Stats): string {
  return `${dev}:${ino}`;
}
