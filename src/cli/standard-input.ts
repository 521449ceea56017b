import { resolve } from "node:path";
import { BYTES_PER_MEGABYTE, DEFAULT_LIMITS, enforceSize, type Limits } from "../document/limits.ts";
import { explainFailure, UsageError } from "../workspace/errors.ts";
import type { Project } from "../workspace/project.ts";
import { STDIN_NAME } from "../workspace/run/run.ts";

/** Text past the limit is still read up to this size, so that `fix` can hand an editor's buffer back. */
const ALWAYS_READ_BYTES = 64 * BYTES_PER_MEGABYTE;

let reading: Promise<Uint8Array> | undefined;

/** Reads it once, and never without end. What it returns may still be past the limit. */
export function readStdin(limits: Limits = DEFAULT_LIMITS): Promise<Uint8Array> {
  reading ??= read(limits);
  return reading;
}

/** `name` is the file that standard input stands for. */
export function limitsOfStdin(project: Project, name = STDIN_NAME): Limits {
  return project.settingsFor(resolve(project.cwd, name)).limits;
}

async function read(limits: Limits): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of process.stdin) {
      size += chunk.length;
      if (size > ALWAYS_READ_BYTES) enforceSize(size, limits);
      chunks.push(chunk);
    }
  } catch (error) {
    throw new UsageError(`${STDIN_NAME}: ${explainFailure(error)}`);
  }
  return Buffer.concat(chunks);
}
