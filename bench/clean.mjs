// Cleans every chat answer in a folder, and counts those that then reach the level Standard.
import { readFileSync } from "node:fs";
import { clean, validate } from "../dist/index.js";
import { markdownIn, report, requireArguments } from "./measure.mjs";

const BAR = 0.95;

const [folder] = requireArguments("node bench/clean.mjs FOLDER");
const isStandard = (text) => validate(text).level === "standard";
const read = (path) => readFileSync(path, "utf8");

const answers = markdownIn(folder);
const before = answers.map(read).filter(isStandard).length;
const failing = answers.filter((path) => !isStandard(clean(read(path)).text));
const after = answers.length - failing.length;
report("Standard after clean", after / answers.length >= BAR, { answers: answers.length, before, after }, failing);
