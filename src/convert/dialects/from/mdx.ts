import { CODE_INDENT, columnAt, prefixOf, quoteDepthOf, shiftWithCode } from "../../../document/containers.ts";
import type { Document } from "../../../document/document.ts";
import { type Edit, remove, replace } from "../../../document/edit.ts";
import { firstLineOf } from "../../../document/prose.ts";
import { codeSpan, escapePipes } from "../../../document/syntax.ts";
import { closest, type Node, type NodeOf } from "../../../document/tree.ts";
import { quoted } from "../../../engine/wording.ts";
import type { Lose } from "../../loss.ts";
import { asComment, asLiteral } from "../../markdown.ts";
import type { StageContext } from "../stage.ts";
import { rewriteElement } from "./jsx.ts";

const CONTAINERS: ReadonlySet<string> = new Set([
  "mdxJsxFlowElement",
  "list",
  "listItem",
  "blockquote",
  "footnoteDefinition",
]);

/** MDX has no indented code, so its authors indent freely. This moves every block back to its container's column. */
export function dedentMdx({ document }: StageContext): Edit[] {
  const shifts = new Map<number, number>();
  const depths = new Map<number, number>();
  const visit = (block: Node, inherited: number): void => {
    const first = firstLineOf(document, block);
    const prefix = prefixOf(document, block);
    const container = closest(block.parent, "listItem", "blockquote", "footnoteDefinition");
    const opensLine = /^[ \t>]*$/.test(document.text.slice(document.lines.at(first.start).start, first.start));
    const excess = opensLine && block.type !== "listItem" ? columnAt(document, first.start) - prefix.length : 0;
    const isInElement = block.parent?.type === "mdxJsxFlowElement";
    const base = container?.type === "listItem" ? (shifts.get(document.lines.numberAt(container.start)) ?? 0) : 0;
    const isFreelyIndented = isInElement || excess >= CODE_INDENT;
    const shift =
      block.type === "listItem" || !opensLine ? inherited : base + (isFreelyIndented ? Math.max(0, excess) : 0);
    if (shift !== inherited)
      for (const { number } of document.lines.covering(block)) {
        shifts.set(number, shift);
        depths.set(number, quoteDepthOf(prefix));
      }
    if (CONTAINERS.has(block.type)) for (const child of block.children) visit(child, shift);
  };
  for (const block of document.root.children) visit(block, 0);
  return [...shifts].flatMap(([number, shift]) =>
    shiftWithCode(document, [document.lines.get(number)], -shift, depths.get(number) ?? 0),
  );
}

/** MDX as plain Markdown. Nothing is evaluated: what only JavaScript could produce is reported. */
export function leaveMdx({ document, lose }: StageContext): Edit[] {
  const statements = document.nodes("mdxjsEsm").map((statement) => {
    lose(statement, `The statement ${quoted(statement.value)} was dropped`);
    return remove({
      start: statement.start,
      end: statement.end + (/^\n*/.exec(document.text.slice(statement.end))?.[0].length ?? 0),
    });
  });
  const expressions = [...document.nodes("mdxFlowExpression"), ...document.nodes("mdxTextExpression")];
  const elements = [...document.nodes("mdxJsxFlowElement"), ...document.nodes("mdxJsxTextElement")];
  // A `<` that MDX could not parse is text.
  const strayBrackets = document.mdxErrors
    .filter((error) => document.slice(error) === "<")
    .map((error) => replace(error, "&lt;"));
  return [
    ...statements,
    ...expressions.map((expression) => rewriteExpression(document, expression, lose)),
    ...elements.flatMap((element) => rewriteElement(document, element, lose)),
    ...strayBrackets,
  ];
}

function rewriteExpression(
  document: Document,
  node: NodeOf<"mdxFlowExpression" | "mdxTextExpression">,
  lose: Lose,
): Edit {
  const at = { start: firstLineOf(document, node).start, end: node.end };
  const code = node.value.trim();
  const comment = /^\/\*((?:(?!\*\/)[\s\S])*)\*\/$/.exec(code)?.[1];
  const id = node.parent?.type === "heading" ? /^ *#([\w-]+) *$/.exec(comment ?? "")?.[1] : undefined;
  if (id) return replace(at, `{#${id}}`);
  if (comment !== undefined) return asComment(document, at, comment);
  const literal = /^(["'`])((?:(?!\1|\$\{)[^\\\n])*)\1$/.exec(code)?.[2];
  if (literal !== undefined || code === "") return replace(at, escapePipes(asLiteral(literal ?? "")));
  lose(at, `The expression ${quoted(`{${code}}`)} is not evaluated, and is shown as code`);
  return replace(at, codeSpan(`{${code.replace(/(?:(?<!\s)|(?=\n))\s*\n[ \t>]*/g, " ")}}`));
}
