import { MessageChannel, receiveMessageOnPort, SHARE_ENV, Worker } from "node:worker_threads";

const TIMEOUT_MS = 120_000;

let thread: ReturnType<typeof startThread> | undefined;

/**
 * Runs the built command as `spawnSync` would, but in a thread that stays warm from one run to the next: starting Node
 * and loading the command take over ten times as long as most runs. It is a thread so that the caller can block on it.
 */
export function runInThread(cli, words, { cwd, env, input = "", encoding }) {
  thread ??= startThread(cli);
  const { worker, port, requested, answered } = thread;
  const ownFolder = process.cwd();
  // The working folder belongs to the process, and only the main thread may change it.
  process.chdir(cwd);
  port.postMessage({ words, env, input });
  Atomics.store(answered, 0, 0);
  Atomics.store(requested, 0, 1);
  Atomics.notify(requested, 0);
  // The notice of the last answer may come this late, so being woken is not enough.
  while (Atomics.wait(answered, 0, 0, TIMEOUT_MS) === "ok");
  process.chdir(ownFolder);

  const result = receiveMessageOnPort(port)?.message;
  if (!result || result.hasExited) {
    worker.terminate();
    thread = undefined;
  }
  if (!result) throw new Error(`proofmark ${words.join(" ")} did not end`);
  const decode = (bytes) => (encoding === "buffer" ? Buffer.from(bytes) : Buffer.from(bytes).toString(encoding));
  return { status: result.status, signal: null, stdout: decode(result.stdout), stderr: decode(result.stderr) };
}

function startThread(cli) {
  const { port1: port, port2 } = new MessageChannel();
  const [requested, answered] = [0, 1].map(() => new Int32Array(new SharedArrayBuffer(4)));
  const worker = new Worker(new URL("command-thread.cjs", import.meta.url), {
    workerData: { cli, port: port2, requested, answered },
    transferList: [port2],
    // With a copy of the environment, `os.homedir()` would not see a run's HOME.
    env: SHARE_ENV,
    execArgv: [],
    // Node would otherwise ask the streams that each run replaces for more output.
    stdout: true,
    stderr: true,
  });
  worker.unref();
  return { worker, port, requested, answered };
}
