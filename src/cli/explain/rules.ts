import type { Rule } from "../../engine/rule.ts";
import { aliasesOf } from "../../engine/rule-set.ts";
import { INSTRUCTION_RULES } from "../../rules/instructions.ts";
import { CATALOG, PROFILES } from "../../rules/profiles.ts";
import { factsOf, wrongLabel } from "../../rules/reference.ts";
import { type Colours, printable } from "../terminal.ts";
import { wrapped } from "./wrap.ts";

export function listRules({ bold }: Colours): string {
  const idWidth = Math.max(...CATALOG.rules.map(({ id }) => id.length));
  const listed = new Set<Rule>();
  const sets = [...PROFILES].map(([name, { rules }]) => ({
    heading: name === "recommended" ? "recommended (the default profile)" : `${name} (adds to recommended)`,
    rules,
  }));
  sets.push({ heading: 'instruction files (run by "proofmark agents check")', rules: INSTRUCTION_RULES });
  const groups = sets.map(({ heading, rules }) => {
    const added = rules.filter((rule) => !listed.has(rule));
    const shared = rules.filter((rule) => listed.has(rule) && rule.concerns === "style").map(({ id }) => id);
    for (const rule of added) listed.add(rule);
    const rows = added.map(
      ({ id, severity, summary }) => `${bold(id.padEnd(idWidth))}  ${severity.padEnd("warning".length)}  ${summary}\n`,
    );
    return `${heading}\n\n${rows.join("")}${shared.length > 0 ? `${wrapped(`Also: ${shared.join(", ")}`)}\n` : ""}\n`;
  });
  return `${groups.join("")}"proofmark explain <rule>" describes one, with examples.\n`;
}

export function describeRule(rule: Rule, { bold, red, green }: Colours): string {
  const block = (text: string): string =>
    text
      .replace(/\n$/, "")
      .split("\n")
      .map((line) => `    ${printable(line)}`.replace(/^ +$/, ""))
      .join("\n");
  const examples = rule.examples.map(
    (example) =>
      `${red(wrongLabel(example))}\n\n${block(example.bad)}\n\n${green("Right:")}\n\n${block(example.good)}\n`,
  );
  return [
    `${bold(rule.id)}: ${rule.summary}\n`,
    `${wrapped(rule.why)}\n`,
    `${factsOf(rule)
      .map(([name, value]) => `${`${name}:`.padEnd(10)}${value}`)
      .join("\n")}\n`,
    ...examples,
  ].join("\n");
}

export function ruleData(rule: Rule): object {
  const { id, severity, cause, fixes = [], summary, why, examples } = rule;
  const profiles = [...PROFILES].flatMap(([name, { rules }]) => (rules.includes(rule) ? name : []));
  return { id, aliases: aliasesOf(rule), severity, cause, fixes, profiles, summary, why, examples };
}
