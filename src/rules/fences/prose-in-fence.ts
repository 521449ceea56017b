import { insert, remove } from "../../document/edit.ts";
import { bodyLines, fencesOf } from "../../document/fences.ts";
import { FREE_TEXT, MARKDOWN, SHELL, SHELL_SESSION } from "../../document/languages.ts";
import { span } from "../../document/span.ts";
import { hasInlineMarkup, isSentence, proseScore, startOfProse } from "../../document/unmarked/prose-or-code.ts";
import { reparsed } from "../../engine/exceptions.ts";
import { guess } from "../../engine/fix.ts";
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
      if (closeLine === undefined || MARKDOWN.has(language) || !/[.:!?。：！？]$/.test(node.value.trimEnd().slice(-1)))
        continue;
      const lines = bodyLines(document, fence);
      const texts = unindented(document, fence, lines);
      const index = trappedProse(texts, language);
      const first = lines[index ?? -1];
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

function trappedProse(texts: readonly string[], language: string): number | undefined {
  const index = startOfProse(texts, language);
  if (index === undefined || index < 2 || texts[index - 1]?.trim() !== "") return undefined;
  const [code, tail] = [texts.slice(0, index), texts.slice(index).filter((text) => text.trim() !== "")];
  if (tail.some((text) => proseScore(text, language) <= 0) || !tail.some(isSentence)) return undefined;
  // Hardly any block ends by introducing something that is not there.
  const leadsOn = /[:：]$/.test(tail.at(-1) ?? "") && !code.some((text) => /[:：]$/.test(text) && isSentence(text));
  if (leadsOn && tail.length === 1 && (tail[0]?.split(" ").length ?? 0) > 5) return index;
  // A block that has sentences among its code, or shows a program's output, may well end with one.
  if (code.some(isSentence)) return undefined;
  const isSession = SHELL_SESSION.has(language) || (SHELL.has(language) && code.some((text) => text.startsWith("$ ")));
  const holdsText = FREE_TEXT.has(language) || (isSession && !code.every((text) => /^(?:\$ |\{\{|\s*$)/.test(text)));
  return !holdsText || (language !== "" && tail.some(hasInlineMarkup) && !code.some((text) => /[`*]|error/i.test(text)))
    ? index
    : undefined;
}
