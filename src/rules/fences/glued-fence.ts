import { prefixInside } from "../../document/containers.ts";
import type { Document } from "../../document/document.ts";
import { type Edit, insert, replace } from "../../document/edit.ts";
import { fencePrefix } from "../../document/fences.ts";
import { KNOWN_LANGUAGES } from "../../document/languages.ts";
import { isBlank, marginOf } from "../../document/lines.ts";
import type { Span } from "../../document/span.ts";
import { span } from "../../document/span.ts";
import { reparsed } from "../../engine/exceptions.ts";
import type { Change } from "../../engine/fix.ts";
import { repair } from "../../engine/fix.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import { fenceFaults } from "./diagnosis/diagnose.ts";
import type { FaultOf } from "./diagnosis/faults.ts";

export const gluedFence = defineRule({
  id: "glued-fence",
  severity: "error",
  cause: "block-boundary",
  fixes: ["repair"],
  stage: "fences",
  summary: "A fence that shares its line with prose or code",
  why: "A fence counts only on a line of its own. Glued to other text it opens or closes nothing, and code and prose change places from there on.",
  advice: "Give each fence a line of its own.",
  examples: [
    { bad: "```js\nstart();```\n\nThat starts it.\n", good: "```js\nstart();\n```\n\nThat starts it.\n" },
    { bad: "Run this:```sh\nmake\n```\n", good: "Run this:\n\n```sh\nmake\n```\n" },
    { bad: "```python import os\nprint(os.name)\n```\n", good: "```python\nimport os\nprint(os.name)\n```\n" },
  ],
  check(context) {
    const { document, target, report } = context;
    const flag = (at: Span, garbles: Span, message: string, edits: Change[]): void =>
      report({
        at,
        garbles,
        message,
        fix: repair("Put the fence on a line of its own", [...edits, reparsed(garbles)]),
      });

    for (const fault of fenceFaults(document, "glued-closer", "glued-opener", "glued-code")) {
      if (fault.kind === "glued-closer") {
        const message = `This closing fence shares its line, so ${target.label} shows what follows as code`;
        flag(fault.run, fault.garbles, message, freeCloser(document, fault));
      } else if (fault.kind === "glued-opener") {
        const message = `This opening fence follows text on its line, so ${target.label} shows the code as prose`;
        // The closer opened a block of its own. With none in sight, this block takes in all below it until that is mended too.
        const below =
          (fault.closer && document.leafAt(fault.closer.start)) ?? span(fault.opener.start, document.text.length);
        flag(fault.opener, fault.garbles, message, [freeOpener(document, fault), reparsed(below)]);
      } else {
        const { fence, languageEnd, codeStart } = fault;
        const edit = replace({ start: languageEnd, end: codeStart }, `\n${fencePrefix(document, fence)}`);
        flag(
          { start: codeStart, end: fence.opener.end },
          fault.garbles,
          `${target.label} drops code that stands on the fence's own line`,
          [edit],
        );
      }
    }
    checkOneLineBlocks(context);
  },
});

function freeCloser(document: Document, { fence, run, line }: FaultOf<"glued-closer">): Edit[] {
  const prefix = fencePrefix(document, fence);
  const trailing = document.text.slice(run.end, line.end);
  const gap = { start: run.end, end: line.end - trailing.trimStart().length };
  return [
    ...(isBlank(document.text.slice(line.start, run.start)) ? [] : [insert(run.start, `\n${prefix}`)]),
    ...(trailing.trim() === "" ? [] : [replace(gap, `\n${prefix.trimEnd()}\n${prefix}`)]),
  ];
}

function freeOpener(document: Document, { opener, closer }: FaultOf<"glued-opener">): Edit {
  const line = document.lines.at(opener.start);
  const textEnd = line.start + document.text.slice(line.start, opener.start).trimEnd().length;
  const inside = prefixInside(document, document.leafAt(opener.start));
  // The code is indented to suit its closer.
  const prefix = closer ? marginOf(closer.line.text) : inside;
  return replace({ start: textEnd, end: opener.start }, inside === "" ? `\n\n${prefix}` : `\n${prefix}`);
}

/** "```sh make```" alone in a paragraph is a code span that shows its language. */
function checkOneLineBlocks({ document, target, report }: RuleContext): void {
  for (const code of document.nodes("inlineCode")) {
    if (
      !document.text.startsWith("```", code.start) ||
      code.parent?.type !== "paragraph" ||
      code.parent.children.length > 1
    )
      continue;
    const [, run = "", language = "", gap = "", body = ""] =
      /^(`+)([a-z+]+)( +)([^ `\n][^`\n]*)\1$/.exec(document.slice(code)) ?? [];
    // These names are commands as well.
    if (
      language === "" ||
      !KNOWN_LANGUAGES.has(language) ||
      /^(?:make|cmake|go|docker|terraform|diff|patch|nginx|env)$/.test(language)
    )
      continue;
    if (/^(?:-|\S+\.\w{1,4}(?:\s|$))/.test(body)) continue;
    const newLine = `\n${prefixInside(document, code)}`;
    const gapStart = code.start + run.length + language.length;
    const edits = [
      replace({ start: gapStart, end: gapStart + gap.length }, newLine),
      replace({ start: gapStart + gap.length + body.trimEnd().length, end: code.end - run.length }, newLine),
    ];
    const message = `Both fences share one line, so ${target.label} shows a code span that begins with "${language}"`;
    report({ at: code, message, fix: repair("Put each fence on a line of its own", [...edits, reparsed(code)]) });
  }
}
