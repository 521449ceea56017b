import { type Assignment, type SentResult, work } from "../../workspace/run/threads/worker.ts";
import { addCheck } from "../commands/check.ts";
import { addFix } from "../commands/fix.ts";
import { depictIn, type Manner } from "../reporters/depiction.ts";
import { runCommands } from "../run-commands.ts";

export { PROFILES } from "../../rules/profiles.ts";
export { answerEdits } from "../hook/answer.ts";

export function checkOrFix(): Promise<void> {
  return runCommands([addCheck, addFix]);
}

export function assist(assignment: Assignment<Manner>, send: (results: SentResult[]) => void): Promise<void> {
  return work(assignment, depictIn(assignment.manner), send);
}
