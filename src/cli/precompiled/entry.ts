import { addCheck } from "../commands/check.ts";
import { addFix } from "../commands/fix.ts";
import { runCommands } from "../run-commands.ts";

export { work } from "../../project/threads/worker.ts";
export { answerEdits } from "../hook/answer.ts";

export function checkOrFix(): Promise<void> {
  return runCommands([addCheck, addFix]);
}
