import { OTHER_FORMATS } from "../../workspace/paths.ts";
import type { answerEdits } from "./answer.ts";
import { type HookCall, readCall } from "./protocols.ts";

const MAX_PAYLOAD_BYTES = 1 << 26;
/** An agent writes its payload at once. */
const INPUT_TIMEOUT_MS = 5000;

/** Always exits 0, and prints to standard output only what the agent's protocol allows. */
export async function runHook(flags: readonly string[], loadEngine: () => typeof answerEdits): Promise<void> {
  let call: HookCall | undefined;
  try {
    const stray = flags.find((flag) => flag !== "--report-only");
    if (stray !== undefined) throw new Error(`unknown flag ${JSON.stringify(stray)}. Its one flag is --report-only.`);
    if (process.stdin.isTTY)
      throw new Error('an agent runs it, with JSON on standard input. "proofmark init --agent NAME" sets that up.');
    call = readCall(await readPayload());
    const files = call?.files.filter(({ path }) => !OTHER_FORMATS.test(path) && !path.includes("\0")) ?? [];
    if (!call || files.length === 0) return;
    const { context, problems } = await loadEngine()(files, { ...call, reportsOnly: flags.length > 0 });
    answer(call, context, problems);
  } catch (error) {
    answer(call, "", [error instanceof Error ? error.message : String(error)]);
  }
}

/** The agent may have stopped listening. */
const ignore = (): void => undefined;

function answer(call: HookCall | undefined, context: string, problems: readonly string[]): void {
  const notice = problems
    .map((problem) => `proofmark hook: ${problem.replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ").slice(0, 500)}`)
    .join("\n");
  if (notice) process.stderr.on("error", ignore).write(`${notice}\n`);
  const output = (context || notice) && call?.answer(context, notice);
  if (output) process.stdout.on("error", ignore).write(`${JSON.stringify(output)}\n`);
}

async function readPayload(): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  await new Promise((resolve) => {
    const timer = setTimeout(() => process.stdin.destroy(), INPUT_TIMEOUT_MS);
    const finish = (): void => resolve(clearTimeout(timer));
    process.stdin.on("end", finish).on("close", finish).on("error", finish);
    // What is too large is still drained, so that the agent's write does not fail.
    process.stdin.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_PAYLOAD_BYTES) chunks.push(chunk);
    });
  });
  try {
    return JSON.parse(
      Buffer.concat(chunks)
        .toString()
        .replace(/^\uFEFF/, ""),
    );
  } catch {
    return undefined;
  }
}
