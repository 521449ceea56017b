import { codeSpan } from "../../../document/backticks.ts";
import type { Document } from "../../../document/document.ts";
import { type Edit, remove, replace } from "../../../document/edit.ts";
import { firstLineOf } from "../../../document/prose.ts";
import type { NodeOf } from "../../../document/tree.ts";
import { quoted } from "../../../engine/wording.ts";
import type { Lose } from "../../loss.ts";
import { asLiteral } from "../../markdown.ts";
import type { StageContext } from "../stage.ts";
import { asComment } from "./comments.ts";
import { rewriteElement } from "./jsx.ts";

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
  // What the parser could not read is text.
  const culprits = document.mdxErrors
    .filter((error) => document.slice(error) === "<")
    .map((error) => replace(error, "&lt;"));
  return [
    ...statements,
    ...expressions.map((expression) => rewriteExpression(document, expression, lose)),
    ...elements.flatMap((element) => rewriteElement(document, element, lose)),
    ...culprits,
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
  if (literal !== undefined || code === "") return replace(at, asLiteral(literal ?? "").replaceAll("|", "\\|"));
  lose(at, `The expression ${quoted(`{${code}}`)} is not evaluated, and is shown as code`);
  return replace(at, codeSpan(`{${code.replace(/(?:(?<!\s)|(?=\n))\s*\n[ \t>]*/g, " ")}}`));
}
