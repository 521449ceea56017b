import { asData, type Data, isMapping } from "../../project/data.ts";
import { refusal } from "../../project/setup/merge/format.ts";
import { dataOf, merged } from "../../project/setup/merge/merge.ts";
import { expandBraces } from "../globs.ts";
import { type AgentIgnore, itemAt } from "../items.ts";
import { warning } from "../plugin.ts";
import type { Reading } from "../reading.ts";
import type { Plan } from "../writing/plan.ts";

const SETTINGS = ".claude/settings.json";

/** Claude Code has no ignore file. Its `Read(…)` denials do that work. */
export function readDenials(reading: Reading): void {
  reading.add(SETTINGS, (text) => {
    const paths = denialsIn(dataOf(SETTINGS, text)).flatMap((rule) => /^Read\((.+)\)$/s.exec(String(rule))?.[1] ?? []);
    const outside = paths.filter((path) => /^(?:\/\/|~\/|\.\.\/)/.test(path));
    if (outside.length > 0)
      reading.warnings.push(
        warning("skipped", SETTINGS, `no ignore file can name what lies outside the project: ${outside.join(", ")}.`),
      );
    const patterns = [
      ...new Set(
        paths
          .filter((path) => !outside.includes(path))
          .flatMap(expandBraces)
          .map(asPattern),
      ),
    ];
    return patterns.length > 0
      ? itemAt(SETTINGS, { type: "agent-ignore", patterns, content: patterns.join("\n") })
      : undefined;
  });
}

function asPattern(path: string): string {
  const pattern = path
    .replace(/^\.\//, "")
    .replace(/\/\*\*$/, "/")
    .replace(/^\*\*\/(?=[^/]+\/?$)/, "");
  return pattern.replace(/^[!#]/, "\\$&");
}

function asDenials(pattern: string): string[] {
  const path = pattern.replace(/\/$/, "/**");
  if (path.startsWith("/")) return [`Read(${path})`];
  if (/^\*\.[^/]*$/.test(path)) return [`Read(./**/${path})`];
  // "dist/" hides a folder at any depth, and "dist/**" only the one in the root.
  return [`Read(./${path})`, ...(/^[^/]+\/$/.test(pattern) ? [`Read(./**/${path})`] : [])];
}

export function planDenials(items: readonly AgentIgnore[], plan: Plan): void {
  for (const item of items) {
    const negations = item.patterns.filter((pattern) => pattern.startsWith("!"));
    if (negations.length > 0)
      plan.warn("skipped", item, `a denial has no exceptions, so these files stay hidden: ${negations.join(", ")}.`);
    plan.warn(
      "approximated",
      item,
      `its patterns become Read denials in ${SETTINGS}, which a script run by the agent does not heed.`,
    );
  }
  const denials = items.flatMap(({ patterns }) =>
    patterns.filter((pattern) => !pattern.startsWith("!")).flatMap(asDenials),
  );
  if (denials.length > 0)
    plan.add({ path: SETTINGS, items, isEdited: true, render: (_, existing) => withDenials(existing ?? "", denials) });
}

function withDenials(existing: string, denials: readonly string[]): string {
  return merged(SETTINGS, existing, (data) => {
    const present = new Set(denialsIn(data));
    const missing = [...new Set(denials)].filter((denial) => !present.has(denial));
    const path = ["permissions", "deny"];
    return asData(data.permissions).deny
      ? missing.map((value) => ({ path, value, isItem: true }))
      : [{ path, value: missing }];
  });
}

function denialsIn({ permissions = {} }: Data): unknown[] {
  if (!isMapping(permissions)) throw refusal('its "permissions" is not an object');
  const { deny = [] } = permissions;
  if (Array.isArray(deny)) return deny;
  throw refusal('its "permissions.deny" is not a list');
}
