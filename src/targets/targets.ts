import { DIALECT_KINDS, type DialectKind } from "../document/dialect/spans.ts";
import type { Reading } from "../document/document.ts";
import type { Limits } from "../document/limits.ts";
import type { Grammar } from "../document/parser.ts";
import { commonmark } from "./commonmark.ts";
import { docusaurus } from "./docusaurus.ts";
import { type Feature, NOT_IN_MDX, type Quirk } from "./features.ts";
import { github } from "./github.ts";
import { hugo } from "./hugo.ts";
import { jekyll } from "./jekyll.ts";
import { mdx } from "./mdx.ts";
import { mkdocs } from "./mkdocs.ts";
import { myst } from "./myst.ts";
import { npm } from "./npm.ts";
import { obsidian } from "./obsidian.ts";
import { pandoc } from "./pandoc.ts";
import { prompt } from "./prompt.ts";
import { pypi } from "./pypi.ts";
import { quarto } from "./quarto.ts";
import { starlight } from "./starlight.ts";
import { type Target, withExtensions, withQuirk } from "./target.ts";
import { vitepress } from "./vitepress.ts";

/** In the order in which help and the support matrix list them. */
export const TARGETS: readonly Target[] = [
  github,
  commonmark,
  npm,
  pypi,
  mdx,
  docusaurus,
  starlight,
  vitepress,
  mkdocs,
  jekyll,
  hugo,
  myst,
  quarto,
  pandoc,
  obsidian,
  prompt,
];

/** Ids, and then the other names that are accepted. */
export const TARGET_NAMES: readonly string[] = [
  ...TARGETS.map(({ id }) => id),
  ...TARGETS.flatMap(({ aliases = [] }) => aliases),
];

export function findTarget(name: string): Target | undefined {
  const wanted = name.toLowerCase();
  return TARGETS.find(({ id, aliases }) => id === wanted || aliases?.includes(wanted));
}

/** By the name of a target. */
export type Quirks = Readonly<Record<string, Quirk>>;

/**
 * `named` by the user, `detected` from a marker file such as `mkdocs.yml`, `inferred` from the file's name,
 * or GitHub `assumed` for want of any of these.
 */
export type TargetOrigin = "named" | "detected" | "inferred" | "assumed";

/** MDX fails on these, which is a finding. So each is hidden from the parser only if the targets have its feature. */
const MDX_DIALECTS: Partial<Record<DialectKind, Feature>> = {
  directive: "colon-callout",
  attributes: "heading-id",
  math: "display-math",
  "tex-math": "tex-math",
  comment: "html-comment",
};
const GFM_DIALECTS = DIALECT_KINDS.filter((kind) => kind !== "xml-tag" && kind !== "comment" && kind !== "code-pipe");

/** All that a file's name changes about how a target reads it. A partial, whose name starts with `_`, is no page. */
export function kindOfFile(path = ""): "page" | "partial" | "mdx page" | "mdx partial" {
  const role = /(?:^|[/\\])_[^/\\]*$/.test(path) ? "partial" : "page";
  return mdx.filePattern?.test(path) ? `mdx ${role}` : role;
}

/** What a report says of its targets, as plain data. */
export interface TargetSummary {
  readonly ids: readonly string[];
  /** "GitHub and npm" */
  readonly label: string;
  readonly origin: TargetOrigin;
}

interface TargetReading {
  readonly reading: Reading;
  readonly target: Target;
}

/** The renderers that a document must work in. */
export class Targets {
  // Cached, since many files share one `Targets` and every rule asks about it.
  readonly #lacking = new Map<Feature, Target | undefined>();
  #readings: readonly TargetReading[] = [];
  #summary: TargetSummary | undefined;

  constructor(
    readonly all: readonly [Target, ...Target[]],
    readonly origin: TargetOrigin,
  ) {}

  static forPath(path: string | undefined): Targets {
    const slashed = path?.replaceAll("\\", "/") ?? "";
    const inferred = TARGETS.findLast(({ filePattern }) => filePattern?.test(slashed));
    return inferred ? new Targets([inferred], "inferred") : new Targets([github], "assumed");
  }

  get ids(): string[] {
    return this.all.map(({ id }) => id);
  }

  get summary(): TargetSummary {
    this.#summary ??= { ids: this.ids, label: this.all.map(({ label }) => label).join(" and "), origin: this.origin };
    return this.#summary;
  }

  get isRendered(): boolean {
    return this.all.some(({ isRendered }) => isRendered);
  }

  /** Whether the very renderer is known, so that what it lacks can be held against a document. */
  get areKnown(): boolean {
    return (
      this.origin === "named" ||
      this.origin === "detected" ||
      (this.origin === "inferred" && this.all[0].ownsItsFiles === true)
    );
  }

  /** Whether a fix may rely on a feature. */
  allSupport(feature: Feature): boolean {
    return this.all.every(({ features }) => features.has(feature));
  }

  /** The first target that has a feature. */
  having(feature: Feature): Target | undefined {
    return this.all.find(({ features }) => features.has(feature));
  }

  /** The first target that surely lacks a feature. One that renders goes before one that does not. */
  lacking(feature: Feature): Target | undefined {
    if (!this.#lacking.has(feature)) {
      const lacking = this.all.filter((target) => !this.mayHave(target, feature));
      this.#lacking.set(feature, lacking.find(({ isRendered }) => isRendered) ?? lacking[0]);
    }
    return this.#lacking.get(feature);
  }

  mapped(change: (target: Target) => Target, origin = this.origin): Targets {
    return new Targets(this.all.map(change) as [Target], origin);
  }

  /** A project that describes its renderer has thereby named it. */
  withQuirks(quirks: Quirks = {}): Targets {
    const quirksOf = ({ id }: Target): Quirk[] =>
      Object.entries(quirks).flatMap(([name, quirk]) => (findTarget(name)?.id === id ? [quirk] : []));
    if (this.all.every((target) => quirksOf(target).length === 0)) return this;
    const apply = (target: Target, quirk: Quirk): Target =>
      withQuirk(withExtensions(target, quirk.extensions ?? []), quirk);
    return this.mapped((target) => quirksOf(target).reduce(apply, target), this.areKnown ? this.origin : "detected");
  }

  /** As they read the file at `path`. */
  forFile(path: string | undefined): Targets {
    const kind = kindOfFile(path);
    const isMdx = kind.startsWith("mdx");
    const isPartial = kind.endsWith("partial");
    return this.mapped((target) => {
      const own = isPartial && target.requiredFrontMatter ? { ...target, requiredFrontMatter: [] } : target;
      return isMdx && own.readsMdx && own.grammar !== "mdx"
        ? { ...withQuirk(own, { refuses: NOT_IN_MDX }), grammar: "mdx" }
        : own;
    });
  }

  /** One reading for each grammar, with the target that speaks for it in messages. */
  readings(limits: Limits): readonly TargetReading[] {
    if (this.#readings[0]?.reading.limits === limits) return this.#readings;
    const byGrammar = new Map<Grammar, Target>();
    for (const target of this.all) {
      if (!byGrammar.get(target.grammar)?.isRendered) byGrammar.set(target.grammar, target);
    }
    this.#readings = [...byGrammar.values()].map((target) => ({
      target,
      reading: { grammar: target.grammar, dialects: new Set(this.dialectsOf(target)), limits },
    }));
    return this.#readings;
  }

  /** Whether a target has a feature, or a plugin may well have added it. */
  mayHave({ features, doubtful }: Target, feature: Feature): boolean {
    return features.has(feature) || (this.origin !== "named" && doubtful?.includes(feature) === true);
  }

  /** What to hide from the parser when it reads for this target and the others of its grammar. */
  private dialectsOf({ grammar, isRendered }: Target): DialectKind[] {
    const alike = this.all.filter((target) => target.grammar === grammar);
    const allHave = (feature: Feature | undefined): boolean =>
      feature !== undefined && alike.every((target) => this.mayHave(target, feature));
    if (grammar === "mdx") return DIALECT_KINDS.filter((kind) => allHave(MDX_DIALECTS[kind]));
    return [
      ...GFM_DIALECTS,
      ...(isRendered ? [] : ["xml-tag" as const]),
      ...(allHave("bare-pipe-in-code") ? ["code-pipe" as const] : []),
    ];
  }
}
