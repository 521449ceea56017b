import { insert, remove } from "../../document/edit.ts";
import { bodyLines, fencesOf } from "../../document/fences.ts";
import { FREE_TEXT, MARKDOWN, SHELL, SHELL_SESSION } from "../../document/languages.ts";
import { span } from "../../document/span.ts";
import { hasInlineMarkup, isSentence, proseScore, startOfProse } from "../../document/unmarked/prose-or-code.ts";
import { guess, reparsed } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";
import { unindented } from "./diagnosis/fence-lines.ts";

export const proseInFence = defineRule({
  id: "prose-in-fence",
  severity: "warning",
  cause: "block-boundary",
  fixes: ["guess"],
  stage: "fences",
  summary: "Prose trapped above a late closing fence",
  why: "The sentences are shown as code, and break the program of anyone who copies the block.",
  advice: "Close the fence right after the last line of code.",
  examples: [
    {
      bad: "```js\nstart();\n\nThis starts the server on the default port.\n```\n",
      good: "```js\nstart();\n```\n\nThis starts the server on the default port.\n",
    },
  ],
  check({ document, target, report }) {
    for (const fence of fencesOf(document)) {
      const { closeLine, language, node } = fence;
      const endsAsSentence = /[.:!?。：！？]/.test(node.value.trimEnd().slice(-1));
      if (closeLine === undefined || MARKDOWN.has(language) || !endsAsSentence) continue;
      const lines = bodyLines(document, fence);
      const first = lines[findTrappedProse(unindented(document, fence, lines), language) ?? -1];
      if (!first) continue;
      const lastProse = document.lines.lastWithText(closeLine - 1);
      const closer = document.lines.get(closeLine);
      const edits = [
        insert(document.lines.lastWithText(first.number - 1).end, `\n${closer.text}`),
        remove({ start: lastProse.end, end: closer.end }),
      ];
      report({
        at: { start: first.start, end: lastProse.end },
        message: `${target.label} shows this prose as ${language} code, because the fence closes below it`,
        fix: guess("Move the closing fence above the prose", [...edits, reparsed(span(first.start, lastProse.end))]),
      });
    }
  },
});

/** The index of the line from which a block holds only prose, under code and a blank line. */
function findTrappedProse(texts: readonly string[], language: string): number | undefined {
  const index = startOfProse(texts, language);
  if (index === undefined || index < 2 || texts[index - 1]?.trim() !== "") return undefined;
  const code = texts.slice(0, index);
  const tail = texts.slice(index).filter((text) => text.trim() !== "");
  if (tail.some((text) => proseScore(text, language) <= 0) || !tail.some(isSentence)) return undefined;
  if (introducesNothing(code, tail)) return index;
  // A block that has sentences among its code, or that shows text or a program's output, may well end with one.
  if (code.some(isSentence)) return undefined;
  if (!FREE_TEXT.has(language) && !showsOutput(code, language)) return index;
  return language !== "" && isMarkupNew(code, tail) ? index : undefined;
}

/** "You can also build one part alone:" is no way to end a block, unless the block has other such lines. */
function introducesNothing(code: readonly string[], [line = "", ...more]: readonly string[]): boolean {
  const endsInColon = (text: string): boolean => /[:：]$/.test(text);
  const isLeadIn = more.length === 0 && endsInColon(line) && line.split(" ").length > 5;
  return isLeadIn && !code.some((text) => endsInColon(text) && isSentence(text));
}

/** A shell session with more in it than commands and template tags. */
function showsOutput(code: readonly string[], language: string): boolean {
  const isSession = SHELL_SESSION.has(language) || (SHELL.has(language) && code.some((text) => text.startsWith("$ ")));
  return isSession && !code.every((text) => /^(?:\$ |\{\{|\s*$)/.test(text));
}

/** Markdown's inline markup, below lines that have none. Compilers put backticks in their errors too. */
function isMarkupNew(code: readonly string[], tail: readonly string[]): boolean {
  return tail.some(hasInlineMarkup) && !code.some((text) => /[`*]|error/i.test(text));
}
