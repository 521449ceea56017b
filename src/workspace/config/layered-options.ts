import type { RuleLevel } from "../../engine/rule-set.ts";
import { adjusted, type Quirk } from "../../targets/features.ts";
import { findTarget, type Quirks } from "../../targets/targets.ts";
import type { CheckOptions } from "../../text/options.ts";

/** `stronger` on top of `weaker`. */
export function withOptions(weaker: CheckOptions, stronger: CheckOptions): CheckOptions {
  // Order matters, since an id and an alias may name the same rule.
  const kept = Object.entries(weaker.rules ?? {}).filter(([name]) => stronger.rules?.[name] === undefined);
  const rules: Record<string, RuleLevel> = { ...Object.fromEntries(kept), ...stronger.rules };
  return {
    profile: stronger.profile ?? weaker.profile,
    targets: stronger.targets ?? weaker.targets,
    quirks: withQuirks(weaker.quirks, stronger.quirks),
    only: stronger.only ?? weaker.only,
    disable: stronger.disable ?? weaker.disable,
    limits: { ...weaker.limits, ...stronger.limits },
    style: { ...weaker.style, ...stronger.style },
    lintTool: stronger.lintTool ?? weaker.lintTool,
    rules,
  };
}

/** Merged construct by construct: `refuses: [math]` overrides only what the weaker layer says of math. */
function withQuirks(weaker: Quirks = {}, stronger: Quirks = {}): Quirks {
  const merged: Record<string, Quirk> = {};
  for (const [name, quirk] of [...Object.entries(weaker), ...Object.entries(stronger)]) {
    const id = findTarget(name)?.id ?? name;
    const [has, refuses] = [quirk?.has ?? [], quirk?.refuses ?? []];
    merged[id] = {
      extensions: [...(merged[id]?.extensions ?? []), ...(quirk?.extensions ?? [])],
      has: [...adjusted(merged[id]?.has ?? [], { has, refuses })],
      refuses: [...adjusted(merged[id]?.refuses ?? [], { refuses: has }), ...refuses],
    };
  }
  return merged;
}
