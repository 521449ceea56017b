// Converts a folder of Cursor rules to Claude Code and back, and fails if one is missed or loses its body or scope.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { AgentsEngine } from "../dist/agents.js";
import { report, requireArguments } from "./measure.mjs";

const [folder] = requireArguments("node bench/cursor-rules.mjs FOLDER");
const work = mkdtempSync(join(tmpdir(), "proofmark-rules-"));
const [start, middle, end] = ["start", "middle", "end"].map((name) => join(work, name));
cpSync(folder, join(start, ".cursor", "rules"), { recursive: true });

const engine = new AgentsEngine();
const there = await engine.convert({ source: "cursor", target: "claude", root: start, targetRoot: middle });
const back = await engine.convert({ source: "claude", target: "cursor", root: middle, targetRoot: end });

/** A rule's body, globs, description and `alwaysApply`. proofmark's own reader would hide its own mistakes. */
function partsOf(path) {
  const [, head, body] = /^---\n(.*?)\n---\n(.*)$/s.exec(readFileSync(path, "utf8").replaceAll("\r\n", "\n"));
  const globs = /^globs:(.*)/m
    .exec(head)[1]
    .replace(/([^\s,"[]*)\{(.*?)\}/g, (_, before, choices) => choices.split(",").map((choice) => before + choice))
    .split(",")
    .map((glob) => glob.replace(/^[\s["]+|[\s\]"]+$/g, ""));
  const description = /^description:(.*)/m.exec(head)[1].replace(/[^\p{L}\p{N}]/gu, "");
  return JSON.stringify([body.trim(), [...new Set(globs)], description, /^alwaysApply: true/m.test(head)]);
}

const outputOf = ({ written }, name) =>
  written.find(({ sourcePaths }) => basename(sourcePaths[0]) === name)?.path ?? "";
const names = readdirSync(folder).filter((name) => name.endsWith(".mdc"));
const changed = names.filter((name) => {
  const returned = outputOf(back, basename(outputOf(there, name)));
  return !returned || partsOf(returned) !== partsOf(join(folder, name));
});
rmSync(work, { recursive: true });

const isMet = names.length > 0 && changed.length === 0;
const warnings = there.warnings.length + back.warnings.length;
const figures = { rules: names.length, discovered: there.discovered.length, changed: changed.length, warnings };
report("Cursor rules to Claude and back", isMet, figures, changed);
