import type { Document } from "../../../document/document.ts";
import type { Fence } from "../../../document/fences.ts";
import { KNOWN_LANGUAGES } from "../../../document/languages.ts";
import { isBlank, type Line } from "../../../document/lines.ts";
import { isEscaped } from "../../../document/prose.ts";
import { matchesOf, spanOfMatch } from "../../../document/span.ts";
import { closest } from "../../../document/tree.ts";
import type { FaultOf } from "./faults.ts";
import { countBareRun, fenceLinesAfter, fenceLinesOf, stanceOf } from "./fence-lines.ts";

export type OpenerFault = FaultOf<"glued-opener" | "swallowed-opener">;

/** Openers that the parser did not see as such, in order. */
export function findMissedOpeners(document: Document): OpenerFault[] {
  return [...findGluedOpeners(document), ...findSwallowedOpeners(document)].sort(
    (a, b) => a.opener.start - b.opener.start,
  );
}

function findGluedOpeners(document: Document): OpenerFault[] {
  const faults: OpenerFault[] = [];
  for (const match of matchesOf(document.masked, /(```(?<!````)(?<!^ *```)`*)([\w+#-]*)[ \t]*$/gm)) {
    const [, run = "", language = ""] = match;
    const leaf = document.leafAt(match.index);
    const line = document.lines.at(match.index);
    const follows = KNOWN_LANGUAGES.has(language) && followsGlued(document, faults.at(-1), line);
    const isProse = leaf?.type === "text" || (leaf?.type === "inlineCode" && leaf.start === match.index);
    if (!leaf || !(isProse || follows)) continue;
    const before = document.text.slice(line.start, match.index);
    if (
      isBlank(before.replace(/[\u200B\uFEFF]/g, "")) ||
      before.includes(run) ||
      isEscaped(document.text, match.index) ||
      closest(leaf, "table")
    )
      continue;

    const following = fenceLinesAfter(document, line.number);
    const closer = following[0]?.info === "" && following[0].run.startsWith(run) ? following[0] : undefined;
    const isSpare = closer && (countBareRun(following, 1) % 2 === 0 || stanceOf(document, closer) === "closes");
    const hasCodeBelow = !document.lines.isBlank(line.number + 1);
    const introducesCode =
      language !== "" && KNOWN_LANGUAGES.has(language.toLowerCase()) && /[:：.。][*_]*\s*$/.test(before.slice(-8));
    if (isSpare ? hasCodeBelow || language !== "" : hasCodeBelow && introducesCode) {
      const lastLine = isSpare ? closer.line.number : line.number;
      faults.push({
        kind: "glued-opener",
        opener: spanOfMatch(match),
        closer: isSpare ? closer : undefined,
        lastLine,
        follows,
      });
    }
  }
  return faults;
}

/** Whether `line` is in the prose below a block with a glued opener, whatever the parser made of that prose. */
function followsGlued(document: Document, previous: OpenerFault | undefined, line: Line): boolean {
  const closer = previous?.closer;
  if (!closer || closer.column > 0 || line.number <= closer.line.number || !/^\p{L}/u.test(line.text)) return false;
  return (fenceLinesAfter(document, closer.line.number, 1)[0]?.line.number ?? 0) > line.number;
}

function findSwallowedOpeners(document: Document): OpenerFault[] {
  const faults: OpenerFault[] = [];
  const all = fenceLinesOf(document);
  for (let index = 0; index < all.length; index++) {
    const opener = all[index];
    const closer = all[index + 1];
    if (!opener || closer?.info !== "" || !closer.run.startsWith(opener.run)) continue;
    const leaf = document.leafAt(opener.start);
    if (leaf?.type !== "text" && leaf?.type !== "inlineCode" && leaf?.type !== "html") continue;
    faults.push({ kind: "swallowed-opener", opener, closer, lastLine: closer.line.number });
    index++;
  }
  return faults;
}

// What may follow a language: `title="x"`, `{1,3}`, `showLineNumbers`, `[tab]`, a file name.
const STARTS_CODE =
  /^(?:(?:import|from|def|class|const|let|var|function|fn|func|package|public|use|using|SELECT|CREATE|INSERT|npm|npx|pip|git|cd|sudo|curl|echo|docker|export|graph|flowchart) +\S|\w[\w.]*\(.*\)|[\w.]+ += |#!\/|#include|<[?!a-z]|\{\s*"|[{[]$|\$ )/;

export function findGluedCode(document: Document, fence: Fence): FaultOf<"glued-code"> | undefined {
  const infoStart = fence.opener.start + fence.run.length;
  if (fence.opener.end === infoStart + fence.language.length && /^[a-z]*$/.test(fence.language)) return undefined;
  const info = document.text.slice(infoStart, fence.opener.end).trimEnd();
  const [head = "", language = ""] = /^ ?([a-z][a-z\d+]*)[ \t]*/i.exec(info) ?? [];
  const rest = info.slice(head.length);
  if (rest === "" || !KNOWN_LANGUAGES.has(language.toLowerCase()) || /^\w+ *= *["'{]/.test(rest)) return undefined;
  const isOnlyContent =
    fence.node.value === "" && fence.closeLine !== undefined && head.endsWith(" ") && !/^[\w-]+=|^[{[]/.test(rest);
  // A title that names the command below it.
  const isTitle = fence.node.value.includes(rest.split(" ", 2).join(" ")) && rest.includes(" ");
  if (!isOnlyContent && (isTitle || !STARTS_CODE.test(rest))) return undefined;
  const languageEnd = infoStart + head.trimEnd().length;
  return { kind: "glued-code", fence, languageEnd, codeStart: infoStart + head.length, lastLine: fence.openLine };
}
