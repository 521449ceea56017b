import { asData, type Data, isMapping } from "../../../workspace/data.ts";
import { refusal } from "../../../workspace/merge/format.ts";
import { dataOf, merged } from "../../../workspace/merge/merge.ts";
import { expandBraces } from "../globs.ts";
import { type AgentIgnore, itemAt } from "../items.ts";
import type { Reading } from "../reading.ts";
import type { Plan } from "../writing/plan.ts";
import { isAnchored, missingFrom, shortest } from "./shared/ignore-files.ts";

const SETTINGS = ".claude/settings.json";
const READ = /^Read\((.+)\)$/s;
const OUTSIDE = /^(?:\/\/|~\/|(?:\.\/)?\.\.\/)/;
const EXCEPTION = /^!/;
/** As `secrets/**`. In a denial it means a folder of that name at any depth, unlike in .gitignore. */
const ONE_FOLDER = /^(?!\.\/)[^/]+\/\*\*$/;

/** Claude Code has no ignore file. Its `Read(…)` denials do that work. */
export function readDenials(reading: Reading): void {
  reading.add(SETTINGS, (text) => {
    const data = dataOf(SETTINGS, text);
    const paths = deniedPaths(data);
    for (const [kind, why] of [
      [OUTSIDE, "no ignore file can name what lies outside the project"],
      [EXCEPTION, "its exceptions are not carried over, so these files are hidden too"],
    ] as const) {
      const found = paths.filter((path) => kind.test(path));
      if (found.length > 0) reading.leaveOut(SETTINGS, `${why}: ${found.join(", ")}.`);
    }
    const others = otherSettings(data).join(", ");
    if (others) reading.leaveOut(SETTINGS, `only its Read denials are converted, and not ${others}.`);
    const patterns = [...new Set(asPatterns(paths))];
    return patterns.length > 0
      ? itemAt(SETTINGS, { type: "agent-ignore", patterns, content: patterns.join("\n") })
      : undefined;
  });
}

function deniedPaths(data: Data): string[] {
  return denialsIn(data).flatMap((rule) => READ.exec(String(rule))?.[1] ?? []);
}

function otherSettings(data: Data): string[] {
  const keys = Object.keys(data).filter((key) => key !== "permissions" && key !== "$schema");
  const permissions = Object.entries(asData(data.permissions)).flatMap(([key, value]) => {
    if (key === "deny") return denialsIn(data).every((rule) => READ.test(String(rule))) ? [] : "its other denials";
    return Array.isArray(value) && value.length === 0 ? [] : `permissions.${key}`;
  });
  return [...keys, ...permissions];
}

/** `./.env` is the root's file, and `.env` one in any folder. */
function asPatterns(paths: readonly string[]): string[] {
  return paths
    .filter((path) => !OUTSIDE.test(path) && !EXCEPTION.test(path))
    .flatMap(expandBraces)
    .map((path) => path.replace(/^\.?\/$/, "/**"))
    .map((path) => shortest(ONE_FOLDER.test(path) ? `**/${path}` : path));
}

function asDenial(pattern: string): string {
  const plain = shortest(pattern);
  const path = plain.replace(/\/$/, "/**");
  if (!isAnchored(plain)) return `Read(**/${path})`;
  return /^(?:\/|\*\*\/)/.test(path) ? `Read(${path})` : `Read(./${path})`;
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
  const hidden = items.flatMap(({ patterns }) => patterns.filter((pattern) => !pattern.startsWith("!")));
  if (hidden.length > 0)
    plan.add({ path: SETTINGS, items, isEdited: true, render: (_, existing) => withDenials(existing ?? "", hidden) });
}

function withDenials(existing: string, patterns: readonly string[]): string {
  return merged(SETTINGS, existing, (data) => {
    const missing = missingFrom(asPatterns(deniedPaths(data)), patterns)
      .map(asDenial)
      .filter((denial) => !denialsIn(data).includes(denial));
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
