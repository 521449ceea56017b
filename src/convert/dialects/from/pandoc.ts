import { type Edit, replace } from "../../../document/edit.ts";
import { isEscaped } from "../../../document/prose.ts";
import { spanOfMatch } from "../../../document/span.ts";
import { quoted } from "../../../engine/wording.ts";
import type { StageContext } from "../stage.ts";
import { subscripts } from "./shared-syntax.ts";

export function leavePandoc({ document, from, to, lose }: StageContext): Edit[] {
  if (!from.features.has("citation") || to.allSupport("citation")) return [];
  for (const match of document.matchProse(/\[[^[\]\n]{0,100}@\w[^[\]\n]{0,200}\](?![([])/g))
    lose(spanOfMatch(match), `The citation ${quoted(match[0])} is shown as it is written`);
  for (const match of document.matchProse(/^\+[-=:]+(?:\+[-=:]+)*\+$/gm))
    if (document.leafAt(match.index)?.start === match.index)
      lose(spanOfMatch(match), "This grid table is shown as plain text");

  const superscripts = [...document.matchProse(/(?<!\[)\^([^\s^[\]]{1,40})\^/g)]
    .filter(({ index }) => !isEscaped(document.text, index))
    .map((match) => replace(spanOfMatch(match), `<sup>${match[1]}</sup>`));
  return [...subscripts(document), ...superscripts];
}
