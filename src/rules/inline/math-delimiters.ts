import type { Document } from "../../document/document.ts";
import { type Edit, replace } from "../../document/edit.ts";
import type { Span } from "../../document/span.ts";
import { repair } from "../fix.ts";
import { defineRule } from "../rule.ts";

export const mathDelimiters = defineRule({
  id: "math-delimiters",
  severity: "warning",
  cause: "missing-extension",
  fixes: ["repair"],
  concerns: "appearance",
  summary: "`\\( \\)` or `\\[ \\]` around math, where the renderer wants dollars",
  why: "Markdown reads the backslashes as escapes, which leaves bare brackets around raw TeX. Escaped brackets around words are not math, and are left alone.",
  examples: [
    { bad: "The area is \\( \\pi r^2 \\).\n", good: "The area is $\\pi r^2$.\n" },
    { bad: "\\[\nA = \\pi r^2\n\\]\n", good: "$$\nA = \\pi r^2\n$$\n" },
  ],
  check({ document, targets, report }) {
    const target = targets.lacking("tex-math");
    if (!target?.features.has("dollar-math")) return;
    const formulas = document.dialectSpans.filter(({ kind }) => kind === "tex-math");
    // "Copyright \(c\)": a lone letter or number is math only among other math.
    if (formulas.every((math) => /^\\\((?:[cCrR]|\d+)\\\)$/.test(document.slice(math)))) return;
    for (const math of formulas) {
      if (document.leafAt(math.start)?.type !== "text") continue;
      const isDisplay = document.text[math.start + 1] === "[";
      // A dollar inside would end the formula early.
      const isFixable = targets.allSupport("dollar-math") && !/(?<!\\)\$/.test(document.slice(math));
      const edits = isDisplay
        ? withDollars(math, "$$", "$$", 0, 0)
        : inline(document, math, targets.allSupport("github-math"));
      report({
        at: math,
        message: `${target.label} does not read ${isDisplay ? "\\[ \\]" : "\\( \\)"} as math, and shows the raw TeX in brackets`,
        fix: isFixable ? repair(`Use ${isDisplay ? "$$ $$" : "$ $"}`, edits, { alters: ["dialect"] }) : undefined,
      });
    }
  },
});

function withDollars(
  { start, end }: Span,
  opener: string,
  closer: string,
  leftPadding: number,
  rightPadding: number,
): Edit[] {
  return [
    replace({ start, end: start + 2 + leftPadding }, opener),
    replace({ start: end - 2 - rightPadding, end }, closer),
  ];
}

/** On GitHub a single dollar must touch its formula, follow a space or "(", and not precede a word. */
function inline(document: Document, math: Span, takesBackticks: boolean): Edit[] {
  const content = document.text.slice(math.start + 2, math.end - 2);
  const before = document.text[math.start - 1] ?? " ";
  const after = document.text[math.end] ?? "";
  // A space would show after a quote, hyphen or slash, and before a suffix. The form with backticks needs none there.
  const followsSign = /["'/[{=:,-]/.test(before);
  const tick = takesBackticks && (followsSign || (/\w/.test(after) && !content.includes("\n"))) ? "`" : "";
  const opener = `${followsSign || !takesBackticks || /[\s(*_~|>]/.test(before) ? "" : " "}$${tick}`;
  const closer = `${tick}$${after === "$" || (!tick && /\w/.test(after)) ? " " : ""}`;
  const left = /^[ \t]*/.exec(content)?.[0].length ?? 0;
  const right = content.length - content.replace(/(?<![\\ \t])[ \t]+$/, "").length;
  return withDollars(math, opener, closer, left, right);
}
