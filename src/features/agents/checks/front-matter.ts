import { isMap, parseDocument, visit } from "yaml";
import type { Document } from "../../../document/document.ts";
import { findFrontMatter } from "../../../document/front-matter.ts";
import type { Report } from "../../../engine/rule.ts";
import { quoted } from "../../../engine/wording.ts";
import { type SyntaxProblem, syntaxProblem } from "../../../rules/blocks/front-matter-syntax.ts";
import { Entries } from "./entries.ts";
import { firstLineOf } from "./fault.ts";
import type { Role } from "./inventory.ts";

interface Type {
  readonly name: string;
  accepts(value: unknown): boolean;
}

const isScalar = (value: unknown): boolean => typeof value !== "object";
const isTextList = (value: unknown): boolean => Array.isArray(value) && value.every((item) => typeof item === "string");
const oneOf = (...choices: string[]): Type => ({
  name: new Intl.ListFormat("en-GB", { type: "disjunction" }).format(choices),
  accepts: (value) => isScalar(value) && choices.includes(String(value).toLowerCase()),
});

const FLAG = oneOf("true", "false");
const LOOSE_FLAG: Type = { ...oneOf("true", "false", "yes", "no", "on", "off"), name: FLAG.name };
const TEXT: Type = { name: "text", accepts: isScalar };
const LIST: Type = { name: "a list of globs", accepts: isTextList };
const TEXTS: Type = {
  name: "text or a list of texts",
  accepts: (value) => typeof value === "string" || isTextList(value),
};
const MAP: Type = { name: "a map of keys", accepts: (value) => !isScalar(value) && !Array.isArray(value) };

interface Reader {
  readonly tool: string;
  readonly types: Readonly<Record<string, Type>>;
  /** It takes each value as it is written, valid YAML or not. */
  readonly readsByLine?: boolean;
  /** The key that keeps a rule to some files. */
  readonly globsKey?: string;
}

const SKILL_TYPES = {
  name: TEXT,
  description: TEXT,
  metadata: MAP,
  paths: TEXTS,
  "allowed-tools": TEXTS,
  "disable-model-invocation": LOOSE_FLAG,
  "user-invocable": LOOSE_FLAG,
};
const ANY_SKILL: Reader = { tool: "an agent", types: SKILL_TYPES };

export const READERS: Partial<Record<Role, Reader>> = {
  "claude-rule": { tool: "Claude Code", types: { paths: TEXTS }, globsKey: "paths" },
  "claude-command": { tool: "Claude Code", types: SKILL_TYPES },
  "claude-skill": { tool: "Claude Code", types: SKILL_TYPES, globsKey: "paths" },
  skill: { ...ANY_SKILL, globsKey: "paths" },
  "loose-skill": ANY_SKILL,
  "cursor-rule": { tool: "Cursor", types: { alwaysApply: FLAG }, readsByLine: true, globsKey: "globs" },
  "copilot-rule": { tool: "Copilot", types: { applyTo: TEXTS, description: TEXT }, globsKey: "applyTo" },
  "windsurf-rule": {
    tool: "Windsurf",
    types: { trigger: oneOf("always_on", "glob", "model_decision", "manual") },
    readsByLine: true,
    globsKey: "globs",
  },
  "cline-rule": { tool: "Cline", types: { paths: LIST }, globsKey: "paths" },
};

const OPENS_FRONT_MATTER = /^---[ \t]*\n(?:[ \t]*(?:#.*)?\n)*[a-z][\w-]*:(?:\s|$)/;

/** What keeps the tool from reading the front matter at all. */
export function syntaxFault(document: Document, { tool, readsByLine }: Reader): Report | undefined {
  const { text, frontMatter, lines } = document;
  const unclosed = {
    at: firstLineOf(text),
    message: `This front matter is never closed, so ${tool} does not read it. End it with a line of "---"`,
  };
  if (frontMatter?.format !== "yaml") return OPENS_FRONT_MATTER.test(text) ? unclosed : misplaced(document, tool);
  const written = document.slice(frontMatter.body);
  const yaml = readsByLine ? written.replace(/(?<=^[\w-]+:).*(?:\n[ \t-].*)*/gm, blanked) : written;
  const problem = syntaxProblem(yaml, "yaml", false) ?? unintendedYaml(yaml);
  if (!problem) return undefined;
  const start = frontMatter.body.start + Math.min(problem.offset, yaml.length - 1);
  const line = lines.at(start);
  // A later horizontal rule has passed for the closer, with Markdown above it.
  if (/^(?:#.*)?$/.test(lines.get(line.number - 1).text) && /^\p{Lu}[^:]*$/u.test(line.text)) return unclosed;
  const reason = /^[*{]/.test(text.charAt(start))
    ? `a value that starts with "${text[start]}" must be quoted`
    : problem.reason;
  return {
    at: { start, end: line.end },
    message: `The front matter is not valid YAML (${reason}), so ${tool} may lose its settings`,
  };
}

function misplaced({ text, lines }: Document, tool: string): Report | undefined {
  const start = /^\s*(?:<!--.{0,2000}?-->\s*)?/s.exec(text)?.[0].length ?? 0;
  return OPENS_FRONT_MATTER.test(text.slice(start)) && findFrontMatter(text, start)
    ? { at: lines.at(start), message: `Front matter must open the file, so ${tool} takes these settings for text` }
    : undefined;
}

function blanked(text: string): string {
  return text.replace(/./g, " ");
}

/** What parses, as something else: `name:pdf` as one text, and `[*.ts]` as an alias with no anchor. */
function unintendedYaml(yaml: string): SyntaxProblem | undefined {
  const document = parseDocument(yaml.replace(/(?<=^(?:globs|argument-hint):).*/gm, blanked));
  const { contents } = document;
  if (contents && !isMap(contents))
    return { offset: contents.range[0], reason: 'each setting must be written "key: value", with the space' };
  const anchors = new Set<string | undefined>();
  let problem: SyntaxProblem | undefined;
  visit(document, {
    Value: (_, { anchor }) => void anchors.add(anchor),
    Alias(_, { source, range }) {
      if (!anchors.has(source)) problem ??= { offset: range?.[0] ?? 0, reason: "an alias has no anchor" };
    },
  });
  return problem;
}

const GLOBS_KEYS = ["paths", "globs", "applyTo"];

/** Values of the wrong type, and keys that are meant to say when a rule applies and do not. */
export function valueFaults(document: Document, { tool, types, globsKey }: Reader, isRule: boolean): Report[] {
  const entries = new Entries(document);
  const { keys } = entries;
  return keys.flatMap((key): Report[] => {
    const [value, type] = [entries.value(key), Object.hasOwn(types, key) ? types[key] : undefined];
    // An empty value is as good as none.
    if (entries.text(key).replace(/^#.*/, "") === "") return [];
    if (type && !type.accepts(value))
      return [
        {
          at: entries.spanOf(key),
          message: `${tool} needs ${key} to be ${type.name}, which ${quoted(entries.text(key))} is not`,
        },
      ];
    if (type || !isRule || key === globsKey) return [];
    const spelling = (name: string): string => name.toLowerCase().replace(/[-_]|s$/g, "");
    const meant = GLOBS_KEYS.includes(key)
      ? globsKey
      : [globsKey, ...Object.keys(types)].find((known) => known && spelling(known) === spelling(key));
    if (!meant || keys.includes(meant)) return [];
    const { start } = document.lines.at(entries.spanOf(key).start);
    const message = `${tool} does not read ${quoted(key)}, so it has no effect. Did you mean "${meant}"?`;
    return [{ at: { start, end: start + key.length }, message, severity: "warning" }];
  });
}
