#!/usr/bin/env node
import { runHook } from "./hook/run.ts";
import { loadPrecompiled } from "./precompiled/load.ts";

/** Loads no more than the command needs. It is exported for the tests, which run many commands in one thread. */
export async function main(): Promise<void> {
  const [command, ...rest] = process.argv.slice(2);
  const asksForHelp = rest.includes("--help") || rest.includes("-h");
  // A hook runs after every edit of any file, so the engine is loaded only once the file is known to be Markdown.
  if (command === "hook" && !asksForHelp) return runHook(rest, () => precompiled().answerEdits);
  if (command === "check" || command === "fix") return precompiled().checkOrFix();
  const { runProgram }: typeof import("./program.ts") = await import(new URL("program.js", import.meta.url).href);
  return runProgram();
}

function precompiled(): typeof import("./precompiled/entry.ts") {
  return loadPrecompiled(new URL("precompiled/entry.cjs", import.meta.url));
}

void main();
