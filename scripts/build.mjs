// Builds dist, unless it is current. npm runs this before every `npx proofmark` in a checkout.
// Usage: node scripts/build.mjs [PART...], where a part is the name of a config in tsdown.config.ts. The default is all.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const ALL_PARTS = ["node", "types", "browser", "web"];
const INPUTS = [
  "src",
  "web",
  "scripts",
  "package.json",
  "tsconfig.json",
  "tsdown.config.ts",
  // npm's list of what is installed, some of which is bundled.
  "node_modules/.package-lock.json",
];
const LAST_BUILD = "node_modules/.cache/proofmark/last-build.json";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
// For `npm install --global` from a git URL, npm runs this without having installed the build's tools.
if (!existsSync("node_modules/tsdown"))
  execSync("npm ci --global=false --include=dev --ignore-scripts", { stdio: "inherit" });

const parts = process.argv.length > 2 ? process.argv.slice(2) : ALL_PARTS;
// The saved bytecode suits one version of Node.
const inputs = `${process.version} ${digestOf(INPUTS)}`;

if (!isCurrent()) {
  const { build } = await import("tsdown");
  await build({ filter: parts, logLevel: "warn" });
  mkdirSync(dirname(LAST_BUILD), { recursive: true });
  writeFileSync(LAST_BUILD, JSON.stringify({ parts, inputs, output: digestOf(["dist"]) }));
}

/** Contents are compared, not times, and those of dist too: something else may have built, edited or deleted it. */
function isCurrent() {
  try {
    const last = JSON.parse(readFileSync(LAST_BUILD, "utf8"));
    const hasParts = parts.every((part) => last.parts.includes(part));
    return hasParts && last.inputs === inputs && last.output === digestOf(["dist"]);
  } catch {
    return false;
  }
}

function digestOf(paths) {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesAt)) hash.update(`${file}\0`).update(readFileSync(file)).update("\0");
  return hash.digest("hex");
}

function filesAt(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesAt(join(path, name)));
}
