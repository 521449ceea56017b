import type { Callout } from "../../../document/callouts.ts";
import { blankLineAbove } from "../../../document/containers.ts";
import type { Document } from "../../../document/document.ts";
import { replace } from "../../../document/edit.ts";
import { isBlank, type Line } from "../../../document/lines.ts";
import { span } from "../../../document/span.ts";
import { reparsed, respell, unnested } from "../../../engine/exceptions.ts";
import type { Change } from "../../../engine/fix.ts";
import type { Form } from "./forms.ts";

/** Changes a callout's first and last lines and the margin of its body, and nothing else. */
export function rewriteCallout(document: Document, callout: Callout, form: Form): Change[] {
  const { header, prefix, closer } = callout;
  const { lines } = document;
  const oldMargin = looseMargin(prefix + callout.margin);
  const contentOf = ({ text }: Line): string => text.replace(oldMargin, "");
  const hasContent = (line: Line): boolean => contentOf(line).trim() !== "";
  const body = callout.body.slice(
    Math.max(0, callout.body.findIndex(hasContent)),
    callout.body.findLastIndex(hasContent) + 1,
  );
  const below = (texts: readonly string[]): string =>
    texts.map((text) => `\n${prefix}${text}`.replace(/(?<! ) +$/, "")).join("");

  const first = lines.at(header.start);
  const opensItem = !isBlank(document.text.slice(first.start, header.start));
  const above = lines.get(first.number - 1).text;
  const needsGap =
    !opensItem &&
    !isBlank(above) &&
    !/^[ \t>]*(?::{3,} *[\w{]|\[!\w)/.test(above) &&
    first.start > document.contentStart + 1;
  const [opening = "", ...more] = body.length > 0 ? form.opening : form.opening.filter((text) => !isBlank(text));
  const end = closer ?? callout.body.at(-1) ?? first;
  const next = lines.get(end.number + 1).text;
  const closing = [...form.closing, ...(isBlank(next) || /^[ \t>]*(?::{3,} *$|[=!?]{3}\+? )/.test(next) ? [] : [""])];

  const bodyStart = (body[0]?.start ?? end.end + 1) - 1;
  const bodyEnd = body.at(-1)?.end ?? end.end;
  const margins = body.flatMap((line) => {
    const content = contentOf(line);
    const margin = content === "" ? (prefix + form.margin).trimEnd() : prefix + form.margin;
    const at = { start: line.start, end: line.end - content.length };
    return document.slice(at) === margin ? [] : [replace(at, margin)];
  });
  return [
    ...(needsGap ? [blankLineAbove(first, prefix)] : []),
    respell({ start: header.start, end: bodyStart }, opening + below(more)),
    ...margins,
    respell({ start: bodyEnd, end: end.end }, below(closing)),
    reparsed(span(bodyStart, bodyEnd)),
    unnested(span(bodyStart, bodyEnd)),
  ];
}

/** Matches as much of `margin` as a line has: a lazy line has none of it, and a tab stands for up to four spaces. */
function looseMargin(margin: string): RegExp {
  const parts = margin.replaceAll("\t", "    ").match(/> ?| {1,4}/g) ?? [];
  const source = parts.map((part) =>
    part.startsWith(">") ? "(?: {0,3}> ?)?" : `(?: {0,${part.length - 1}}\\t| {1,${part.length}})?`,
  );
  return new RegExp(`^${source.join("")}`);
}
