// The thread of run-in-thread.ts. It gives each run the arguments, environment and standard streams of a new process.
const { Console } = require("node:console");
const { Readable, Writable } = require("node:stream");
const { receiveMessageOnPort, workerData } = require("node:worker_threads");

const { cli, port, requested, answered } = workerData;
let main;
let run;

// As in a process, a run is over when the event loop has nothing left to do.
process.on("beforeExit", () => {
  answer(false);
  setImmediate(runNext);
});
process.on("exit", () => answer(true));
process.on("uncaughtException", (error) => {
  console.error(error);
  process.exit(1);
});
runNext();

function runNext() {
  while (Atomics.load(requested, 0) === 0) Atomics.wait(requested, 0, 0);
  Atomics.store(requested, 0, 0);
  const { words, env, input } = receiveMessageOnPort(port).message;
  run = { stdout: [], stderr: [], testsEnv: { ...process.env } };
  const streams = {
    stdin: Readable.from(input.length > 0 ? [Buffer.from(input)] : [], { objectMode: false }),
    stdout: collector(1, run.stdout),
    stderr: collector(2, run.stderr),
  };
  for (const [name, value] of Object.entries(streams)) Object.defineProperty(process, name, { value });
  globalThis.console = new Console(streams);
  process.argv = [process.execPath, cli, ...words];
  process.exitCode = undefined;
  replaceEnv(env);
  // Loading the command runs it for the first time.
  if (main) main();
  else ({ main } = require(cli));
}

function answer(hasExited) {
  replaceEnv(run.testsEnv);
  const [stdout, stderr] = [run.stdout, run.stderr].map((chunks) => Buffer.concat(chunks));
  port.postMessage({ status: process.exitCode ?? 0, stdout, stderr, hasExited });
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
}

function collector(fd, chunks) {
  const write = (chunk, _, done) => {
    chunks.push(Buffer.from(chunk));
    done();
  };
  return Object.assign(new Writable({ write }), { fd });
}

function replaceEnv(env) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
}
