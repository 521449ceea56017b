// Runs the commands that must start fast on this project's own pages, and saves the bytecode that V8 made for them.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const dist = resolve(process.argv[2]);
const { CACHE_ENDING, chunks, loadPrecompiled } = await import(pathToFileURL(join(dist, "loader.js")).href);
const { checkOrFix, answerEdits } = loadPrecompiled(join(dist, "precompiled", "entry.cjs"));

process.stdout.write = () => true;
process.stderr.write = () => true;
for (const command of ["check examples docs README.md", "check examples --format json", "fix --diff examples"]) {
  process.argv = [process.execPath, "proofmark", ...command.split(" "), "--no-journal"];
  await checkOrFix();
}
// As an edit that changed nothing, so that nothing is recorded.
const edit = { path: resolve("README.md"), original: readFileSync("README.md", "utf8") };
await answerEdits([edit], { cwd: process.cwd(), folders: [], reportsOnly: true });

for (const [path, { script }] of chunks) writeFileSync(path + CACHE_ENDING, script.createCachedData());
process.exitCode = 0;
