import type { Document } from "../../../document/document.ts";
import type { Fence } from "../../../document/fences.ts";
import { KNOWN_LANGUAGES } from "../../../document/languages.ts";
import { isBlank, type Line } from "../../../document/lines.ts";
import { isEscaped } from "../../../document/prose.ts";
import { anyOf } from "../../../document/search.ts";
import { matchesOf, spanOfMatch } from "../../../document/span.ts";
import { closest } from "../../../document/tree.ts";
import type { FaultOf } from "./faults.ts";
import {
  canClose,
  type FenceLine,
  fenceLinesAfter,
  fenceLinesOf,
  nextFenceLine,
  pairOffFrom,
  roleOf,
} from "./fence-lines.ts";

type OpenerFault = FaultOf<"glued-opener" | "swallowed-opener">;

/** Openers that the parser did not see as such, in order. */
export function findMissedOpeners(document: Document): OpenerFault[] {
  return [...findGluedOpeners(document), ...findSwallowedOpeners(document)].sort(
    (a, b) => a.opener.start - b.opener.start,
  );
}

/** Backticks and a language that end a line which they do not open: "Run this:```sh". */
const TRAILING_OPENER = /(```(?<!````)(?<!^ *```)`*)([\w+#-]*)[ \t]*$/gm;

function findGluedOpeners(document: Document): OpenerFault[] {
  const faults: OpenerFault[] = [];
  for (const match of matchesOf(document.masked, TRAILING_OPENER)) {
    const [, run = "", language = ""] = match;
    const leaf = document.leafAt(match.index);
    const line = document.lines.at(match.index);
    const isRepeat = KNOWN_LANGUAGES.has(language) && isProseBelow(document, faults.at(-1), line);
    const isProse = leaf?.type === "text" || (leaf?.type === "inlineCode" && leaf.start === match.index);
    if (!leaf || !(isProse || isRepeat) || closest(leaf, "table")) continue;
    const before = document.text.slice(line.start, match.index);
    const followsText = !isBlank(before.replace(/[\u200B\uFEFF]/g, ""));
    if (!followsText || before.includes(run) || isEscaped(document.text, match.index)) continue;

    // A fence may also be mentioned, as in "Open a block with ```".
    const closer = spareCloserBelow(document, line, run);
    const hasCodeBelow = !document.lines.isBlank(line.number + 1);
    const opensBlock = closer ? hasCodeBelow || language !== "" : hasCodeBelow && introducesCode(before, language);
    if (!opensBlock) continue;
    const lastLine = (closer?.line ?? line).number;
    faults.push({ kind: "glued-opener", opener: spanOfMatch(match), closer, lastLine, isRepeat });
  }
  return faults;
}

/** Whether `line` is in the prose below a block with a glued opener, whatever the parser made of that prose. */
function isProseBelow(document: Document, previous: OpenerFault | undefined, line: Line): boolean {
  const closer = previous?.closer;
  if (!closer || closer.column > 0 || line.number <= closer.line.number || !/^\p{L}/u.test(line.text)) return false;
  return (nextFenceLine(document, closer.line.number)?.line.number ?? 0) > line.number;
}

/** The next fence line, if it fits `run` and has no block of its own to open. */
function spareCloserBelow(document: Document, line: Line, run: string): FenceLine | undefined {
  const following = fenceLinesAfter(document, line.number);
  const [closer] = following;
  if (!closer || !canClose(closer, { run })) return undefined;
  return pairOffFrom(following, 1) || roleOf(document, closer) === "closer" ? closer : undefined;
}

/** A known language, behind a colon or a full stop. */
function introducesCode(before: string, language: string): boolean {
  return language !== "" && KNOWN_LANGUAGES.has(language.toLowerCase()) && /[:：.。][*_]*\s*$/.test(before.slice(-8));
}

/** Pairs of fence lines whose first the parser took for part of a paragraph or of HTML. */
function findSwallowedOpeners(document: Document): OpenerFault[] {
  const faults: OpenerFault[] = [];
  const all = fenceLinesOf(document);
  for (let index = 0; index < all.length; index++) {
    const opener = all[index];
    const closer = all[index + 1];
    if (!opener || !closer || !canClose(closer, opener)) continue;
    const leaf = document.leafAt(opener.start);
    if (leaf?.type !== "text" && leaf?.type !== "inlineCode" && leaf?.type !== "html") continue;
    faults.push({ kind: "swallowed-opener", opener, closer, lastLine: closer.line.number });
    index++;
  }
  return faults;
}

/** "```python import os". Attributes, a title or a file name may rightly follow the language. */
export function findGluedCode(document: Document, fence: Fence): FaultOf<"glued-code"> | undefined {
  const { node, opener } = fence;
  const infoStart = opener.start + fence.run.length;
  const hasOnlyLanguage = opener.end === infoStart + fence.language.length && /^[a-z]*$/.test(fence.language);
  if (hasOnlyLanguage) return undefined;
  const info = document.text.slice(infoStart, opener.end).trimEnd();
  const [head = "", language = ""] = /^ ?([a-z][a-z\d+]*)[ \t]*/i.exec(info) ?? [];
  const rest = info.slice(head.length);
  if (rest === "" || !KNOWN_LANGUAGES.has(language.toLowerCase()) || QUOTED_ATTRIBUTE.test(rest)) return undefined;

  const isEmptyBlock = node.value === "" && fence.closeLine !== undefined;
  const isOnlyContent = isEmptyBlock && head.endsWith(" ") && !OTHER_ATTRIBUTE.test(rest);
  // "```sh npm install" over the line "npm install kettle"
  const isTitle = rest.includes(" ") && node.value.includes(rest.split(" ", 2).join(" "));
  if (!isOnlyContent && (isTitle || !STARTS_CODE.test(rest))) return undefined;
  const languageEnd = infoStart + head.trimEnd().length;
  return { kind: "glued-code", fence, languageEnd, codeStart: infoStart + head.length, lastLine: fence.openLine };
}

/** `title="app.js"` */
const QUOTED_ATTRIBUTE = /^\w+ *= *["'{]/;
/** `lines=3`, `{1,3}`, `[npm]` */
const OTHER_ATTRIBUTE = /^[\w-]+=|^[{[]/;

const STARTS_CODE = anyOf(
  /^(?:import|from|def|class|const|let|var|function|fn|func|package|public|use|using|SELECT|CREATE|INSERT) +\S/,
  /^(?:npm|npx|pip|git|cd|sudo|curl|echo|docker|export|graph|flowchart) +\S/,
  /^\w[\w.]*\(.*\)|^[\w.]+ += /, // `start()`, `x = 1`
  /^(?:#!\/|#include|<[?!a-z]|\$ )/, // `#!/bin/sh`, `<?php`, `<div>`, `$ make`
  /^(?:\{\s*"|[{[]$)/, // JSON
);
