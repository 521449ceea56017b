import { OptionError, unknownName } from "./option-error.ts";
import type { Rule, Severity } from "./rule.ts";
import type { Option } from "./rule-options.ts";
import { type Options, type OptionValues, valuesFrom } from "./rule-options.ts";
import { didYouMean, quoted } from "./wording.ts";

/**
 * The least that can be turned on or off: the reports of one rule that share a counterpart, or those that have none.
 * A rule's id names all of its checks, and MD010 only the one for tabs.
 */
export interface Check {
  readonly rule: Rule;
  readonly counterpart: string | undefined;
}

/** Every rule that a config or a comment may name, whether or not it runs. */
export class Catalog {
  readonly options: Options;
  readonly defaults: OptionValues;
  private readonly checksByRule = new Map<Rule, readonly Check[]>();
  private checksByName: Map<string, Check[]> | undefined;

  constructor(readonly rules: readonly Rule[]) {
    for (const rule of rules) {
      const counterparts = [undefined, ...Object.keys(rule.counterparts ?? {})];
      this.checksByRule.set(
        rule,
        counterparts.map((counterpart) => ({ rule, counterpart })),
      );
    }
    this.options = optionsOf(rules);
    this.defaults = valuesFrom(this.options, (option) => option.default);
  }

  /** Ids and aliases. */
  get names(): string[] {
    return [...new Set(this.rules.flatMap((rule) => [rule.id, ...aliasesOf(rule)]))];
  }

  withId(id: string): Rule | undefined {
    return this.rules.find((rule) => rule.id === id);
  }

  checksOf(rule: Rule): readonly Check[] {
    return this.checksByRule.get(rule) ?? [];
  }

  checkOf(rule: Rule, counterpart: string | undefined): Check {
    const check = this.checksOf(rule).find((candidate) => candidate.counterpart === counterpart);
    if (check) return check;
    throw new Error(counterpart ? `${rule.id} does not declare ${counterpart}` : `${rule.id} is not in the catalog`);
  }

  /** The checks with this id or alias, in any case. An alias may span rules: two rules find what MD056 finds. */
  checksNamed(name: string): readonly Check[] {
    this.checksByName ??= this.indexNames();
    return this.checksByName.get(name.toLowerCase()) ?? [];
  }

  /** Like `checksNamed`, but an unknown name is an error. */
  requireChecks(name: string): readonly Check[] {
    const checks = this.checksNamed(name);
    if (checks.length > 0) return checks;
    throw new OptionError(
      `unknown rule ${quoted(name)}.${didYouMean(name, this.names)} "proofmark explain" lists the rules.`,
    );
  }

  requireRules(name: string): Rule[] {
    return [...new Set(this.requireChecks(name).map(({ rule }) => rule))];
  }

  private indexNames(): Map<string, Check[]> {
    const index = new Map<string, Check[]>();
    for (const check of [...this.checksByRule.values()].flat()) {
      const { rule, counterpart } = check;
      const own = counterpart ? [counterpart, ...(rule.counterparts?.[counterpart] ?? [])] : [];
      for (const name of [rule.id, ...(rule.aliases ?? []), ...own].map((each) => each.toLowerCase()))
        index.set(name, [...(index.get(name) ?? []), check]);
    }
    return index;
  }
}

/** Options share one set of names in a config, so a second option of the same name would silently replace the first. */
function optionsOf(rules: readonly Rule[]): Options {
  const all: Record<string, Option> = {};
  for (const { id, options = {} } of rules) {
    for (const [name, option] of Object.entries(options)) {
      if ((all[name] ?? option) !== option)
        throw new Error(`${id} declares the option ${name}, which another rule has. Import that one, or rename it.`);
      all[name] = option;
    }
  }
  return all;
}

/** Every other name for the rule, or for one of its checks. */
export function aliasesOf({ aliases = [], counterparts = {} }: Rule): string[] {
  return [...Object.entries(counterparts).flat(2), ...aliases];
}

export function isMarkdownlintId(name: string): boolean {
  return /^MD\d+$/.test(name);
}

/** `on` keeps the rule's own severity. */
export type RuleLevel = "off" | "on" | Severity | boolean;

export const RULE_LEVELS: readonly RuleLevel[] = ["off", "on", "warning", "error", false, true];

/** The rules that are on until the user says otherwise. */
export interface RuleDefaults {
  readonly rules: readonly Rule[];
  readonly severities?: ReadonlyMap<Rule, Severity>;
}

export interface RuleChoices {
  /** Levels by rule id or alias. Later entries win. */
  readonly rules?: Readonly<Record<string, RuleLevel>> | undefined;
  /** Runs these rules and no others. */
  readonly only?: readonly string[] | undefined;
  /** Never runs these, even if `only` covers them. */
  readonly disable?: readonly string[] | undefined;
}

/** The checks that run, each at its level. */
export class RuleSet {
  /** Those with a check that is on, in the order in which they run. */
  readonly active: readonly Rule[];
  readonly hasStyleRules: boolean;
  private readonly levels = new Map<Check, RuleLevel>();

  /** A rule that is not `available` never runs, whatever is chosen. */
  constructor(
    readonly catalog: Catalog,
    defaults: RuleDefaults,
    { rules = {}, only, disable = [] }: RuleChoices = {},
    available = catalog.rules,
  ) {
    for (const rule of defaults.rules) this.set(catalog.checksOf(rule), defaults.severities?.get(rule) ?? "on");
    for (const [name, level] of Object.entries(rules)) {
      if (!RULE_LEVELS.includes(level)) throw unknownName("level", String(level), RULE_LEVELS.map(String));
      this.set(catalog.requireChecks(name), level);
    }
    if (only) this.keepOnly(only.flatMap((name) => catalog.requireChecks(name)));
    for (const name of disable) this.set(catalog.requireChecks(name), "off");

    this.active = available.filter((rule) => catalog.checksOf(rule).some((check) => this.runs(check)));
    this.hasStyleRules = this.active.some(({ concerns }) => concerns === "style");
  }

  runs(check: Check): boolean {
    return this.levels.has(check);
  }

  /** Only if the profile or the user has set one. It beats the severity of each report. */
  severityOf(check: Check): Severity | undefined {
    const level = this.levels.get(check);
    return level === "error" || level === "warning" ? level : undefined;
  }

  private set(checks: readonly Check[], level: RuleLevel): void {
    for (const check of checks) {
      if (level === "off" || level === false) this.levels.delete(check);
      else this.levels.set(check, level);
    }
  }

  private keepOnly(checks: readonly Check[]): void {
    const kept = checks.map((check) => [check, this.levels.get(check) ?? "on"] as const);
    this.levels.clear();
    for (const [check, level] of kept) this.levels.set(check, level);
  }
}
