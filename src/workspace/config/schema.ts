import { DEFAULT_LIMITS } from "../../document/limits.ts";
import { LINT_TOOLS, type LintTool } from "../../engine/lint-tools.ts";
import type { Option } from "../../engine/rule-options.ts";
import { configKeyOf } from "../../engine/rule-options.ts";
import type { RuleLevel } from "../../engine/rule-set.ts";
import { RULE_LEVELS } from "../../engine/rule-set.ts";
import { CATALOG, PROFILES } from "../../rules/profiles.ts";
import { FEATURES } from "../../targets/features.ts";
import { type Quirks, TARGET_NAMES, TARGETS } from "../../targets/targets.ts";
import { mapping, oneOrMany, type Schema, TEXT } from "./json-schema.ts";
import { ONLINE_SCHEMA, type OnlineConfig } from "./online-schema.ts";
import { RECIPES_SCHEMA, type Recipe } from "./recipe-schema.ts";
import { FLAVORS, GENERATOR_NAMES, type RendererHints } from "./renderer-hints.ts";

type OneOrMany = string | readonly string[];

/** The settings that an override may change. Those of style stand beside them, by their config keys. */
export interface FileSettings {
  readonly profile?: string;
  readonly targets?: OneOrMany;
  readonly quirks?: Quirks;
  readonly target_flavor?: RendererHints["flavor"];
  readonly docs_generator?: RendererHints["generator"];
  readonly lint_tool?: LintTool;
  readonly encoding?: string;
  readonly rules?: Readonly<Record<string, RuleLevel>>;
  readonly limits?: {
    readonly max_megabytes?: number;
    readonly max_nesting?: number;
    readonly max_emphasis_markers?: number;
  };
}

export interface ConfigData extends FileSettings {
  readonly extends?: OneOrMany;
  readonly as_markdown?: OneOrMany;
  readonly fixtures?: OneOrMany;
  readonly exclude?: OneOrMany;
  readonly overrides?: readonly (FileSettings & { readonly files: OneOrMany })[];
  readonly baseline?: string;
  readonly max_warnings?: number;
  readonly journal?: boolean;
  readonly fix_log?: string;
  /** Free-form, since the Markdown skill keeps notes there too. */
  readonly cadence?: unknown;
  readonly online?: OnlineConfig;
  readonly recipes?: Readonly<Record<string, Recipe>>;
}

const ruleLevel = (name: string): Schema => ({
  // Only the published schema asks for it.
  get description() {
    const aliased = (): string[] => CATALOG.requireRules(name).map(({ id }) => id);
    return CATALOG.withId(name)?.summary ?? `Alias of ${aliased().join(", ")}`;
  },
  enum: RULE_LEVELS,
});

function styleSchema({ description, choices, minimum, isList }: Option): Schema {
  if (isList) return { description, type: "array", items: TEXT };
  const number: Schema = { type: "integer", minimum: minimum ?? 0 };
  if (!choices) return { description, ...number };
  return minimum === undefined ? { description, enum: choices } : { description, anyOf: [{ enum: choices }, number] };
}

export const STYLE_SCHEMAS: Readonly<Record<string, Schema>> = Object.fromEntries(
  Object.entries(CATALOG.options).map(([name, setting]) => [configKeyOf(name), styleSchema(setting)]),
);

/** The Clawic Markdown skill keeps free-form preferences under these keys. */
const PREFERENCE_AREAS =
  "conventions tooling platform safety safety_posture output_register accessibility accessibility_bar localization".split(
    " ",
  );

const constructs = (description: string): Schema => ({ description, type: "array", items: { enum: FEATURES } });
const QUIRK = mapping('"proofmark explain --target NAME" lists the constructs', {
  extensions: {
    description: "The extensions that its site turns on",
    type: "array",
    items: { enum: [...new Set(TARGETS.flatMap(({ extensions = {} }) => Object.keys(extensions)))] },
  },
  has: constructs("What it renders, although the stock one does not"),
  refuses: constructs("What it does not render, although the stock one does"),
});

const FILE_SETTINGS: Record<keyof FileSettings, Schema> = {
  target_flavor: { description: "The parser, for files whose name and `targets` select none", enum: FLAVORS },
  docs_generator: { description: "The site generator that builds the documents", enum: GENERATOR_NAMES },
  lint_tool: { description: "The tool whose rule ids findings also cite", enum: LINT_TOOLS },
  encoding: { description: "The encoding of documents without a BOM, such as cp949", ...TEXT, default: "utf-8" },
  profile: { description: "The set of rules to run", enum: [...PROFILES.keys()], default: "recommended" },
  targets: oneOrMany("The renderers that the documents must work in", { enum: TARGET_NAMES }),
  quirks: {
    description: "By target: how the project's own renderer differs from the stock one",
    type: "object",
    propertyNames: { enum: TARGET_NAMES },
    additionalProperties: QUIRK,
  },
  rules: mapping(
    "Levels by rule id or alias",
    Object.fromEntries(CATALOG.names.map((name) => [name, ruleLevel(name)])),
  ),
  limits: mapping("Documents past these are refused", {
    max_megabytes: {
      description: "The size of a document",
      type: "number",
      minimum: 0.001,
      maximum: 500,
      default: DEFAULT_LIMITS.maxMegabytes,
    },
    max_nesting: {
      description: "Levels of nesting",
      type: "integer",
      minimum: 1,
      maximum: 1000,
      default: DEFAULT_LIMITS.maxNesting,
    },
    max_emphasis_markers: {
      description: "Asterisks and underscores in one paragraph",
      type: "integer",
      minimum: 1,
      default: DEFAULT_LIMITS.maxEmphasisMarkers,
    },
  }),
};

export const CONFIG_SCHEMA: Schema = mapping("Settings for proofmark, in .proofmark.yaml", {
  $schema: { description: "For editors; proofmark ignores it", ...TEXT },
  extends: oneOrMany("Config files to build on, relative to this one", TEXT),
  ...FILE_SETTINGS,
  ...STYLE_SCHEMAS,
  ...Object.fromEntries(
    PREFERENCE_AREAS.map((key) => [key, { description: "Notes for another tool; proofmark ignores them" }]),
  ),
  as_markdown: oneOrMany("Globs of files that are Markdown although their names do not say so, such as *.txt", TEXT),
  fixtures: oneOrMany("Globs of more test data, which is fixed only when named. With ! a glob says what is none", TEXT),
  exclude: oneOrMany("Globs of files that are never checked or written, even when named", TEXT),
  overrides: {
    description: "Settings for some files; later entries win",
    type: "array",
    items: {
      ...mapping("Settings for the files that match", {
        files: oneOrMany("Globs", TEXT),
        ...FILE_SETTINGS,
        ...STYLE_SCHEMAS,
      }),
      required: ["files"],
    },
  },
  baseline: { description: "The file of known findings, relative to this one", ...TEXT },
  max_warnings: { description: "Exit 1 when there are more warnings than this", type: "integer", minimum: 0 },
  journal: {
    description: "Whether check and fix record what they find. False also stops the hook from recording",
    type: "boolean",
  },
  fix_log: {
    description: "A Markdown file to which the journal's entries are added too, relative to this one",
    ...TEXT,
  },
  cadence: {
    description: "How often link_check, lint_sweep and stale_pages are due: weekly, monthly, 90 days and the like",
    default: {},
  },
  online: ONLINE_SCHEMA,
  recipes: RECIPES_SCHEMA,
});
