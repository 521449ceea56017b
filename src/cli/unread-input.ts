import { fstatSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { UsageError } from "../workspace/errors.ts";
import { unlessFailing } from "../workspace/file-tree.ts";
import type { RunFlags } from "./run-options.ts";
import { printNote } from "./terminal.ts";

const REMEDY = "Give - as the path to read it, or . for the working folder.";

/**
 * For a run with no path, which takes the working folder and may have been meant for what is piped in.
 * `check` only looks at what standard input is: in a git hook or a shell loop, the text there is someone else's.
 */
export async function heedUnreadInput(
  action: "check" | "fix",
  paths: readonly string[],
  { stdinFilename, changed, shard }: RunFlags,
): Promise<void> {
  if (paths.length > 0 || stdinFilename !== undefined || changed || shard) return;
  const stats = unlessFailing(() => fstatSync(0));
  if (!stats) return;
  const isStream = stats.isFIFO() || stats.isSocket();
  let state: State = isStream ? "open" : "empty";
  if (stats.size > 0 && (isStream || stats.isFile())) state = "text";
  else if (isStream && action === "fix") state = await listenOnce();

  if (state === "text" && action === "fix")
    throw new UsageError(`there is text on standard input, but no path, so nothing was fixed. ${REMEDY}`);
  // Programs start a command on a socket, and CI on a pipe, with nothing to send.
  if (state === "text" || (state === "open" && stats.isFIFO() && !process.env.CI))
    printNote(`standard input is not read. ${REMEDY}`);
}

type State = "text" | "open" | "empty";

/** What has arrived by now. It never waits, since a pipe may stay open and bring nothing. */
async function listenOnce(): Promise<State> {
  let state: State = "open";
  process.stdin
    .once("data", () => {
      state = "text";
      process.stdin.destroy();
    })
    .once("end", () => {
      state = "empty";
    })
    .on("error", () => undefined);
  // The event loop polls for input between two turns.
  await nextTurn();
  await nextTurn();
  process.stdin.destroy();
  return state;
}
