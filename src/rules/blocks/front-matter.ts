import type { Document } from "../../document/document.ts";
import { editedSlice, insert, remove, replace } from "../../document/edit.ts";
import { type FrontMatter, findFrontMatter } from "../../document/front-matter.ts";
import type { Line } from "../../document/lines.ts";
import { span } from "../../document/span.ts";
import type { FixEdit } from "../../engine/exceptions.ts";
import { reparsed, respell, substitute, toMarkup } from "../../engine/exceptions.ts";
import { type Fix, repair } from "../../engine/fix.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import { checkRequiredKeys } from "./front-matter-keys.ts";
import { syntaxProblem } from "./front-matter-syntax.ts";

const ENTRY = /^[a-z_][\w.-]*(?::(?: |$)| ?= )/;

export const frontMatter = defineRule({
  id: "front-matter",
  severity: "error",
  cause: "other",
  fixes: ["repair"],
  stage: "front-matter",
  summary: "Front matter that is not at the first byte, is unclosed, is invalid or lacks what the target needs",
  why: "Its settings are then ignored or fail the build, and its lines may be shown as text. Cursor's bare `globs` and a command's `argument-hint` are valid as those tools write them.",
  advice: "Start the file with its front matter, and quote any value that holds a colon.",
  origin: "front matter out of place, or a value without its quotes",
  examples: [
    { bad: "---\ndescription: Use when: tests fail\n---\n", good: '---\ndescription: "Use when: tests fail"\n---\n' },
    { bad: "---\ntitle: Setup\n\n# Setup\n", good: "---\ntitle: Setup\n---\n\n# Setup\n" },
  ],
  check(context) {
    const { document } = context;
    if (document.parent) return;
    if (document.frontMatter) checkSyntax(context, document.frontMatter);
    else if (/^(?:---|\+\+\+)[ \t]*\n/.test(document.text)) checkUnclosed(context);
    else checkPlace(context);
    checkRequiredKeys(context);
  },
});

function checkPlace({ document, target, report }: RuleContext): void {
  const lead = /^[\s\u200B]*(?:<!--(?:(?!-->).){0,2000}-->\s*)?/s.exec(document.text)?.[0] ?? "";
  const found = lead === "" ? undefined : findFrontMatter(document.text, lead.length);
  if (!found || !ENTRY.test(document.slice(found.body))) return;
  const hasComment = lead.includes("<!--");
  report({
    at: { start: found.start, end: found.body.start - 1 },
    garbles: found,
    message: `Front matter must open the file, so ${target.label} takes these settings for text`,
    fix: hasComment
      ? undefined
      : repair("Remove what stands before it", [
          lead.trim() === "" ? remove(span(0, lead.length)) : substitute(span(0, lead.length), ""),
          reparsed(found),
        ]),
  });
}

/** Returns whether it reported. */
function checkUnclosed({ document, target, report }: RuleContext): boolean {
  const { lines } = document;
  const marker = lines.get(1).text.trim();
  if (!ENTRY.test(lines.get(2).text)) return false;
  let last = 2;
  while (ENTRY.test(lines.get(last + 1).text) || /^(?:[ \t]+\S|- \S)/.test(lines.get(last + 1).text)) last++;
  const { end } = lines.get(last);
  // A later horizontal rule may pass for the closer, with Markdown above it.
  const rest = document.text.slice(end, document.frontMatter?.body.end);
  if (document.frontMatter && !/^\n+(?:#{1,6} .*\n\n|\p{Lu}[^:\n]*\n)/u.test(rest)) return false;
  const next = lines.get(last + 1);
  const closer = /^(?:-{2}|-{4,}|[—–]-?|\+\+)\s*$/.test(next.text)
    ? [replace(next, marker), toMarkup(next)]
    : [insert(end, `\n${marker}`)];
  report({
    at: lines.get(1),
    garbles: { start: 0, end },
    message: `This front matter is never closed, so ${target.label} does not read its settings`,
    fix: repair(`Close it after line ${last}`, [...closer, reparsed(span(0, document.frontMatter?.end ?? end))]),
  });
  return true;
}

function checkSyntax(context: RuleContext, { body, format }: FrontMatter): void {
  const { document, target, report } = context;
  const source = document.slice(body);
  const isCursorRule = !target.isRendered && /^(?:alwaysApply|globs):/m.test(source);
  const problem = syntaxProblem(source, format, isCursorRule);
  // A template is not YAML until it is filled in.
  if (!problem || /\{\{|\{%|<%/.test(document.lines.at(body.start + problem.offset).text) || checkUnclosed(context))
    return;
  const start = body.start + Math.min(problem.offset, source.length - 1);
  report({
    at: { start, end: document.lines.at(start).end },
    message: `The front matter is not valid ${format.toUpperCase()} (${problem.reason}), so its settings are lost or the build fails`,
    fix: format === "yaml" ? mendYaml(document, body, isCursorRule) : undefined,
  });
}

/** Quotes the values that YAML trips over, if that makes the whole valid. */
function mendYaml(document: Document, body: FrontMatter["body"], isCursorRule: boolean): Fix | undefined {
  const isValid = (yaml: string): boolean => syntaxProblem(yaml, "yaml", isCursorRule) === undefined;
  const lines = document.lines.covering(body);
  const edits = lines.flatMap((line, index) => mendLine(line, lines[index + 1], isValid));
  if (edits.length === 0 || !isValid(editedSlice(document.text, body, edits))) return undefined;
  const title = edits.some(({ text }) => text.trim() !== "") ? "Quote the value" : "Indent with spaces";
  return repair(title, edits);
}

function mendLine(line: Line, next: Line | undefined, isValid: (yaml: string) => boolean): FixEdit[] {
  const tabs = /^\t+/.exec(line.text)?.[0];
  if (tabs) return [substitute({ start: line.start, end: line.start + tabs.length }, "  ".repeat(tabs.length))];
  const [, key, value] = /^([\w.-]+: +| *- +(?=[*@`]))(\S.*)$/.exec(line.text.trimEnd()) ?? [];
  const goesOn = key?.includes(":") && /^\s+\S/.test(next?.text ?? "");
  if (!key || !value || goesOn || isValid(`${key}${value}\n`)) return [];
  const [, quote, inner] = /^(["'])(.*)\1$/.exec(value) ?? [];
  // An opening quote or bracket without its mate is not a matter of quoting.
  if (!quote && /^(?:"[^"]*|'[^']*|\[[^\]]*|\{[^}]*)$/.test(value)) return [];
  const text = inner ?? value;
  const quotedText = /["\\]/.test(text) ? `'${text.replaceAll("'", "''")}'` : `"${text}"`;
  return [respell({ start: line.start + key.length, end: line.start + key.length + value.length }, quotedText)];
}
