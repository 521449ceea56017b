import { parse as parseToml, TomlError } from "smol-toml";
import { isScalar, parseDocument, visit, type Document as YamlDocument } from "yaml";
import type { FrontMatter } from "../../document/front-matter.ts";
import { isPlainYaml } from "./plain-yaml.ts";

export interface SyntaxProblem {
  /** Into the body. */
  readonly offset: number;
  readonly reason: string;
}

/** Values that agents read as plain text, line by line, whatever YAML makes of them. */
const READ_BY_LINE = /^(globs|argument-hint):.*/gm;

export function syntaxProblem(
  body: string,
  format: FrontMatter["format"],
  isCursorRule: boolean,
): SyntaxProblem | undefined {
  if (format === "toml") return tomlProblem(body);
  const pattern = isCursorRule ? /^(globs|description):.*/gm : READ_BY_LINE;
  const yaml = body.replace(pattern, (line, key: string) =>
    /: *(?! )[|>[]?[-+]?\s*$/.test(line) ? line : `${key}:`.padEnd(line.length),
  );
  if (isPlainYaml(yaml)) return undefined;
  const document = parseDocument(yaml, { prettyErrors: false, logLevel: "silent", uniqueKeys: false });
  const [error] = document.errors;
  const repeated = firstRepeatedKey(document);
  if (repeated < (error?.pos[0] ?? Number.POSITIVE_INFINITY))
    return { offset: repeated, reason: "this key is given twice" };
  if (error) return { offset: error.pos[0], reason: explain(error.code, error.message) };
  // `*.ts` parses, as an alias of an anchor that does not exist.
  const alias = yaml.includes("&")
    ? null
    : /\*(?<=(?:^[\w-]+:|^ *-) +\*)\S*/m.exec(
        yaml.replace(/[|>][-+]?\n(?:[ \t].*\n|\n)*/g, (block) => block.replace(/\S/g, " ")),
      );
  return alias ? { offset: alias.index, reason: 'a value that starts with "*" must be quoted' } : undefined;
}

/** Its offset, or infinity. The parser's own check compares every key with every other. */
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

function explain(code: string, message: string): string {
  if (code === "BLOCK_AS_IMPLICIT_KEY") return 'a value that holds ": " must be quoted';
  return message.charAt(0).toLowerCase() + message.slice(1);
}

function tomlProblem(body: string): SyntaxProblem | undefined {
  try {
    parseToml(body);
    return undefined;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const offset = body
      .split("\n", error.line - 1)
      .reduce((length, line) => length + line.length + 1, error.column - 1);
    return {
      offset,
      reason: error.message
        .split("\n", 1)
        .join("")
        .replace(/^Invalid TOML document: /, ""),
    };
  }
}
