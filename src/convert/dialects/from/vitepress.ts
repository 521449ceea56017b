import { type Edit, replace } from "../../../document/edit.ts";
import { attributesOfTag, htmlTagsOf } from "../../../document/html.ts";
import { spanOfMatch } from "../../../document/span.ts";
import { quoted } from "../../../engine/wording.ts";
import type { StageContext } from "../stage.ts";

const RUN_BY_VITEPRESS =
  /\{\{[^{}\n]{1,500}\}\}|^<script setup.*|^<<< .*|<!--\s*@include:[^>\n]{1,300}>|^\[\[toc\]\]/gim;

export function leaveVitepress({ document, from, to, lose }: StageContext): Edit[] {
  if (!from.features.has("vue-template") || to.allSupport("vue-template")) return [];
  for (const match of document.text.matchAll(RUN_BY_VITEPRESS))
    if (!document.isCode(match.index)) lose(spanOfMatch(match), `Only VitePress runs ${quoted(match[0])}`);
  const components = htmlTagsOf(document).filter(({ name, isClosing }) => /^[A-Z][a-z]/.test(name) && !isClosing);
  const badges = components.flatMap((tag) => {
    const text = attributesOfTag(document, tag).find(({ name }) => name === "text")?.value;
    const isBadge = tag.name === "Badge" && text && !text.includes("`") && tag.rest.endsWith("/");
    lose(
      tag,
      `The component ${quoted(`<${tag.name}>`)} has no equivalent${isBadge ? ", so its text is kept as code" : ""}`,
    );
    return isBadge ? replace(tag, `\`${text}\``) : [];
  });
  const shields = [...document.text.matchAll(/<span v-pre>(`[^`\n]+`)<\/span>/g)].filter(
    ({ index }) => !document.isCode(index),
  );
  return [...badges, ...shields.map((match) => replace(spanOfMatch(match), match[1] ?? ""))];
}
