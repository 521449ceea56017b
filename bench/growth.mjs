// What ten times the input costs, and how soon input past a limit is refused.
// Usage, after a build: npm run bench:growth -- [FILTER] [--kilobytes 100] [--seconds 60] [--all]
// FILTER is a regular expression for "shape: operation", such as "^table: (check|fix)" or "refusal".
import { fork, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import * as library from "../dist/index.js";
import { outlineFile } from "../src/features/editing/read.ts";
import { openFile } from "../src/workspace/changes/open.ts";
import { Project } from "../src/workspace/project.ts";
import { operationsOn, PAST_LIMITS, REFUSING_COMMANDS, SHAPES } from "./growth-cases.mjs";
import { CLI, median } from "./measure.mjs";

/** A case is listed when it grows by more than this, and takes long enough for that not to be noise. */
const STEEP_RATIO = 20;
const NOISE_MILLISECONDS = 100;
const HEAP_MEGABYTES = 256;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    kilobytes: { type: "string", default: "100" },
    seconds: { type: "string", default: "60" },
    all: { type: "boolean" },
    folder: { type: "string" },
  },
});
const filter = new RegExp(positionals[0] ?? "");
const size = Number(values.kilobytes) * 1000;
const timeout = Number(values.seconds) * 1000;
if (!(size > 0 && timeout > 0)) {
  console.error("usage: npm run bench:growth -- [FILTER] [--kilobytes N] [--seconds N] [--all]");
  process.exit(2);
}

/** Processor time, since other work on the machine stretches the time on the clock. */
function cost(operation, text) {
  const before = process.cpuUsage();
  operation(text);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** The child's side. It is a process of its own so that a case that hangs can be ended. */
function measureOnRequest(folder) {
  const outline = (text) => {
    writeFileSync(join(folder, "page.md"), text);
    outlineFile(openFile(new Project({ cwd: folder, flags: {} }), "page.md"));
  };
  const build = { ...library, outline };
  process.on("message", ({ shape, name }) => {
    const operation = operationsOn(shape, build).get(name);
    try {
      operation(SHAPES[shape](size / 20)); // Warms the compiler up.
      process.send({ small: cost(operation, SHAPES[shape](size / 10)), large: cost(operation, SHAPES[shape](size)) });
    } catch (error) {
      process.send({ failure: error.message });
    }
  });
  process.send("ready");
}

function replyOf(child) {
  return new Promise((resolve) => {
    const timer = setTimeout(() => child.kill("SIGKILL"), timeout);
    const finish = (reply) => {
      clearTimeout(timer);
      child.removeAllListeners("exit").removeAllListeners("message");
      resolve(reply);
    };
    child.on("message", finish);
    child.on("exit", () => finish({ failure: child.killed ? `over ${values.seconds} s` : "crashed", hasEnded: true }));
  });
}

async function measureGrowth(folder) {
  const cases = Object.keys(SHAPES)
    .flatMap((shape) => [...operationsOn(shape).keys()].map((name) => ({ shape, name })))
    .filter(({ shape, name }) => filter.test(`${shape}: ${name}`));
  if (cases.length === 0) return;
  console.log(
    `| Shape | Operation | ${size / 10_000} KB | ${size / 1000} KB | Ratio |\n| --- | --- | ---: | ---: | ---: |`,
  );
  const ratios = [];
  let child;
  for (const { shape, name } of cases) {
    if (!child) {
      // With the compiler and the collector on one thread, their time goes to the case that caused it.
      const execArgv = [...process.execArgv, "--single-threaded"];
      child = fork(fileURLToPath(import.meta.url), ["--kilobytes", values.kilobytes, "--folder", folder], { execArgv });
      await replyOf(child);
    }
    child.send({ shape, name });
    const { small, large, failure, hasEnded } = await replyOf(child);
    if (hasEnded) child = undefined;
    if (failure) {
      console.log(`| ${shape} | ${name} | | ${failure} | |`);
      continue;
    }
    const ratio = large / small;
    ratios.push(ratio);
    if (values.all || (ratio > STEEP_RATIO && large > NOISE_MILLISECONDS))
      console.log(`| ${shape} | ${name} | ${small.toFixed(0)} ms | ${large.toFixed(0)} ms | ${ratio.toFixed(0)} |`);
  }
  child?.kill();
  console.log(
    `\n${ratios.length} of ${cases.length} cases finished. The median ratio is ${median(ratios)?.toFixed(1)}.\n`,
  );
}

function measureRefusals(folder) {
  const commands = REFUSING_COMMANDS.filter((command) => filter.test(`refusal: ${command}`));
  if (commands.length === 0) return;
  const limits = Object.keys(PAST_LIMITS);
  console.log(
    `| Refusal, with a heap of ${HEAP_MEGABYTES} MB | ${limits.join(" | ")} |\n| --- |${" ---: |".repeat(limits.length)}`,
  );
  for (const command of commands) {
    const times = limits.map((limit) => {
      writeFileSync(join(folder, "AGENTS.md"), PAST_LIMITS[limit]());
      const args = [`--max-old-space-size=${HEAP_MEGABYTES}`, CLI, ...command.split(" ")];
      const start = performance.now();
      const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, timeout, encoding: "utf8" });
      return `${stdout}${stderr}`.includes(limit) ? `${(performance.now() - start).toFixed(0)} ms` : "not refused";
    });
    console.log(`| ${command} | ${times.join(" | ")} |`);
  }
}

if (values.folder) measureOnRequest(values.folder);
else {
  const folder = mkdtempSync(join(tmpdir(), "proofmark-growth-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  await measureGrowth(folder);
  measureRefusals(folder);
}
