import { parse as parseToml, TomlError } from "smol-toml";
import { isScalar, parseDocument, visit, type Document as YamlDocument } from "yaml";
import type { FrontMatter } from "../../document/front-matter.ts";
import { Lines } from "../../document/lines.ts";

export interface SyntaxProblem {
  /** Into the body. */
  readonly offset: number;
  readonly reason: string;
}

/** Values that agents read as plain text, line by line, whatever YAML makes of them. */
const READ_BY_LINE = /^(globs|argument-hint):.*/gm;
const READ_BY_LINE_IN_CURSOR = /^(globs|description):.*/gm;
/** `globs:` or `description: >-`, whose value is on the lines below. */
const OPENS_BLOCK_VALUE = /: *(?! )[|>[]?[-+]?\s*$/;

/** The first reason why the body of some front matter cannot be read. */
export function syntaxProblem(
  body: string,
  format: FrontMatter["format"],
  isCursorRule: boolean,
): SyntaxProblem | undefined {
  if (format === "toml") return tomlProblem(body);
  const yaml = body.replace(isCursorRule ? READ_BY_LINE_IN_CURSOR : READ_BY_LINE, (line, key: string) =>
    OPENS_BLOCK_VALUE.test(line) ? line : `${key}:`.padEnd(line.length),
  );
  return isPlainYaml(yaml) ? undefined : (yamlProblem(yaml) ?? danglingAlias(yaml));
}

function tomlProblem(body: string): SyntaxProblem | undefined {
  try {
    parseToml(body);
    return undefined;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [summary = ""] = error.message.split("\n", 1);
    return { offset: new Lines(body).offset(error), reason: summary.replace(/^Invalid TOML document: /, "") };
  }
}

function yamlProblem(yaml: string): SyntaxProblem | undefined {
  const document = parseDocument(yaml, { prettyErrors: false, logLevel: "silent", uniqueKeys: false });
  const [error] = document.errors;
  const repeated = firstRepeatedKey(document);
  if (repeated < (error?.pos[0] ?? Number.POSITIVE_INFINITY))
    return { offset: repeated, reason: "this key is given twice" };
  if (!error) return undefined;
  const { code, message, pos } = error;
  if (code === "BLOCK_AS_IMPLICIT_KEY") return { offset: pos[0], reason: 'a value that holds ": " must be quoted' };
  return { offset: pos[0], reason: message.charAt(0).toLowerCase() + message.slice(1) };
}

/** Its offset, or infinity. The parser's own check is quadratic: it compares every key with every other. */
function firstRepeatedKey(document: YamlDocument): number {
  let first = Number.POSITIVE_INFINITY;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) first = Math.min(first, key.range?.[0] ?? first);
        seen.add(key.value);
      }
    },
  });
  return first;
}

const BLOCK_SCALAR = /[|>][-+]?\n(?:[ \t].*\n|\n)*/g;
const ALIAS = /\*(?<=(?:^[\w-]+:|^ *-) +\*)\S*/m;

/** `paths: *.ts` parses, but as an alias of an anchor (`&name`) that does not exist. */
function danglingAlias(yaml: string): SyntaxProblem | undefined {
  if (yaml.includes("&")) return undefined;
  const alias = ALIAS.exec(yaml.replace(BLOCK_SCALAR, (block) => block.replace(/\S/g, " ")));
  return alias ? { offset: alias.index, reason: 'a value that starts with "*" must be quoted' } : undefined;
}

// A subset of YAML that is surely valid. Most front matter keeps to it, and so is spared the parser, which takes longer
// than all the rules together.

const QUOTED = String.raw`"[^"\\\n]*"|'[^'\n]*'`;
const SCALAR = String.raw`(?:[\w/.\u00C0-\uD7FF](?:[^:#\n\t]|:(?=\S))*(?<! )|${QUOTED})`;
const WORD = String.raw`(?:\w[\w./-]*|${QUOTED})`;
const VALUE = String.raw`(?:${SCALAR}|\[(?:${WORD}(?:, ?${WORD})*)?\])`;
const ENTRY = new RegExp(String.raw`^([A-Za-z][\w-]{0,200}):(?: +(${VALUE}|[|>][-+]?))? *$`);
const ITEM = new RegExp(`^- +${VALUE} *$`);
/** A much longer value would overflow the stack of those patterns. */
const MAX_PLAIN_LENGTH = 1_000_000;
const MAX_PLAIN_DEPTH = 4;

export function isPlainYaml(yaml: string): boolean {
  if (yaml.length > MAX_PLAIN_LENGTH || yaml.includes("\t")) return false;
  const lines = yaml.split("\n").filter((line) => line !== "");
  return isPlainMapping(lines, 0);
}

function isPlainMapping(lines: readonly string[], depth: number): boolean {
  const keys = new Set<string>();
  for (let at = 0; at < lines.length; ) {
    const { 1: key, 2: value } = ENTRY.exec(lines[at++] as string) ?? [];
    if (key === undefined || keys.has(key.toLowerCase())) return false;
    keys.add(key.toLowerCase());
    const from = at;
    while (lines[at]?.startsWith(" ")) at++;
    if (at > from && !isPlainBody(value, lines.slice(from, at), depth)) return false;
  }
  return true;
}

/** The indented lines under an entry: the text of a block scalar, a list or a mapping. */
function isPlainBody(value: string | undefined, lines: readonly string[], depth: number): boolean {
  const width = (lines[0] as string).search(/[^ ]/);
  if (width < 1 || lines.some((line) => line.search(/[^ ]/) < width)) return false;
  if (value !== undefined) return value.startsWith("|") || value.startsWith(">");
  const inner = lines.map((line) => line.slice(width));
  return inner.every((line) => ITEM.test(line)) || (depth < MAX_PLAIN_DEPTH && isPlainMapping(inner, depth + 1));
}
