import { DEFAULT_LIMITS, type Limits } from "../document/limits.ts";
import { LINT_TOOLS, type LintTool } from "../engine/lint-tools.ts";
import { OptionError, unknownName } from "../engine/option-error.ts";
import { describeValues, isValidFor, valuesFrom } from "../engine/rule-options.ts";
import type { RuleChoices } from "../engine/rule-set.ts";
import { RuleSet } from "../engine/rule-set.ts";
import type { Settings } from "../engine/settings.ts";
import { didYouMean, quoted } from "../engine/wording.ts";
import type { Profile, Style } from "../rules/profiles.ts";
import { CATALOG, PROFILES } from "../rules/profiles.ts";
import { FEATURES } from "../targets/features.ts";
import type { Target } from "../targets/target.ts";
import { findTarget, type Quirks, TARGET_NAMES, TARGETS, Targets } from "../targets/targets.ts";

export interface CheckOptions extends RuleChoices {
  /** The document's name, which selects a target when none is given. It is never opened. */
  readonly path?: string | undefined;
  readonly profile?: string | undefined;
  /** The renderers that the document must work in. */
  readonly targets?: string | readonly string[] | undefined;
  /** By target: what the caller's own renderer has or refuses, unlike the stock one. */
  readonly quirks?: Quirks | undefined;
  readonly limits?: Partial<Limits> | undefined;
  /** Beats the profile and the style that the document already uses. */
  readonly style?: Partial<Style> | undefined;
  /** The tool whose rule ids findings also cite. */
  readonly lintTool?: LintTool | undefined;
  /** Needed for token budgets. The library brings no tokenizer of its own, since one outweighs all the rest. */
  readonly countTokens?: ((text: string) => number) | undefined;
}

/** `found` are the targets as a project knows them, in place of those that `options` select. */
export function resolveSettings(options: CheckOptions, found = selectTargets(options)): Settings {
  const targets = found.forFile(options.path).withQuirks(validQuirks(options));
  const profile = profileNamed(options.profile);
  const rules = new RuleSet(CATALOG, profile, options);
  const chosen = validStyle(options);
  return {
    rules,
    style: {
      chosen,
      pinned: pinsBeside(chosen, profile),
      required: valuesFrom(CATALOG.options, (option) => option.requiredBy?.(targets)),
    },
    avoidsEscapes: profile.avoidsEscapes,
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

function targetNamed(name: string): Target {
  const target = findTarget(name);
  if (target) return target;
  const ids = TARGETS.map(({ id }) => id).join(", ");
  throw new OptionError(`unknown target ${quoted(name)}.${didYouMean(name, TARGET_NAMES)} Choose from: ${ids}.`);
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
      if (!known) throw unknownName("kind of quirk", key, [...choices.keys()]);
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
  throw unknownName("profile", name, [...PROFILES.keys()]);
}

function validStyle({ style = {}, countTokens, lintTool }: CheckOptions): Partial<Style> {
  if (lintTool !== undefined && !LINT_TOOLS.includes(lintTool)) throw unknownName("lint tool", lintTool, LINT_TOOLS);
  const entries = Object.entries(style).filter(([, value]) => value !== undefined);
  for (const [name, value] of entries) {
    const option = Object.hasOwn(CATALOG.options, name) ? CATALOG.options[name] : undefined;
    if (!option) throw unknownName("style setting", name, Object.keys(CATALOG.options));
    if (!isValidFor(option, value))
      throw new OptionError(`${name} must be ${describeValues(option)}, not ${quoted(String(value))}.`);
  }
  if (!countTokens && (style.maxFileTokens || style.maxSectionTokens))
    throw new OptionError("a token budget needs the option countTokens. Pass your tokenizer's.");
  return Object.fromEntries(entries);
}

/** Pipes that are asked to line up need a delimiter row that does too, whatever the profile pins. */
function pinsBeside({ tableStyle }: Partial<Style>, { pins }: Profile): Partial<Style> | undefined {
  return pins && tableStyle && tableStyle !== "compact" ? { ...pins, tableDelimiter: "matching" } : pins;
}
