import { fstatSync, writeFileSync } from "node:fs";
import { explainFailure } from "../workspace/errors.ts";
import { EXIT } from "./exit-codes.ts";
import { printError } from "./terminal.ts";

/** Output that does not arrive whole ends the run with an error, unless its reader has merely left, as `head` does. */
export function guardOutput(): void {
  const { stdout, stderr } = process;
  stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    printError(`standard output: ${explainFailure(error)}`);
    process.exit(EXIT.failure);
  });
  // With standard error gone, there is nowhere to report that.
  stderr.on("error", () => undefined);
  // Node takes a write to a file for a success even when a full disk cuts it short.
  if (fstatSync(stdout.fd).isFile()) stdout._write = writeAll;
}

function writeAll(chunk: Buffer, _: BufferEncoding, done: (error?: Error) => void): void {
  try {
    writeFileSync(process.stdout.fd, chunk);
  } catch (error) {
    done(error as Error);
    return;
  }
  done();
}
