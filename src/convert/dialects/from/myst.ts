import { type Callout, calloutsOf } from "../../../document/callouts.ts";
import type { Document } from "../../../document/document.ts";
import { type Edit, remove, replace } from "../../../document/edit.ts";
import { spanOfMatch } from "../../../document/span.ts";
import { quoted } from "../../../engine/wording.ts";
import { isCallout } from "../../../rules/portability/callouts/types.ts";
import { percentEncode } from "../../addresses.ts";
import type { Lose } from "../../loss.ts";
import { asLiteral } from "../../markdown.ts";
import type { StageContext } from "../stage.ts";
import { asComment } from "./comments.ts";

export function leaveMyst({ document, from, to, lose }: StageContext): Edit[] {
  if (!from.features.has("myst-directive") || to.allSupport("myst-directive")) return [];
  const directives = calloutsOf(document).filter((block) => block.syntax === "directive" && !isCallout(block));
  const labels = [...document.matchProse(/^\(([\w:.-]+)\)=$/gm)].map((match) =>
    replace(spanOfMatch(match), `<a id="${match[1]}"></a>\n`),
  );
  const comments = [...document.matchProse(/^% (.*)/gm)].map((match) =>
    asComment(document, spanOfMatch(match), ` ${match[1]} `),
  );
  return [
    ...directives.flatMap((directive) => asMarkdown(document, directive, lose)),
    ...roles(document, lose),
    ...labels,
    ...comments,
  ];
}

function asMarkdown(document: Document, { type, title = "", header, closer, prefix }: Callout, lose: Lose): Edit[] {
  const [opener = "", ...options] = document.slice(header).split("\n");
  const run = /^[`~]+/.exec(opener)?.[0];
  const language = /^(?:code|code-block|code-cell|sourcecode)$/.test(type)
    ? title
    : /^(?:math|mermaid)$/.test(type)
      ? type
      : undefined;
  const isImage = (type === "image" || type === "figure") && title !== "";
  const alt = /:alt: *(.*)/.exec(options.join("\n"))?.[1] ?? "";
  if (!closer || (!isImage && (language === undefined || !run))) {
    if (run) lose(header, `The directive ${quoted(`{${type}}`)} has no equivalent, and is shown as code`);
    return [];
  }
  if (options.length > (alt ? 1 : 0)) lose(header, `The options of ${quoted(`{${type}}`)} were dropped`);
  if (!isImage) return [replace(header, `${run}${language}`)];
  return [
    replace(header, `![${asLiteral(alt)}](${inBrackets(title)})\n${prefix.trimEnd()}`),
    remove(document.lines.whole(closer.number)),
  ];
}

function inBrackets(path: string): string {
  return percentEncode(path, /[\s()]/g);
}

function roles(document: Document, lose: Lose): Edit[] {
  return document.nodes("inlineCode").flatMap((code) => {
    const [role, name] =
      /\{([\w:-]{1,40})\}$/.exec(document.text.slice(Math.max(0, code.start - 42), code.start)) ?? [];
    if (!role) return [];
    const at = { start: code.start - role.length, end: code.end };
    const [, label = code.value, address = code.value] = /^(.*?)(?<! ) *<([^<>]+)>$/.exec(code.value) ?? [];
    if (name === "math") return replace(at, `$${code.value}$`);
    if (name === "sub" || name === "sup" || name === "kbd")
      return replace(at, `<${name}>${code.value.replaceAll("<", "&lt;")}</${name}>`);
    if (name === "doc") return replace(at, `[${asLiteral(label)}](${inBrackets(address)}.md)`);
    lose(at, `The role ${quoted(role)} has no equivalent, so only its text is kept, as code`);
    return remove({ start: at.start, end: code.start });
  });
}
