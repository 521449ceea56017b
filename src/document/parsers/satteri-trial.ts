// biome-ignore-all lint/style/noRestrictedGlobals: Like the native parser that it guards, this is in no browser build.

import { LimitError } from "../limits.ts";
import { FENCE_RUN } from "../syntax.ts";
import { positionAt } from "./failure.ts";

/**
 * The native MDX parser recurses on JavaScript without a limit, and a stack overflow there ends the process. Where a
 * script ends cannot be told without parsing it, so a text that could go that deep is tried in another process first.
 */
export function guardMdx(text: string, options: object): void {
  const slowBrace = braceBeforeOpenTags(text);
  if (slowBrace !== undefined || mayOverflow(text)) parseInSubprocess(text, options, slowBrace);
}

/** Less than the real parse has: 4 MB in a worker thread, and 8 in the main one. */
const TRIAL_STACK_MB = 3;
const SAFE_STACK_BYTES = 2_500_000;

/** What can open a level of JavaScript, with the most stack that one such level was measured to take. */
const LEVEL_BYTES: readonly (readonly [RegExp, number])[] = [
  [/[([{@]|\\u|\b(?:await|class|delete|do|else|in|instanceof|new|typeof|void|yield)\b/g, 1700],
  [/[:<]/g, 750],
  [/[-!~+*=?>`&|^%/]/g, 400],
  [/\./g, 100],
];
const MAX_BYTES_PER_CHARACTER = 1700;

/** Assumes the worst: that all after the first script's start is one script, in which nothing ever closes. */
export function mayOverflow(text: string): boolean {
  if (text.length * MAX_BYTES_PER_CHARACTER <= SAFE_STACK_BYTES) return false;
  const start = text.search(/\{|import|export/);
  let bytes = 0;
  for (const [opener, cost] of start === -1 ? [] : LEVEL_BYTES) {
    for (opener.lastIndex = start; opener.test(text); ) {
      bytes += cost;
      if (bytes > SAFE_STACK_BYTES) return true;
    }
  }
  return false;
}

/** The parser's time doubles with each tag that is left open after a brace: 22 `<br>` take half a second. */
const MAX_OPEN_TAGS = 16;
const BRACES_AND_TAGS = new RegExp(
  [
    // Fenced code, code spans and escapes are matched only to be skipped.
    String.raw`^ {0,3}(${FENCE_RUN})[^\x60\n]*\n[\s\S]*?\n {0,3}\1|\x60[^\x60\n]*\x60|\\.`,
    String.raw`[{}]|<\/|\/>|<(?=[\p{L}_$>])`,
  ].join("|"),
  "gmu",
);

/** The offset of a brace, outside code, after which too many tags stay open. */
function braceBeforeOpenTags(text: string): number | undefined {
  if (!text.includes("{") || !text.includes("<")) return undefined;
  const open: number[] = [];
  let tags = 0;
  for (const { 0: token, index } of text.matchAll(BRACES_AND_TAGS)) {
    const isInTag = text[open.at(-1) ?? -1] === "<";
    if (token === "{") open.push(index);
    else if (token === "}" && !isInTag) open.pop();
    else if (token === "<" && open.length > 0) {
      open.push(index);
      if (++tags > MAX_OPEN_TAGS) return open[0];
    } else if ((token === "</" || token === "/>") && isInTag) {
      open.pop();
      tags--;
    }
  }
  return undefined;
}

/** It parses in a thread, whose stack can be sized on every system. A syntax error is for the real parse to find. */
const TRIAL = `
const [parser, options] = process.argv.slice(1);
const workerData = { parser, options: JSON.parse(options), text: require("node:fs").readFileSync(0, "utf8") };
const parse = \`
  const { parser, options, text } = require("node:worker_threads").workerData;
  import(parser).then(({ mdxToMdast }) => { try { mdxToMdast(text, options); } catch {} });\`;
new (require("node:worker_threads").Worker)(parse, { eval: true, workerData, resourceLimits: { stackSizeMb: ${TRIAL_STACK_MB} } });`;

const BASE_TIMEOUT_MS = 5000;
const CHARACTERS_PER_MS = 20;

/** Throws a LimitError unless a process of its own survives parsing `text`. With a `slowBrace` it must also be in time. */
export function parseInSubprocess(text: string, options: object, slowBrace?: number): void {
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { createRequire } = process.getBuiltinModule("node:module");
  const { pathToFileURL } = process.getBuiltinModule("node:url");
  const parser = pathToFileURL(createRequire(import.meta.url).resolve("satteri")).href;
  const { status, error, pid } = spawnSync(process.execPath, ["--eval", TRIAL, parser, JSON.stringify(options)], {
    input: text,
    stdio: ["pipe", "ignore", "ignore"],
    // In an editor, the program that runs this may be Electron.
    env: { ...process.env, NODE_OPTIONS: "", ELECTRON_RUN_AS_NODE: "1" },
    windowsHide: true,
    killSignal: "SIGKILL",
    timeout: slowBrace === undefined ? undefined : BASE_TIMEOUT_MS + Math.round(text.length / CHARACTERS_PER_MS),
  });
  if (status === 0) return;
  if (slowBrace !== undefined && error && "code" in error && error.code === "ETIMEDOUT") {
    const problem = `the MDX parser does not get past the "{" in line ${positionAt(text, slowBrace).line}, after which many tags stay open`;
    throw new LimitError("maxNesting", problem, 'Write that brace as "\\{", or close the tags.');
  }
  if (!pid && error) {
    const problem = `it might crash the MDX parser, and no process could be started to try that (${error.message})`;
    throw new LimitError("maxNesting", problem, "Allow child processes, or split or exclude it.");
  }
  const remedy = "Look for an expression that is nested very deeply or a closing tag inside a list, or exclude it.";
  throw new LimitError("maxNesting", "it crashes the MDX parser", remedy);
}
