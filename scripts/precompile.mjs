// Saves V8's bytecode beside the chunks of dist/precompiled. V8 compiles a function only when it is first called, so
// this first runs the commands on the project's own pages and on the rules' examples.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const dist = resolve(process.argv[2]);
const { BYTECODE_EXTENSION, chunks, loadPrecompiled } = await import(pathToFileURL(join(dist, "loader.js")).href);
const { checkOrFix, answerEdits, PROFILES } = loadPrecompiled(join(dist, "precompiled", "entry.cjs"));

process.stdout.write = () => true;
process.stderr.write = () => true;
async function run(...words) {
  process.argv = [process.execPath, "proofmark", ...words, "--no-journal"];
  await checkOrFix();
}
await run("check", "examples", "docs", "README.md");
await run("check", "examples", "--format", "json");
await run("fix", "--diff", "examples");

// A site with a config, in which every rule finds something.
const site = mkdtempSync(join(tmpdir(), "proofmark-build-"));
try {
  mkdirSync(join(site, "docs"));
  writeFileSync(join(site, ".proofmark.yaml"), 'exclude: ["built/**"]\nrules:\n  secret: error\n');
  writeFileSync(join(site, "mkdocs.yml"), "# A site\nplugins:\n  - search\n  - tags: { a: 'b' }\ncopyright: >\n  c\n");
  const examples = PROFILES.get("recommended").rules.flatMap((rule) => rule.examples);
  for (const [index, { bad }] of examples.entries()) writeFileSync(join(site, `${index}.md`), bad);
  writeFileSync(join(site, "docs", "page.md"), readFileSync("README.md"));
  writeFileSync(join(site, "page.mdx"), readFileSync("README.md"));
  await run("check", site);
} finally {
  rmSync(site, { recursive: true });
}
// As an edit that changed nothing, so that nothing is recorded.
const edit = { path: resolve("README.md"), original: readFileSync("README.md", "utf8") };
await answerEdits([edit], { cwd: process.cwd(), folders: [], reportsOnly: true });

for (const [path, { script }] of chunks) writeFileSync(path + BYTECODE_EXTENSION, script.createCachedData());
// The runs found errors, which are no failure of the build.
process.exitCode = 0;
