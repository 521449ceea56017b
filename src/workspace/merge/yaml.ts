import { Document, isCollection, isMap, isScalar, type ParsedNode, parseDocument, visit, type YAMLMap } from "yaml";
import { Lines } from "../../document/lines.ts";
import { type Addition, appended, type DataFormat, lineStart, nestedFrom, refusal, spliced } from "./format.ts";

/** Edits the text, since printing the tree again would change its quotes, indentation and long lines. */
export const yaml: DataFormat = {
  parse(text) {
    try {
      return documentOf(text).toJS() ?? {};
    } catch (error) {
      throw error instanceof ReferenceError ? refusal(`it is not valid YAML (${error.message})`) : error;
    }
  },

  add(text, addition) {
    const { path, value, comment } = addition;
    const root = documentOf(text).contents;
    if (!root || isScalar(root)) return appended(text, blockAt(0, addition));
    let node: ParsedNode = root;
    for (const [depth, key] of path.entries()) {
      if (!isMap(node)) return text;
      const pair: YAMLMap.Parsed["items"][number] | undefined = node.items.find(
        (item) => isScalar(item.key) && item.key.value === key,
      );
      if (!pair) {
        if (node.flow) return withFlowMember(text, node, flow(nestedFrom(depth, addition)).slice(1, -1));
        const isLast = node === root && !/^\.\.\./m.test(text) && columnOf(text, node) === 0;
        return isLast ? appended(text, blockAt(0, addition)) : withLines(text, node, blockAt(depth, addition));
      }
      const child: ParsedNode | null = pair.value;
      if (!child) return text;
      if (isScalar(child)) return withScalarReplaced(text, child, nestedFrom(depth + 1, addition));
      node = child;
    }
    if (!isCollection(node)) return text;
    return node.flow ? withFlowMember(text, node, flow(value)) : withLines(text, node, yamlBlock([value], comment));
  },
};

function documentOf(text: string): Document.Parsed {
  // A config may hold a bare `list_marker: -`. The filler keeps the offsets.
  const masked = text.replace(/(?<=_marker: +)(?:-|\*\*?)(?=[ \t]*(?: #.*)?$)/gm, (marker) =>
    "x".repeat(marker.length),
  );
  const document = parseDocument(masked, { prettyErrors: false, logLevel: "silent" });
  const [error] = document.errors;
  if (error) throw refusal(`line ${new Lines(text).numberAt(error.pos[0])} is not valid YAML (${error.message})`);
  return document;
}

export function commented(text: string): string {
  return `${text.trimEnd().replace(/^/gm, "# ")}\n`;
}

/** Short lists of words inside a list's item stay on one line. */
export function yamlBlock(value: unknown, comment?: string): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, list, parents) {
      list.flow = parents.length > 3 && list.items.length <= 4 && list.items.every(isScalar);
    },
  });
  return (comment ? commented(comment) : "") + document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

function blockAt(depth: number, addition: Addition): string {
  const { path, value, isItem, comment } = addition;
  // The comment goes above the first item and not above the key, since later items bring their own.
  if (isItem && depth === path.length - 1) return `${path[depth]}:\n${indented(yamlBlock([value], comment), 2)}`;
  return yamlBlock(nestedFrom(depth, addition), comment);
}

function flow(value: unknown): string {
  return JSON.stringify(value);
}

function indented(lines: string, width: number): string {
  return lines.replace(/^(?=.)/gm, " ".repeat(width));
}

function columnOf(text: string, { range: [start] }: ParsedNode): number {
  return start - lineStart(text, start);
}

function withLines(text: string, collection: ParsedNode, lines: string): string {
  const [, end] = collection.range;
  const block = indented(lines, columnOf(text, collection));
  if (text[end - 1] === "\n") return spliced(text, end, end, block);
  const lineEnd = end + (/^.*/.exec(text.slice(end))?.[0].length ?? 0);
  return spliced(text, lineEnd, lineEnd, `\n${block.trimEnd()}`);
}

function withFlowMember(text: string, collection: ParsedNode, member: string): string {
  const last = isMap(collection) ? collection.items.at(-1)?.value : isCollection(collection) && collection.items.at(-1);
  const at = last ? last.range[1] : collection.range[0] + 1;
  return spliced(text, at, at, last ? `, ${member}` : member);
}

/** An empty value is filled, and a single one becomes the first of a list. */
function withScalarReplaced(text: string, scalar: ParsedNode, value: unknown): string {
  const [start, end] = scalar.range;
  const isEmpty = scalar.toJSON() === null;
  const written = isEmpty ? flow(value) : `[${flow(scalar.toJSON())}, ${flow(value).slice(1)}`;
  return spliced(text, start, end, `${text[start - 1] === ":" ? " " : ""}${written}${text[end] === "#" ? " " : ""}`);
}
