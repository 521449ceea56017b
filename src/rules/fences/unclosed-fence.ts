import type { Document } from "../../document/document.ts";
import { insert, replace } from "../../document/edit.ts";
import { type Fence, fencePrefix } from "../../document/fences.ts";
import { isBlank } from "../../document/lines.ts";
import type { Span } from "../../document/span.ts";
import { span } from "../../document/span.ts";
import { reparsed, substitute, toMarkup } from "../../engine/exceptions.ts";
import { guess, repair } from "../../engine/fix.ts";
import { defineRule, type Report } from "../../engine/rule.ts";
import type { Diagnosed } from "./diagnosis/diagnose.ts";
import { fenceFaults } from "./diagnosis/diagnose.ts";
import type { FaultOf } from "./diagnosis/faults.ts";

export const unclosedFence = defineRule({
  id: "unclosed-fence",
  aliases: ["code-blocks"],
  severity: "error",
  cause: "block-boundary",
  fixes: ["repair", "guess"],
  stage: "fences",
  summary: "A code fence that never closes",
  why: "Everything below the fence is shown as code. The fix closes the block before the prose that it swallowed, or else at its end. A fence that opens nothing is removed, unless it shows that the text was cut off.",
  advice: "Close every fence, with at least as many backticks as opened it.",
  examples: [
    {
      bad: "```sh\nnpm install\n\nThen start the server and open the page.\n",
      good: "```sh\nnpm install\n```\n\nThen start the server and open the page.\n",
    },
    { bad: "````js\nstart();\n```\n", good: "````js\nstart();\n````\n" },
    { bad: "- Water the roses.\n```\n", good: "- Water the roses.\n" },
  ],
  check({ document, target, report }) {
    for (const fault of fenceFaults(document, "unclosed", "false-closer", "stray")) {
      const { fence, garbles } = fault;
      if (fault.kind !== "false-closer" && isSceneBreak(document, fence)) {
        const message = `These tildes open a code block, so ${target.label} shows the text below as code`;
        report({
          at: fence.opener,
          garbles,
          message,
          fix: repair("Escape the tildes", [insert(fence.opener.start, "\\"), reparsed(garbles)]),
        });
      } else if (fault.kind === "unclosed") {
        report({ at: fence.opener, garbles, ...describeUnclosed(document, fault, target.label) });
      } else if (fault.kind === "stray" && fault.code) {
        const { start, number } = fault.code;
        report({
          at: fence.opener,
          garbles: { start, end: garbles.end },
          message: `No fence opens the code that this one closes, so ${target.label} shows that code as prose`,
          fix: guess(`Open the block above line ${number}`, [
            insert(start, `${fence.run}\n`),
            reparsed(span(start, garbles.end)),
          ]),
        });
      } else if (fault.kind === "stray" && announcesCode(document, fence)) {
        report({
          at: fence.opener,
          garbles,
          message: `This fence holds no code, so the text may have been cut off. ${target.label} shows an empty code box`,
        });
      } else if (fault.kind === "stray") {
        const message = `This fence opens a block that holds no code, and ${target.label} shows a code box for it`;
        report({
          at: fence.opener,
          garbles,
          message,
          fix: repair("Remove the fence", [substitute(withItsLine(document, fence), ""), reparsed(garbles)]),
        });
      } else {
        const closer = fencePrefix(document, fence) + fence.run;
        const rewritten = /\w/.test(fault.line.text)
          ? [substitute(fault.line, closer)]
          : [replace(fault.line, closer), toMarkup(fault.line)];
        const message = `Line ${fault.line.number} does not close this fence, so ${target.label} shows what follows as code`;
        report({
          at: fence.opener,
          garbles,
          message,
          fix: repair(`Close it there with ${fence.run}`, [...rewritten, reparsed(garbles)]),
        });
      }
    }
  },
});

function describeUnclosed(
  document: Document,
  fault: Diagnosed<FaultOf<"unclosed">>,
  renderer: string,
): Pick<Report, "message" | "fix"> {
  const { fence, prose, nextOpener, lastLine, isEvident } = fault;
  const prefix = fencePrefix(document, fence);
  const gap = prose?.number === lastLine + 1 ? `\n${prefix.trimEnd()}` : "";
  const edit = insert(document.lines.get(lastLine).end, `\n${prefix}${fence.run}${gap}`);
  const swallowed = prose ?? nextOpener?.line;
  const review = swallowed
    ? "Verify that the code ends here"
    : "Verify where the code ends: the text may have been cut off";
  return {
    message: swallowed
      ? `This fence is never closed, so ${renderer} shows the text from line ${swallowed.number} on as code`
      : `This fence is never closed: the text may have been cut off, and ${renderer} shows anything added below as code`,
    fix: (isEvident ? repair : guess)(`Close the fence after line ${lastLine}`, [edit, reparsed(fault.garbles)], {
      review,
    }),
  };
}

/** Tildes between blank lines and over a sentence part two scenes of a story. */
function isSceneBreak({ lines }: Document, { node, run, openLine }: Fence): boolean {
  const standsApart = lines.isBlank(openLine - 1) && lines.isBlank(openLine + 1);
  return (
    run.startsWith("~") &&
    !node.lang &&
    standsApart &&
    /^\s*["“«]?[\p{Lu}\p{Lo}][^\n=;{]*[.!?。…"”»]$/mu.test(
      node.value.slice(0, 2000).trimStart().split("\n", 1).join(""),
    )
  );
}

/** It names a language, or ends a text whose last words lead up to it. */
function announcesCode({ lines }: Document, { node, openLine }: Fence): boolean {
  const endsText = lines.lastWithText(lines.count).number === openLine;
  return Boolean(node.lang) || (endsText && /[:：][*_\s]*$/.test(lines.lastWithText(openLine - 1).text));
}

/** The fence, and its line too if nothing else stands there. */
function withItsLine(document: Document, { opener, openLine }: Fence): Span {
  const { lines } = document;
  const line = lines.get(openLine);
  if (!isBlank(document.text.slice(line.start, opener.start))) return opener;
  const endsFile = lines.lastWithText(lines.count).number === openLine;
  if (endsFile && openLine > 1) return span(lines.lastWithText(openLine - 1).end, line.end);
  const isBetweenBlanks = lines.isBlank(openLine - 1) && lines.isBlank(openLine + 1);
  return lines.whole(openLine, isBetweenBlanks ? openLine + 1 : openLine);
}
