import type { Nodes, Root } from "mdast";
import { createMdastHandle, createMdxMdastHandle, dropHandle, mdxToMdast, serializeHandle } from "satteri";
import type { Limits } from "../limits.ts";
import type { Tree } from "../tree.ts";
import { MISNESTED, NOT_JAVASCRIPT, positionAt, type SyntaxFailure } from "./failure.ts";
import { readArena } from "./satteri-arena.ts";
import { guardMdx, parseInSubprocess } from "./satteri-trial.ts";

// Front matter and math are found before parsing, by rules stricter than the parser's.
const OPTIONS = { features: { gfm: true, frontmatter: false, math: false } };

export function parseGfm(text: string, limits: Limits): Tree {
  const handle = createMdastHandle(text, OPTIONS.features);
  const arena = serializeHandle(handle);
  dropHandle(handle);
  return readArena(arena, text, limits);
}

/** Besides what `guardMdx` stops, two inputs make the parser abort the whole process, and are kept from it. */
export function parseMdx(text: string): Root | SyntaxFailure {
  // One is a backslash that ends the text inside a module statement's string.
  const safe = text.endsWith("\\") ? `${text.slice(0, -1)} ` : text;
  // The other is an element that closes inside a list item, in text that is not all ASCII. So an ASCII copy goes first.
  const ascii = safe.includes("</") ? safe.replace(/[^\p{ASCII}]/gu, "x") : safe;
  const probe = parseMdxStrictly(ascii);
  if (ascii === safe || ("reason" in probe && probe.reason === MISNESTED)) return probe;
  if ("reason" in probe) {
    const failure = syntaxFailureIn(safe);
    if (failure) return failure;
    // Only the copy fails, as where a tag holds a no-break space, so it says nothing about whether the text is safe.
    parseInSubprocess(safe, OPTIONS);
  }
  return parseMdxStrictly(safe);
}

function parseMdxStrictly(text: string): Root | SyntaxFailure {
  guardMdx(text, OPTIONS);
  try {
    const root = mdxToMdast(text, OPTIONS) as Root;
    return (text.includes("</") && misnestedCloser(root, text)) || root;
  } catch (error) {
    return failureOf(error);
  }
}

/** Parses without handing over the tree, which is the step that aborts. */
function syntaxFailureIn(text: string): SyntaxFailure | undefined {
  guardMdx(text, OPTIONS);
  try {
    dropHandle(createMdxMdastHandle(text, OPTIONS.features));
    return undefined;
  } catch (error) {
    return failureOf(error);
  }
}

function failureOf(error: unknown): SyntaxFailure {
  // The position is given only in the message.
  const parts = /^(\d+):(\d+): (.*?)(?: \(note: .*| \([\w:-]+\))?$/s.exec(error instanceof Error ? error.message : "");
  if (!parts) throw error;
  const [, line, column, reason = ""] = parts;
  // Its details on an expression speak of parentheses that the parser itself has put around it.
  const isScript = reason.startsWith("Could not parse expression");
  return { line: Number(line), column: Number(column), reason: isScript ? NOT_JAVASCRIPT : reason };
}

/** `<a>\n- b\n</a>` with the closing tag inside the list. MDX refuses that, although satteri does not. */
function misnestedCloser(root: Root, text: string): SyntaxFailure | undefined {
  const pending: Nodes[] = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (!("children" in node) || node.type === "paragraph") continue;
    const endOf = (child: Nodes): number => child.position?.end.offset ?? 0;
    const { type, children } = node;
    // Either the container runs to the element's end, or its later items are left without a list.
    const container = children.find((child, index) => {
      if (child.type !== "list" && child.type !== "blockquote" && child.type !== "footnoteDefinition") return false;
      return children[index + 1]?.type === "listItem" || (type === "mdxJsxFlowElement" && endOf(child) >= endOf(node));
    });
    if (container) return { ...positionAt(text, text.lastIndexOf("</", endOf(container))), reason: MISNESTED };
    for (const child of node.children) pending.push(child);
  }
  return undefined;
}
