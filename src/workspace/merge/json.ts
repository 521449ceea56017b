import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { Lines } from "../../document/lines.ts";
import { type Addition, appended, type DataFormat, lineStart, nestedFrom, refusal, spliced } from "./format.ts";

/** With comments and trailing commas. jsonc-parser's own `modify` reformats the lines around what it adds. */
export const json: DataFormat = {
  parse(text) {
    const tree = treeOf(text);
    return tree ? getNodeValue(tree) : {};
  },

  add(text, addition) {
    let node = treeOf(text);
    if (!node) return appended(text, `${JSON.stringify(nestedFrom(0, addition), null, 2)}\n`);
    for (const [depth, key] of addition.path.entries()) {
      // Of two equal keys, parsers take the last.
      const child: Node | undefined = node.children?.findLast(({ children }) => children?.[0]?.value === key)
        ?.children?.[1];
      if (!child) return withMember(text, node, `${JSON.stringify(key)}: `, nestedFrom(depth + 1, addition));
      if (child.type === "null") return withValue(text, child, depth + 1, addition);
      node = child;
    }
    return withMember(text, node, "", addition.value);
  },
};

/** For a tool that would ignore the whole file for one trailing comma. */
export const strictJson: DataFormat = {
  ...json,
  parse(text) {
    treeOf(text, false);
    return json.parse(text);
  },
};

function treeOf(text: string, allowTrailingComma = true): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowEmptyContent: true, allowTrailingComma });
  const [error] = errors;
  if (!error) return tree;
  throw refusal(
    `line ${new Lines(text).numberAt(error.offset)} is not valid JSON (${printParseErrorCode(error.error)})`,
  );
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? "";
}

function indentUnit(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
}

function printed(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll("\n", `\n${indent}`);
}

function withValue(text: string, { offset, length }: Node, depth: number, addition: Addition): string {
  return spliced(text, offset, offset + length, printed(text, nestedFrom(depth, addition), indentAt(text, offset)));
}

/** Adds a key or an item at the end, laid out as those before it are. */
function withMember(text: string, container: Node, label: string, value: unknown): string {
  const last = container.children?.at(-1);
  const lastEnd = last ? last.offset + last.length : container.offset + 1;
  const closer = container.offset + container.length - 1;
  const tail = text.slice(lastEnd, closer);
  const isClosedBelow = tail.includes("\n", tail.trimEnd().length);
  if (last && !isClosedBelow) return spliced(text, lastEnd, lastEnd, `, ${label}${JSON.stringify(value)}`);

  const outer = indentAt(text, container.offset);
  const indent =
    last && lineStart(text, last.offset) > container.offset ? indentAt(text, last.offset) : outer + indentUnit(text);
  const hasComma = tail.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, "").includes(",");
  // Behind any comment on the last member, so that the comment stays with it.
  const at = lastEnd + (isClosedBelow ? tail.slice(0, tail.lastIndexOf("\n")).replace(/\r$/, "") : tail).length;
  const member = `\n${indent}${label}${printed(text, value, indent)}${hasComma ? "," : ""}`;
  const extended = spliced(text, at, at, isClosedBelow ? member : `${member}\n${outer}`);
  return last && !hasComma ? spliced(extended, lastEnd, lastEnd, ",") : extended;
}
