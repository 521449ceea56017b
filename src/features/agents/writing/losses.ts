import { definitionsOf } from "../../../document/links.ts";
import { unlessFailing } from "../../../workspace/file-tree.ts";
import type { Format } from "../format.ts";
import { sourceOf } from "../items.ts";
import { type Warning, warning } from "../plugin.ts";
import { parsePrompt } from "../references.ts";
import type { Output } from "./emit.ts";

/** With one of these, the source's tool or its author meant the rule for less than it now gets. */
const SCOPE_KEYS = ["excludeAgent", "globs", "applyTo", "paths", "alwaysApply", "trigger", "inclusion"];

/** What an output does not keep of its items, and reading it back would not show. */
export function lossesOf(format: Format, { path, items, contents }: Output): Warning[] {
  const dropped = items.flatMap((item) => {
    const keys = item.metadata?.otherKeys ?? [];
    const code = keys.some((key) => SCOPE_KEYS.includes(key)) ? "scope-changed" : "approximated";
    return keys.length > 0 ? warning(code, sourceOf(item), `${format.name} gets it without ${keys.join(", ")}.`) : [];
  });
  const unfilled = items.flatMap((item) => {
    const names = item.metadata?.placeholders?.join(", ");
    return names
      ? warning("approximated", sourceOf(item), `${format.name} does not act on ${names}. The text is kept.`)
      : [];
  });
  const addresses = new Map<string, string>();
  const clashes = (items.length > 1 ? contents : []).flatMap((content) =>
    [...(unlessFailing(() => definitionsOf(parsePrompt(content))) ?? [])].flatMap(([label, { url }]) => {
      if (!addresses.has(label)) addresses.set(label, url);
      return addresses.get(label) === url
        ? []
        : warning("approximated", path, `two of its items define [${label}], and links take the first. Rename one.`);
    }),
  );
  const isHidden = format.soleRuleName !== undefined && /(?:^|\/)(?:\.[^/]+|node_modules)\//.test(path);
  const hidden = isHidden
    ? [warning("approximated", path, `a conversion from ${format.name} does not look in that folder.`)]
    : [];
  return [...dropped, ...unfilled, ...clashes, ...hidden];
}
