import { DEFAULT_LIMITS, type Limits } from "../document/limits.ts";
import { PROFILES, type Profile, RULE_NAMES, RULES, rulesNamed } from "../rules/profiles.ts";
import { FEATURES } from "../targets/features.ts";
import type { Target } from "../targets/target.ts";
import { findTarget, type Quirks, TARGET_NAMES, TARGETS, Targets } from "../targets/targets.ts";
import type { StyleLayers } from "./house-style.ts";
import { LINT_TOOLS, type LintTool } from "./lint-tools.ts";
import type { Rule, Severity, Surroundings } from "./rule.ts";
import { describeSetting, isValidSetting, STYLE_SETTINGS, type Style } from "./style/style.ts";
import { didYouMean, quoted } from "./wording.ts";

/** `on` keeps the rule's own severity. */
export type RuleLevel = "off" | "on" | Severity | boolean;

export const RULE_LEVELS: readonly RuleLevel[] = ["off", "on", "warning", "error", false, true];

export interface CheckOptions {
  /** The document's name, which selects a target when none is given. It is never opened. */
  readonly path?: string | undefined;
  readonly profile?: string | undefined;
  /** The renderers that the document must work in. */
  readonly targets?: string | readonly string[] | undefined;
  /** By target: what the caller's own renderer has or refuses, unlike the stock one. */
  readonly quirks?: Quirks | undefined;
  /** Levels by rule id or alias. Later entries win. */
  readonly rules?: Readonly<Record<string, RuleLevel>> | undefined;
  /** Runs these rules and no others. */
  readonly only?: readonly string[] | undefined;
  readonly limits?: Partial<Limits> | undefined;
  /** Beats the profile and the style that the document already uses. */
  readonly style?: Partial<Style> | undefined;
  /** The tool whose rule ids findings also cite. */
  readonly lintTool?: LintTool | undefined;
  /** Needed for token budgets. The library brings no tokenizer of its own, since one outweighs all the rest. */
  readonly countTokens?: ((text: string) => number) | undefined;
}

export interface ActiveRule {
  readonly rule: Rule;
  /** Set by the user, it beats the severity of each report. */
  readonly severity?: Severity | undefined;
}

export interface Settings {
  readonly rules: readonly ActiveRule[];
  readonly targets: Targets;
  readonly limits: Limits;
  readonly surroundings?: Surroundings | undefined;
  readonly style: StyleLayers;
  /** markdownlint's ids of the style checks that the project has turned off. */
  readonly waived?: ReadonlySet<string> | undefined;
  readonly lintTool?: LintTool | undefined;
  readonly countTokens?: CheckOptions["countTokens"];
  /** With it, the other rules still run when one throws. */
  readonly onCrash?: ((rule: string, error: unknown) => void) | undefined;
  /** Comments in the text silence nothing, as in a conformance test. */
  readonly ignoresDirectives?: boolean | undefined;
  readonly avoidsEscapes?: boolean | undefined;
}

/** An option names something that does not exist. */
export class OptionError extends Error {
  override readonly name = "OptionError";
}

/** `found` are the targets as a project knows them, in place of those that `options` select. */
export function resolveSettings(options: CheckOptions, found = selectTargets(options)): Settings {
  const targets = found.forFile(options.path).withQuirks(validQuirks(options));
  return {
    rules: rulesFor(options),
    style: {
      chosen: validStyle(options),
      pinned: profileNamed(options.profile).pins,
      required: requiredStyle(targets),
    },
    avoidsEscapes: profileNamed(options.profile).avoidsEscapes,
    lintTool: options.lintTool,
    countTokens: options.countTokens,
    targets,
    limits: { ...DEFAULT_LIMITS, ...options.limits },
  };
}

export function selectTargets({ targets = [], path }: CheckOptions): Targets {
  const [first, ...others] = new Set([targets].flat().map(targetNamed));
  return first ? new Targets([first, ...others], "named") : Targets.forPath(path);
}

/** A target beats any profile or setting. */
function requiredStyle(targets: Targets): Partial<Style> {
  return targets.lacking("content-indent") ? { listIndent: 4 } : {};
}

function validQuirks({ quirks = {} }: CheckOptions): Quirks {
  for (const [name, quirk] of Object.entries(quirks)) {
    const choices = new Map<string, readonly string[]>([
      ["has", FEATURES],
      ["refuses", FEATURES],
      ["extensions", Object.keys(targetNamed(name).extensions ?? {})],
    ]);
    for (const [key, values = []] of Object.entries(quirk ?? {})) {
      const known = choices.get(key);
      if (!known) throw unknown("kind of quirk", key, [...choices.keys()]);
      if (!Array.isArray(values)) throw new OptionError(`"${key}" in the quirks of ${name} must be a list.`);
      const stray = values.map(String).find((value) => !known.includes(value));
      if (stray === undefined) continue;
      const kind = key === "extensions" ? "extension" : "construct";
      throw new OptionError(
        `unknown ${kind} ${quoted(stray)}.${didYouMean(stray, known)} "proofmark explain --target ${name}" lists them.`,
      );
    }
  }
  return quirks;
}

export function profileNamed(name = "recommended"): Profile {
  const profile = PROFILES.get(name);
  if (profile) return profile;
  throw unknown("profile", name, [...PROFILES.keys()]);
}

export function hasStyleRules({ rules }: Settings): boolean {
  return rules.some(({ rule }) => rule.concerns === "style");
}

function validStyle({ style = {}, countTokens, lintTool }: CheckOptions): Partial<Style> {
  if (lintTool !== undefined && !LINT_TOOLS.includes(lintTool)) throw unknown("lint tool", lintTool, LINT_TOOLS);
  const entries = Object.entries(style).filter(([, value]) => value !== undefined);
  for (const [name, value] of entries) {
    if (!Object.hasOwn(STYLE_SETTINGS, name)) throw unknown("style setting", name, Object.keys(STYLE_SETTINGS));
    const setting = STYLE_SETTINGS[name as keyof Style];
    if (!isValidSetting(setting, value))
      throw new OptionError(`${name} must be ${describeSetting(setting)}, not ${quoted(String(value))}.`);
  }
  if (!countTokens && (style.maxFileTokens || style.maxSectionTokens))
    throw new OptionError("a token budget needs the option countTokens. Pass your tokenizer's.");
  return Object.fromEntries(entries);
}

/** File after file asks for the same. */
let lastAsked: { readonly key: string; readonly rules: readonly ActiveRule[] } | undefined;

function rulesFor(options: CheckOptions): readonly ActiveRule[] {
  const key = JSON.stringify([options.profile, Object.entries(options.rules ?? {}), options.only]);
  if (lastAsked?.key !== key) lastAsked = { key, rules: activeRules(options) };
  return lastAsked.rules;
}

/** Those of `available` that run. The profile's are on, unless the options say otherwise. */
export function activeRules(
  { profile, rules = {}, only }: CheckOptions,
  { rules: inProfile, severities } = profileNamed(profile),
  available = RULES,
): ActiveRule[] {
  const levels = new Map<Rule, RuleLevel>(inProfile.map((rule) => [rule, severities?.get(rule) ?? "on"]));
  for (const [name, level] of Object.entries(rules)) {
    if (!RULE_LEVELS.includes(level)) throw unknown("level", String(level), RULE_LEVELS.map(String));
    for (const rule of requireRules(name)) levels.set(rule, level);
  }
  const selected = only && new Set(only.flatMap(requireRules));
  return available.flatMap((rule) => {
    const level = levels.get(rule) ?? "off";
    const isOn = selected ? selected.has(rule) : level !== "off" && level !== false;
    return isOn ? [{ rule, severity: level === "error" || level === "warning" ? level : undefined }] : [];
  });
}

/** The rules with this id or alias. */
export function requireRules(name: string): readonly Rule[] {
  const rules = rulesNamed(name);
  if (rules.length > 0) return rules;
  throw new OptionError(
    `unknown rule ${quoted(name)}.${didYouMean(name, RULE_NAMES)} "proofmark explain" lists the rules.`,
  );
}

function targetNamed(name: string): Target {
  const target = findTarget(name);
  if (target) return target;
  const ids = TARGETS.map(({ id }) => id).join(", ");
  throw new OptionError(`unknown target ${quoted(name)}.${didYouMean(name, TARGET_NAMES)} Choose from: ${ids}.`);
}

/** The library's callers may have no type checker. */
export function refuseBadCall(text: unknown, options: object, optionNames: readonly string[]): void {
  if (typeof text !== "string")
    throw new TypeError(`expected the document as a string, not ${typeof text}. Decode it first.`);
  const stray = Object.keys(options).find((name) => !optionNames.includes(name));
  if (stray !== undefined) throw unknown("option", stray, optionNames);
}

export function unknown(what: string, name: string, known: readonly string[]): OptionError {
  return new OptionError(
    `unknown ${what} ${quoted(name)}.${didYouMean(name, known)} Choose from: ${known.join(", ")}.`,
  );
}
