import { addCheck } from "../commands/check.ts";
import { addFix } from "../commands/fix.ts";
import { runCommands } from "../run-commands.ts";

export { PROFILES } from "../../rules/profiles.ts";
export { work as assist } from "../../workspace/run/threads.ts";
export { answerEdits } from "../hook/answer.ts";

export function checkOrFix(): Promise<void> {
  return runCommands([addCheck, addFix]);
}
