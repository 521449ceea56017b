import { type Callout, calloutsOf } from "../../../document/callouts.ts";
import type { Document } from "../../../document/document.ts";
import { type Edit, remove, replace } from "../../../document/edit.ts";
import { spanOfMatch } from "../../../document/span.ts";
import { leadingFenceRun } from "../../../document/syntax.ts";
import { quoted } from "../../../engine/wording.ts";
import { isCallout } from "../../../rules/portability/unsupported/callout-types.ts";
import { asDestination } from "../../addresses.ts";
import type { Lose } from "../../loss.ts";
import { asComment, asLiteral } from "../../markdown.ts";
import type { StageContext } from "../stage.ts";

/** Rewrites directives, roles, `(label)=` and `% comment`. Callouts have been opened by now. */
export function leaveMyst({ document, from, to, lose }: StageContext): Edit[] {
  if (!from.features.has("myst-directive") || to.allSupport("myst-directive")) return [];
  const directives = calloutsOf(document).filter((block) => block.syntax === "directive" && !isCallout(block));
  const labels = document
    .matchProse(/^\(([\w:.-]+)\)=$/gm)
    .map((match) => replace(spanOfMatch(match), `<a id="${match[1]}"></a>\n`));
  const comments = document
    .matchProse(/^% (.*)/gm)
    .map((match) => asComment(document, spanOfMatch(match), ` ${match[1]} `));
  return [
    ...directives.flatMap((directive) => rewriteDirective(document, directive, lose)),
    ...rewriteRoles(document, lose),
    ...labels,
    ...comments,
  ];
}

function rewriteDirective(
  document: Document,
  { type, title = "", header, closer, prefix }: Callout,
  lose: Lose,
): Edit[] {
  const [opener = "", ...options] = document.slice(header).split("\n");
  const run = leadingFenceRun(opener);
  const language = languageOf(type, title);
  const isImage = (type === "image" || type === "figure") && title !== "";
  const alt = /:alt: *(.*)/.exec(options.join("\n"))?.[1] ?? "";
  if (!closer || (!isImage && (language === undefined || !run))) {
    if (run) lose(header, `The directive ${quoted(`{${type}}`)} has no equivalent, and is shown as code`);
    return [];
  }
  if (options.length > (alt ? 1 : 0)) lose(header, `The options of ${quoted(`{${type}}`)} were dropped`);
  if (!isImage) return [replace(header, `${run}${language}`)];
  return [
    replace(header, `![${asLiteral(alt)}](${asDestination(title)})\n${prefix.trimEnd()}`),
    remove(document.lines.whole(closer.number)),
  ];
}

/** For a directive that a plain code block can stand for. */
function languageOf(directive: string, argument: string): string | undefined {
  if (["code", "code-block", "code-cell", "sourcecode"].includes(directive)) return argument;
  return directive === "math" || directive === "mermaid" ? directive : undefined;
}

/** A role is a name before a code span, as in ``{math}`x^2` ``. */
function rewriteRoles(document: Document, lose: Lose): Edit[] {
  return document.nodes("inlineCode").flatMap((code) => {
    const [role, name] =
      /\{([\w:-]{1,40})\}$/.exec(document.text.slice(Math.max(0, code.start - 42), code.start)) ?? [];
    if (!role) return [];
    const at = { start: code.start - role.length, end: code.end };
    const [, label = code.value, address = code.value] = /^(.*?)(?<! ) *<([^<>]+)>$/.exec(code.value) ?? [];
    if (name === "math") return replace(at, `$${code.value}$`);
    if (name === "sub" || name === "sup" || name === "kbd")
      return replace(at, `<${name}>${code.value.replaceAll("<", "&lt;")}</${name}>`);
    if (name === "doc") return replace(at, `[${asLiteral(label)}](${asDestination(address)}.md)`);
    lose(at, `The role ${quoted(role)} has no equivalent, so only its text is kept, as code`);
    return remove({ start: at.start, end: code.start });
  });
}
