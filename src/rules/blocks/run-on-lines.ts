import { replace } from "../../document/edit.ts";
import {
  type ContentLine,
  contentLines,
  endsInHardBreak,
  isDialectOnly,
  paragraphsContinuing,
} from "../../document/prose.ts";
import { guess } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";

const LABEL = /^(?:\p{Extended_Pictographic}\uFE0F? )?\*\*[^*\n]{1,60}(?:[:：]\*\*|\*\* ?[:：])/u;
const MARK = /^(?:[✓✔✗✘☐☑☒□]|(?![©®™↔-↪])\p{Extended_Pictographic})/u;
const LETTER = /^\(?([a-zA-Z])[.)] +\S/;
const CANDIDATE = /[ \t>]{0,40}(?:\*\*|\(?[a-zA-Z][.)] |[\u2300-\u2BFF\uD83C-\uD83E])/y;

export const runOnLines = defineRule({
  id: "run-on-lines",
  severity: "warning",
  cause: "block-boundary",
  fixes: ["guess"],
  concerns: "appearance",
  summary: "Lines meant to stand apart that merge into one paragraph",
  why: "A single line break is a space on the page, although chat windows show it as a break. Reported for two or more `**Label:**` lines, lines that open with a mark such as ✅, or lettered items.",
  advice: "Make lines that stand apart a list, or put blank lines between them.",
  examples: [{ bad: "**Owner:** Dana\n**Due:** Friday\n", good: "**Owner:** Dana  \n**Due:** Friday\n" }],
  check({ document, target, targets, report }) {
    if (!targets.lacking("newline-break")) return;
    // Two spaces break the line in every renderer; a backslash, which editors do not strip, only in some.
    const hardBreak = targets.origin === "named" && targets.allSupport("backslash-break") ? "\\" : "  ";
    for (const paragraph of paragraphsContinuing(document, CANDIDATE)) {
      const lines = contentLines(document, paragraph);
      const apart = standingApart(lines.filter((line) => !document.isCode(line.start)));
      if (apart.size < 2) continue;
      const joints = lines.flatMap((above, index) => {
        const line = lines[index + 1];
        return line && apart.has(line) && !endsInHardBreak(above.text) && !isDialectOnly(above.text)
          ? [{ above, line }]
          : [];
      });
      const [first] = joints;
      if (!first) continue;
      const edits = joints.map(({ above }) =>
        replace({ start: above.start + above.text.trimEnd().length, end: above.end }, hardBreak),
      );
      report({
        at: first.line,
        message: `${target.label} joins this line${joints.length > 1 ? ` and ${joints.length - 1} more` : ""} to the one above`,
        fix: guess("End the lines with a hard break", edits),
      });
    }
  },
});

function standingApart(lines: readonly ContentLine[]): Set<ContentLine> {
  const lettered = lines.filter(({ text }) => LETTER.test(text));
  const letterCode = (line: ContentLine | undefined): number => LETTER.exec(line?.text ?? "")?.[1]?.charCodeAt(0) ?? 0;
  const isSequence = lettered.every(
    (line, index) => index === 0 || letterCode(line) === letterCode(lettered[index - 1]) + 1,
  );
  return new Set([
    ...lines.filter(({ text }) => LABEL.test(text) || MARK.test(text)),
    ...(isSequence && lettered.length > 1 ? lettered : []),
  ]);
}
