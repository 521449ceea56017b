// Times proofmark beside rumdl and markdownlint-cli2 on copies of a folder: npm run bench -- FOLDER [--runs N] [--quick]
import { execFileSync, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { CLI, markdownIn, median } from "./measure.mjs";

const PEERS = ["rumdl@0.2.75", "markdownlint-cli2@0.22.1"];
/** rumdl's rules for the faults that `recommended` finds too. */
const NEAREST_RULES = "MD011,MD018,MD020,MD037,MD039,MD042,MD051,MD052,MD056,MD057,MD058";
const ONE_FILE_BYTES = 40_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "5" }, quick: { type: "boolean" } },
});
const source = positionals[0] && resolve(process.env.INIT_CWD ?? ".", positionals[0]);
const runs = Number(values.runs);
if (!source || !existsSync(source) || markdownIn(source).length === 0 || !(runs >= 1)) {
  console.error(
    "usage: npm run bench -- FOLDER [--runs N] [--quick]\nFOLDER must hold .md files. --quick leaves out markdownlint-cli2 and the ten copies.",
  );
  process.exit(2);
}

const peers = fileURLToPath(new URL("../node_modules/.cache/peers", import.meta.url));
const inPeers = (...parts) => join(peers, "node_modules", ...parts);
if (!existsSync(inPeers("markdownlint-cli2"))) {
  mkdirSync(peers, { recursive: true });
  writeFileSync(join(peers, "package.json"), "{}");
  execFileSync("npm", ["install", "--prefix", peers, ...PEERS], { stdio: ["ignore", 2, 2] });
}
const rumdlBinary = inPeers("@rumdl", readdirSync(inPeers("@rumdl"))[0], "rumdl");
const rumdl = [rumdlBinary, "check", "--no-cache", "--no-config", "."];
const markdownlint = [process.execPath, inPeers("markdownlint-cli2", "markdownlint-cli2-bin.mjs"), "**/*.{md,mdx,mdc}"];
const proofmark = (...args) => [process.execPath, CLI, ...args];

const work = mkdtempSync(join(tmpdir(), "proofmark-bench-"));
process.on("exit", () => rmSync(work, { recursive: true, force: true }));
const copy = (name) => {
  rmSync(join(work, name), { recursive: true, force: true });
  cpSync(source, join(work, name), { recursive: true });
  execFileSync("chmod", ["-R", "u+w", join(work, name)]);
};
const GNU_TIME = "/usr/bin/time";
const knowsMemory = spawnSync(GNU_TIME, ["-f", "%M", "true"]).status === 0;

function measure({ command, folder, input, before }) {
  before?.();
  const memoryFile = join(work, "memory");
  const [program, ...args] = knowsMemory ? [GNU_TIME, "-q", "-o", memoryFile, "-f", "%M", ...command] : command;
  const start = performance.now();
  const { status } = spawnSync(program, args, { cwd: join(work, folder), input, stdio: ["pipe", "ignore", "ignore"] });
  const milliseconds = performance.now() - start;
  if (status !== 0 && status !== 1) throw new Error(`${command.join(" ")} ended with ${status}`);
  return { milliseconds, megabytes: knowsMemory ? Number(readFileSync(memoryFile, "utf8")) / 1024 : Number.NaN };
}

/** The contenders run in turn, so that a slow minute slows them all. A ratio is to the first of the same round. */
function compare(title, rounds, contenders) {
  const results = Array.from({ length: rounds }, () => Object.values(contenders).map(measure));
  console.log(`\n${title}\n\n| Command | Median time | Median ratio | Peak memory |\n| --- | ---: | ---: | ---: |`);
  for (const [index, name] of Object.keys(contenders).entries()) {
    const time = median(results.map((round) => round[index].milliseconds)).toFixed(0);
    const ratio = median(results.map((round) => round[index].milliseconds / round[0].milliseconds)).toFixed(2);
    const memory = knowsMemory
      ? `${Math.max(...results.map((round) => round[index].megabytes)).toFixed(0)} MB`
      : "needs GNU time";
    console.log(`| ${name} | ${time} ms | ${ratio} | ${memory} |`);
  }
}

console.log(
  `Node ${process.versions.node}, ${availableParallelism()} cores, ${PEERS.join(", ")}. The peers run other rules.`,
);
copy("all");
compare("The folder", runs, {
  rumdl: { command: rumdl, folder: "all" },
  "rumdl, nearest rules": { command: [...rumdl, "--enable", NEAREST_RULES], folder: "all" },
  ...(!values.quick && { "markdownlint-cli2": { command: markdownlint, folder: "all" } }),
  "proofmark check": { command: proofmark("check"), folder: "all" },
});
compare("Fixing the folder", runs, {
  "proofmark check": { command: proofmark("check"), folder: "all" },
  "proofmark fix": { command: proofmark("fix"), folder: "fixed", before: () => copy("fixed") },
});

const distance = (path) => Math.abs(statSync(path).size - ONE_FILE_BYTES);
const [nearest] = markdownIn(source).sort((a, b) => distance(a) - distance(b));
const file = join(work, "one", "page.md");
mkdirSync(join(work, "one"));
const restore = () => writeFileSync(file, readFileSync(nearest));
restore();
writeFileSync(join(work, "one", ".proofmark.yaml"), "journal: false\n");
const payload = JSON.stringify({ hook_event_name: "PostToolUse", tool_name: "Write", tool_input: { file_path: file } });
compare(`One file of ${statSync(file).size} bytes, ${relative(source, nearest)}`, runs * 8, {
  "node -e 0": { command: [process.execPath, "-e", "0"], folder: "one" },
  "proofmark check": { command: proofmark("check", "page.md"), folder: "one" },
  "proofmark hook": {
    command: proofmark("hook"),
    folder: "one",
    input: payload,
    before: restore,
  },
});

if (!values.quick) {
  for (let index = 0; index < 10; index++) copy(join("ten", String(index)));
  compare("Ten copies", Math.min(runs, 3), {
    rumdl: { command: rumdl, folder: "ten" },
    "proofmark check": { command: proofmark("check"), folder: "ten" },
  });
}
