import type { Document } from "../document/document.ts";
import type { Targets } from "../targets/targets.ts";

/** A setting that a rule declares. Rules that read the same setting share one of these, under the same name. */
export interface Option<T = unknown> {
  readonly description: string;
  /** `undefined` where the rule does nothing until the option is set. */
  readonly default: T;
  readonly choices?: readonly (string | number)[];
  /** It may be a whole number of at least this. */
  readonly minimum?: number;
  readonly isList?: boolean;
  /** The value that a document already uses, if it shows one. */
  readonly observe?: (document: Document) => T | undefined;
  /** The value without which a target renders wrong. */
  readonly requiredBy?: (targets: Targets) => T | undefined;
}

export type Options = Readonly<Record<string, Option>>;

export type ValuesOf<O extends Options> = { readonly [Name in keyof O]: O[Name]["default"] };

type Details<T> = Pick<Option<T>, "observe" | "requiredBy">;

export function oneOf<const T extends string | number, const Default extends T | undefined = undefined>(
  description: string,
  choices: readonly T[],
  details?: Details<NoInfer<T>> & { readonly default?: Default },
): Option<T | NoInfer<Default>> {
  return { description, choices, ...details, default: details?.default as Default };
}

/** `orOneOf` are words that may stand in place of the number. */
export function wholeNumber<const T extends string = never, Default extends number | undefined = undefined>(
  description: string,
  details: { readonly minimum: number; readonly orOneOf?: readonly T[]; readonly default?: Default },
): Option<number | NoInfer<T | Default>> {
  const { minimum, orOneOf } = details;
  return { description, minimum, ...(orOneOf && { choices: orOneOf }), default: details.default as Default };
}

export function listOfNames(description: string): Option<readonly string[]> {
  return { description, isList: true, default: [] };
}

export function isValidFor({ choices = [], minimum, isList }: Option, value: unknown): boolean {
  if (isList) return Array.isArray(value) && value.every((item) => typeof item === "string");
  const isLargeEnough = minimum !== undefined && Number.isInteger(value) && (value as number) >= minimum;
  return isLargeEnough || choices.includes(value as string);
}

/** What an option takes, for a message: "one of 2, 4". */
export function describeValues({ choices = [], minimum, isList }: Option): string {
  if (isList) return "a list of names";
  const kinds = [...choices.map(String), ...(minimum === undefined ? [] : [`a whole number of ${minimum} or more`])];
  return kinds.length > 1 ? `one of ${kinds.join(", ")}` : kinds.join("");
}

/** An option's name in a config: `list_marker` for `listMarker`. */
export function configKeyOf(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}

/** Values by option name. Users know them as the house style. */
export type OptionValues = Readonly<Record<string, unknown>>;

/** Where the values come from, strongest first. What the document shows ranks between `project` and `user`. */
export interface StyleLayers<Values = OptionValues> {
  /** By a target. */
  readonly required?: Values | undefined;
  /** By flags, config or the caller. */
  readonly chosen?: Values | undefined;
  /** By the profile. */
  readonly pinned?: Values | undefined;
  /** By the project's markdownlint, Prettier or EditorConfig file. */
  readonly project?: Values | undefined;
  /** By the user's own config. */
  readonly user?: Values | undefined;
}

/** One value for each option that has one. */
export function valuesFrom(options: Options, pick: (option: Option) => unknown): OptionValues {
  const entries = Object.entries(options).map(([name, option]) => [name, pick(option)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** For `observe`. The first wins a tie. */
export function mostCommon<T>(values: readonly T[]): T | undefined {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
