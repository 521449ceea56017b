// What the scripts that measure a corpus have in common: their arguments, its files, and a verdict against a bar.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));

/** The script's arguments. With too few, it prints `usage` and ends. */
export function requireArguments(usage, count = 1) {
  const given = process.argv.slice(2);
  if (given.length >= count) return given;
  console.error(`usage: ${usage}`);
  process.exit(2);
}

export function markdownIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

export const percent = (share) => Number((share * 100).toFixed(1));

/** Prints a measure's figures. One that misses its bar makes the script fail. */
export function report(name, isMet, figures, details = []) {
  console.log(`${isMet ? "met" : "MISSED"}: ${name} ${JSON.stringify(figures)}`);
  for (const line of details) console.log(`  ${line}`);
  if (!isMet) process.exitCode = 1;
}
