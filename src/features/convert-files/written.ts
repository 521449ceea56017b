import { mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { digestOf } from "../../workspace/digest.ts";
import { unlessFailing } from "../../workspace/file-tree.ts";
import { stateFolder } from "../../workspace/paths.ts";

// A result bears no mark, so a digest of it is kept in the user's state folder, where no site publishes it.

/** One file for each result, so that two runs need no lock. */
function recordOf(path: string): string {
  return join(stateFolder(), "converted", digestOf(realpathSync(path), 32));
}

/** Whether `content`, which the file at `path` holds, is what a conversion left there. */
export function wasWritten(path: string, content: Uint8Array): boolean {
  return unlessFailing(() => readFileSync(recordOf(path), "utf8")) === digestOf(content);
}

/** Without a state folder, the only cost is that the next run needs --force. */
export function noteWritten(path: string, content: Uint8Array): void {
  unlessFailing(() => {
    const record = recordOf(path);
    mkdirSync(dirname(record), { recursive: true, mode: 0o700 });
    writeFileSync(record, digestOf(content));
  });
}
