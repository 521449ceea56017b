import { type Node as JsonNode, type ParseError, parseTree } from "jsonc-parser";
import { Lines } from "../../document/lines.ts";
import { didYouMean, quoted } from "../../engine/wording.ts";
import type { FieldPath, Step } from "./field-path.ts";

export type { JsonNode };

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

function describeType({ type }: JsonNode): string {
  if (type === "null") return type;
  return `${type === "array" || type === "object" ? "an" : "a"} ${type}`;
}
