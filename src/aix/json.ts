import { type Node as JsonNode, type ParseError, parseTree } from "jsonc-parser";
import { applyEdits } from "../document/edit.ts";
import { Lines } from "../document/lines.ts";
import { OptionError } from "../engine/option-error.ts";
import { didYouMean, quoted } from "../engine/wording.ts";

/** JSON that does not parse, or lacks what was asked of it. */
export class JsonError extends Error {
  override readonly name = "JsonError";
}

/** Strict JSON, with the offset of each value. No message quotes the text, which may hold a secret. */
export function parseJson(text: string): JsonNode {
  const errors: ParseError[] = [];
  let root: JsonNode | undefined;
  try {
    root = parseTree(text.replace(/^\uFEFF/, " "), errors, { disallowComments: true });
  } catch (error) {
    throw error instanceof RangeError ? new JsonError("its JSON is nested too deeply to read.") : error;
  }
  if (root && errors.length === 0) return root;
  const { line, column } = new Lines(text).position(errors[0]?.offset ?? 0);
  const place = text.trimEnd().includes("\n") ? `line ${line}, column ${column}` : `column ${column}`;
  throw new JsonError(`it is not valid JSON, from ${place}.`);
}

/** An object's values by key, or an array's by index. Of a repeated key the last counts, as for `JSON.parse`. */
export function membersOf({ type, children = [] }: JsonNode): Map<string, JsonNode> {
  return new Map(
    children.flatMap((child, index) => {
      const [key, value] = type === "array" ? [undefined, child] : (child.children ?? []);
      return value ? [[String(key?.value ?? index), value] as const] : [];
    }),
  );
}

export interface FieldPath {
  readonly written: string;
  readonly steps: readonly Step[];
  /** It may select any number of values. */
  readonly isWild: boolean;
}

type Step =
  /** An object's key, or an array's index. */
  | { readonly kind: "key"; readonly key: string }
  | { readonly kind: "every" }
  /** Every element that is an object with this value at this key. */
  | { readonly kind: "where"; readonly key: string; readonly value: string };

const STEP = /(?:^|\.)([^.[\]]+)|\.?\[(?:"([^"]*)"|'([^']*)'|(\d+|\*|)|([^[\]=]+)==?([^[\]]*))\]/gy;

/** Reads `choices.0.message.content`, `choices[0]`, `["a.b"]`, `messages[*]` and `messages[role=assistant]`. */
export function parseFieldPath(written: string): FieldPath {
  const path = written.replace(/^\$(?=[.[])/, "");
  const matches = [...path.matchAll(STEP)];
  if (path === "" || matches.map(([step]) => step).join("") !== path) {
    throw new OptionError(
      `${quoted(written)} is no path to a field. Write it like choices[0].message.content or messages[*].content.`,
    );
  }
  const steps = matches.map(([, name, doubleQuoted, singleQuoted, index, key, value = ""]): Step => {
    if (key !== undefined)
      return { kind: "where", key: key.trim(), value: value.trim().replace(/^(["'])(.*)\1$/, "$2") };
    if (name === "*" || index === "*" || index === "") return { kind: "every" };
    return { kind: "key", key: name ?? doubleQuoted ?? singleQuoted ?? index ?? "" };
  });
  return { written, steps, isWild: steps.some(({ kind }) => kind !== "key") };
}

/** The strings that a path selects. Only a wildcard passes over what is missing or no string. */
export function stringsAt(root: JsonNode, { steps, written, isWild }: FieldPath): JsonNode[] {
  let nodes = [root];
  for (const step of steps) {
    const [parent = root] = nodes;
    nodes = nodes.flatMap((node) => follow(node, step));
    if (nodes.length > 0 || isWild || step.kind !== "key") continue;
    const hint = parent.type === "object" ? didYouMean(step.key, [...membersOf(parent).keys()]) : "";
    throw new JsonError(`it has no field ${quoted(written)}.${hint}`);
  }
  const other = isWild ? undefined : nodes.find(({ type }) => type !== "string");
  if (other) throw new JsonError(`the field ${quoted(written)} is ${describeType(other)}, not a string.`);
  return nodes.filter(({ type }) => type === "string");
}

function follow(node: JsonNode, step: Step): JsonNode[] {
  const members = membersOf(node);
  if (step.kind === "key") return [members.get(step.key) ?? []].flat();
  const all = [...members.values()];
  if (step.kind === "every") return all;
  return all.filter((member) => {
    const value = membersOf(member).get(step.key);
    return value !== undefined && !value.children && String(value.value) === step.value;
  });
}

function describeType({ type }: JsonNode): string {
  if (type === "null") return type;
  return `${type === "array" || type === "object" ? "an" : "a"} ${type}`;
}

/** Rewrites the strings at `fields`. Every other character of the JSON stays, as does a string that does not change. */
export function spliceStrings(json: string, fields: readonly FieldPath[], rewrite: (text: string) => string): string {
  const root = parseJson(json);
  const strings = [...new Set(fields.flatMap((field) => stringsAt(root, field)))].sort((a, b) => a.offset - b.offset);
  if (strings.length === 0)
    throw new JsonError(`it has no string at ${fields.map(({ written }) => quoted(written)).join(" or ")}.`);
  const edits = strings.flatMap(({ offset: start, length, value }) => {
    const text = rewrite(value);
    const end = start + length;
    return text === value ? [] : { start, end, text: literalLike(json.slice(start, end), text) };
  });
  return applyEdits(json, edits);
}

const NON_ASCII = /[^\0-\x7F]/g;

/** A string that was written in ASCII, as Python writes it, stays so. */
function literalLike(original: string, text: string): string {
  const literal = JSON.stringify(text);
  if (original.search(NON_ASCII) !== -1) return literal;
  return literal.replace(NON_ASCII, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
