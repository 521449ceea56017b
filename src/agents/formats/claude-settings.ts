import { applyEdits, getNodeValue, modify, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { Lines } from "../../document/lines.ts";
import { FileError } from "../../project/errors.ts";
import { expandBraces } from "../globs.ts";
import { type AgentIgnore, itemAt } from "../items.ts";
import { warning } from "../plugin.ts";
import type { Reading } from "../reading.ts";
import type { Plan } from "../writing/plan.ts";

const SETTINGS = ".claude/settings.json";

/** Claude Code has no ignore file. Its `Read(…)` denials do that work. */
export function readDenials(reading: Reading): void {
  reading.add(SETTINGS, (text) => {
    const paths = (denialsIn(text) ?? []).flatMap((rule) => /^Read\((.+)\)$/s.exec(String(rule))?.[1] ?? []);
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

/** Other keys keep their order and their values as written. */
function withDenials(existing: string, denials: readonly string[]): string {
  const [, bom = "", json = ""] = /^(\uFEFF?)(.*)$/s.exec(existing) ?? [];
  const present = denialsIn(json);
  const missing = [...new Set(denials)].filter((denial) => !present?.includes(denial));
  const indent = /^[ \t]+(?=")/m.exec(json)?.[0] ?? (json.includes('"') ? undefined : "  ");
  const options = indent ? { formattingOptions: { insertSpaces: !indent.includes("\t"), tabSize: indent.length } } : {};
  const start = json.trim() === "" ? "{}\n" : json;
  if (!present) return bom + applyEdits(start, modify(start, ["permissions", "deny"], missing, options));
  return (
    bom +
    missing.reduce(
      (text, denial) => applyEdits(text, modify(text, ["permissions", "deny", -1], denial, options)),
      start,
    )
  );
}

function denialsIn(json: string): unknown[] | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(json, errors, { allowEmptyContent: true });
  const [error] = errors;
  const refuse = (cause: string): never => {
    throw new FileError(`${cause}, so it was left as it is. Correct it and run again.`);
  };
  if (error)
    refuse(`line ${new Lines(json).numberAt(error.offset)} is not valid JSON (${printParseErrorCode(error.error)})`);
  if (!tree) return undefined;
  if (tree.type !== "object") refuse("it does not hold an object");
  const { permissions = {} } = getNodeValue(tree) as { permissions?: { deny?: unknown } | null };
  if (typeof permissions !== "object" || permissions === null || Array.isArray(permissions))
    return refuse('its "permissions" is not an object');
  return permissions.deny === undefined || Array.isArray(permissions.deny)
    ? permissions.deny
    : refuse('its "permissions.deny" is not a list');
}
