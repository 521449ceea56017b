import type { Cause, Example, Rule } from "../engine/rule.ts";
import { configKeyOf } from "../engine/rule-options.ts";
import { aliasesOf } from "../engine/rule-set.ts";
import { CATALOG, PROFILES } from "./profiles.ts";

export const CAUSES: Readonly<Record<Cause, string>> = {
  "block-boundary": "a missing block boundary",
  indentation: "an indentation column",
  "unescaped-character": "an unescaped character",
  "missing-extension": "a missing extension",
  "stripped-html": "stripped HTML",
  other: "other",
};

/** What `explain` and the rule reference say of a rule, besides its own words. */
export function factsOf(rule: Rule): [name: string, value: string][] {
  const profiles = [...PROFILES].flatMap(([name, { rules }]) => (rules.includes(rule) ? name : []));
  const facts: [string, string][] = [
    ["Severity", rule.severity],
    ["Fix", rule.fixes.join(", ") || "none"],
    ["Cause", CAUSES[rule.cause]],
    ["Profiles", profiles.join(", ")],
    ["Command", profiles.length === 0 ? "agents check" : ""],
    ["Targets", rule.concerns === "appearance" ? "all but prompt" : ""],
    [
      "Options",
      Object.keys(rule.options ?? {})
        .map(configKeyOf)
        .join(", "),
    ],
    ["Aliases", aliasesOf(rule).join(", ")],
  ];
  return facts.filter(([, value]) => value !== "");
}

export function wrongLabel({ style = {}, target }: Example): string {
  const settings = Object.entries(style).map(([name, value]) => `\`${configKeyOf(name)}: ${value}\``);
  return `Wrong${target ? ` for \`${target}\`` : ""}${settings.length > 0 ? `, with ${settings.join(" and ")}` : ""}:`;
}

export function adviceOn(id: string): string {
  const rule = CATALOG.withId(id);
  const pointer = `Run \`proofmark explain ${id}\` to see how to avoid it.`;
  return rule?.advice ?? (rule ? `Watch for this: ${rule.summary}. ${pointer}` : pointer);
}

export function rootCauseOf({ rule: id, cause }: { readonly rule: string; readonly cause: Cause }): string {
  if (cause !== "other") return CAUSES[cause];
  const rule = CATALOG.withId(id);
  return (
    rule?.origin ?? (rule?.concerns === "style" ? "a habit of writing that differs from the house style" : "not known")
  );
}
