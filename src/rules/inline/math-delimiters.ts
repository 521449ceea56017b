import type { Document } from "../../document/document.ts";
import type { Span } from "../../document/span.ts";
import { matchesOf, spanOfMatch } from "../../document/span.ts";
import { closest } from "../../document/tree.ts";
import type { FixEdit } from "../../engine/exceptions.ts";
import { respell, substitute } from "../../engine/exceptions.ts";
import { defineRule } from "../../engine/rule.ts";
import { certaintyOfTex } from "./tex-evidence.ts";

export const mathDelimiters = defineRule({
  id: "math-delimiters",
  severity: "warning",
  cause: "missing-extension",
  fixes: ["repair", "guess"],
  concerns: "appearance",
  summary: "`\\( \\)` or `\\[ \\]` around math, where the renderer wants dollars",
  why: "Markdown reads the backslashes as escapes, which leaves bare brackets around raw TeX. Escaped brackets around words, the letter of a clause or a regular expression are not math, and are left alone. In a text with no TeX at all, the fix of a lone variable is a guess.",
  advice: "Write math between dollars.",
  examples: [
    { bad: "The area is \\( \\pi r^2 \\).\n", good: "The area is $\\pi r^2$.\n" },
    { bad: "\\[\nA = \\pi r^2\n\\]\n", good: "$$\nA = \\pi r^2\n$$\n" },
  ],
  check({ document, targets, report }) {
    const target = targets.lacking("tex-math");
    if (!target?.features.has("dollar-math")) return;
    const formulas = document.dialectSpans.filter(({ kind }) => kind === "tex-math");
    for (const math of formulas) {
      const make = document.leafAt(math.start)?.type === "text" && certaintyOfTex(document, math);
      if (!make) continue;
      const isDisplay = document.text[math.start + 1] === "[";
      // A dollar inside would end the formula early.
      const isFixable = targets.allSupport("dollar-math") && !/(?<!\\)\$/.test(document.slice(math));
      const norms = normsIn(document, math);
      const edits = isDisplay
        ? withDollars(math, "$$", "$$", 0, 0)
        : inline(document, math, targets.allSupport("github-math"));
      report({
        at: math,
        message: `${target.label} does not read ${isDisplay ? "\\[ \\]" : "\\( \\)"} as math, and shows the raw TeX in brackets`,
        fix: isFixable && norms ? make(`Use ${isDisplay ? "$$ $$" : "$ $"}`, [...edits, ...norms]) : undefined,
      });
    }
  },
});

/**
 * In a cell, the table takes the backslash of TeX's `\|`, and leaves one bar of the two.
 * A subscript shows a norm. Any other pair may be escaped bars as well, and then nothing is returned.
 */
function normsIn(document: Document, math: Span): FixEdit[] | undefined {
  const source = document.slice(math);
  const bars = closest(document.leafAt(math.start), "tableCell") ? matchesOf(source, /(?<!\\)\\\|/g) : [];
  if (bars.length < 2) return [];
  if (bars.length % 2 === 1 || !/\\\|_/.test(source)) return undefined;
  return bars.map((bar) => substitute(spanOfMatch(bar, math.start), texCommand("Vert", source.charAt(bar.index + 2))));
}

/** With the space that keeps a letter behind it out of its name. */
export function texCommand(name: string, following: string): string {
  return `\\${name}${/[a-zA-Z]/.test(following) ? " " : ""}`;
}

function withDollars(
  { start, end }: Span,
  opener: string,
  closer: string,
  leftPadding: number,
  rightPadding: number,
): FixEdit[] {
  return [
    respell({ start, end: start + 2 + leftPadding }, opener),
    respell({ start: end - 2 - rightPadding, end }, closer),
  ];
}

/** On GitHub a single dollar must touch its formula, follow a space or "(", and not precede a word. */
function inline(document: Document, math: Span, takesBackticks: boolean): FixEdit[] {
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
