import { span } from "../../document/span.ts";
import { guess, repair, reparsed, substitute } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { fenceFaults } from "./diagnosis/diagnose.ts";

export const wrappedDocument = defineRule({
  id: "wrapped-document",
  severity: "error",
  cause: "block-boundary",
  fixes: ["repair", "guess"],
  stage: "front-matter",
  summary: "A whole document inside one `markdown` fence",
  why: "A model that is asked for Markdown often fences its whole answer, which is then shown as source. The fix is a guess when the fence has no language or no closer.",
  advice: "Write the document itself, with no fence around it.",
  examples: [{ bad: "```markdown\n# Minutes\n\n- Buy a hose\n```\n", good: "# Minutes\n\n- Buy a hose\n" }],
  check({ document, target, report }) {
    const { lines } = document;
    for (const { fence, closer, isEvident, garbles, lastLine } of fenceFaults(document, "wrapped")) {
      let firstLine = fence.openLine + 1;
      while (firstLine < lastLine && lines.isBlank(firstLine)) firstLine++;
      const { start } = lines.get(firstLine);
      const edits = [substitute(span(0, start), "")];
      const end = Math.max(start, lines.lastWithText(lastLine - 1).end);
      if (closer) edits.push(substitute(span(end, closer.line.end), ""));
      report({
        at: fence.opener,
        garbles,
        message: `The whole document stands inside a fence, so ${target.label} shows it as source`,
        fix: (isEvident ? repair : guess)("Remove the outer fences", [...edits, reparsed(garbles)]),
      });
    }
  },
});
