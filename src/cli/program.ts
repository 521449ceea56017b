import { addAgents } from "./commands/agents.ts";
import { addCheck } from "./commands/check.ts";
import { addClean } from "./commands/clean.ts";
import { addConvert } from "./commands/convert.ts";
import { addDoc } from "./commands/doc.ts";
import { addExplain } from "./commands/explain.ts";
import { addFix } from "./commands/fix.ts";
import { addHook } from "./commands/hook.ts";
import { addInit } from "./commands/init.ts";
import { addLog } from "./commands/log.ts";
import { addLsp } from "./commands/lsp.ts";
import { addMcp } from "./commands/mcp.ts";
import { addServe } from "./commands/serve.ts";
import { addStatus } from "./commands/status.ts";
import { addValidate } from "./commands/validate.ts";
import { runCommands } from "./run-commands.ts";

export function runProgram(): Promise<void> {
  return runCommands([
    addCheck,
    addFix,
    addClean,
    addValidate,
    addConvert,
    addDoc,
    addAgents,
    addExplain,
    addInit,
    addStatus,
    addLog,
    addHook,
    addMcp,
    addLsp,
    addServe,
  ]);
}
