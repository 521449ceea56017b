// Cleans every answer in a folder, and fails if under 95% of them then reach Standard.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { clean, validate } from "../dist/index.js";

const [folder] = process.argv.slice(2);
const isStandard = (text) => validate(text).level === "standard";

const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".md"));
const answers = names.map((name) => readFileSync(join(folder, name), "utf8"));
const before = answers.filter(isStandard).length;
const short = names.filter((_, index) => !isStandard(clean(answers[index]).text));
const isMet = names.length > 0 && short.length <= names.length * 0.05;

const figures = { answers: names.length, before, after: names.length - short.length };
console.log(`${isMet ? "met" : "MISSED"}: Standard after clean ${JSON.stringify(figures)}`, ...short);
if (!isMet) process.exitCode = 1;
