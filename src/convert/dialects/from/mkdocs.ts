import { type Edit, replace } from "../../../document/edit.ts";
import { spanOfMatch } from "../../../document/span.ts";
import { capitalised, quoted } from "../../../engine/wording.ts";
import type { StageContext } from "../stage.ts";
import { subscripts } from "./shared-syntax.ts";

/** The syntax of common extensions that no other renderer shares. */
export function leaveMkdocs({ document, from, to, lose }: StageContext): Edit[] {
  if (from.id !== "mkdocs" || to.ids.every((id) => id === from.id)) return [];
  for (const match of document.matchProse(
    /^(?:\[TOC\]$|\*\[[^\]\n]{1,80}\]:)|(?<![\w:]):(?:material|fontawesome|octicons|simple)-[\w-]+:/gm,
  ))
    lose(spanOfMatch(match), `Only MkDocs reads ${quoted(match[0])}, which is now shown as it is written`);
  const keys = [...document.matchProse(/(?<![\w+])\+\+([a-z\d-]+(?:\+[a-z\d-]+){0,5})\+\+(?![\w+])/gi)].map((match) =>
    replace(
      spanOfMatch(match),
      (match[1] ?? "")
        .split("+")
        .map((key) => `<kbd>${capitalised(key)}</kbd>`)
        .join("+"),
    ),
  );
  const insertions = [...document.matchProse(/(?<!\^)\^\^(?=\S)([^^\n]{1,300})(?<=\S)\^\^/g)].map((match) =>
    replace(spanOfMatch(match), `<ins>${document.slice(spanOfMatch(match)).slice(2, -2)}</ins>`),
  );
  return [...keys, ...insertions, ...(from.features.has("single-tilde") ? subscripts(document) : [])];
}
