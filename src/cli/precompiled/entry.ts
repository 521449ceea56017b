// What must start fast: `check`, `fix`, the hook and the worker threads. load.ts loads it with saved bytecode.
import { addCheck } from "../commands/check.ts";
import { addFix } from "../commands/fix.ts";
import { runCommands } from "../run-commands.ts";

export { PROFILES } from "../../rules/profiles.ts";
export { work } from "../../workspace/run/threads.ts";
export { answerEdits } from "../hook/answer.ts";

export function checkOrFix(): Promise<void> {
  return runCommands([addCheck, addFix]);
}
