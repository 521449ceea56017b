import type { Document } from "../../document/document.ts";
import { replace } from "../../document/edit.ts";
import {
  type ContentLine,
  contentLines,
  endsInHardBreak,
  isDialectOnly,
  paragraphsContinuing,
} from "../../document/prose.ts";
import { span } from "../../document/span.ts";
import { guess } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";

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
      const joints = unwantedJoints(document, contentLines(document, paragraph));
      const [first] = joints;
      if (!first) continue;
      const edits = joints.map(({ above }) =>
        replace(span(above.start + above.text.trimEnd().length, above.end), hardBreak),
      );
      report({
        at: first.line,
        message: `${target.label} joins this line${joints.length > 1 ? ` and ${joints.length - 1} more` : ""} to the one above`,
        fix: guess("End the lines with a hard break", edits),
      });
    }
  },
});

/** How any of the three kinds of line begins, to skip most paragraphs cheaply. */
const CANDIDATE = /[ \t>]{0,40}(?:\*\*|\(?[a-zA-Z][.)] |[\u2300-\u2BFF\uD83C-\uD83E])/y;
/** `**Owner:** Dana`, `📅 **Due**: Friday` */
const BOLD_LABEL = /^(?:\p{Extended_Pictographic}\uFE0F? )?\*\*[^*\n]{1,60}(?:[:：]\*\*|\*\* ?[:：])/u;
/** `✅ Built`, `☐ Tested`, but not `© 2024` or `↪ more`. */
const STATUS_MARK = /^(?:[✓✔✗✘☐☑☒□]|(?![©®™↔-↪])\p{Extended_Pictographic})/u;
/** `a) Tea`, `(B) Milk` */
const LETTERED_ITEM = /^\(?([a-zA-Z])[.)] +\S/;

/** The lines that are meant to stand apart and that the page joins to the line above. One alone shows no intent. */
function unwantedJoints(
  document: Document,
  lines: readonly ContentLine[],
): { above: ContentLine; line: ContentLine }[] {
  const prose = lines.filter((line) => !document.isCode(line.start));
  const apart = new Set([
    ...prose.filter(({ text }) => BOLD_LABEL.test(text) || STATUS_MARK.test(text)),
    ...letteredItems(prose),
  ]);
  if (apart.size < 2) return [];
  return lines.flatMap((line, index) => {
    const above = lines[index - 1];
    if (!above || !apart.has(line)) return [];
    return endsInHardBreak(above.text) || isDialectOnly(above.text) ? [] : { above, line };
  });
}

/** Only if their letters count up, since "J. Smith" opens a line too. */
function letteredItems(lines: readonly ContentLine[]): ContentLine[] {
  const items = lines.filter(({ text }) => LETTERED_ITEM.test(text));
  const [first = 0, ...later] = items.map(({ text }) => LETTERED_ITEM.exec(text)?.[1]?.charCodeAt(0));
  return later.length > 0 && later.every((code, index) => code === first + index + 1) ? items : [];
}
