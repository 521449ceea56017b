import type { Reading } from "../../document/document.ts";
import type { OffsetMap } from "../../document/edit.ts";
import type { Limits } from "../../document/limits.ts";
import { Analysis, type Problem } from "../../engine/analysis.ts";
import { type FixScope, runFixLoop } from "../../engine/fix-loop.ts";
import type { Fixable } from "../../engine/proof/prove.ts";
import type { Settings } from "../../engine/settings.ts";
import type { Published } from "../../engine/surroundings.ts";
import type { Feature } from "../../targets/features.ts";
import { extensionFor, type Target, withQuirk } from "../../targets/target.ts";
import { Targets } from "../../targets/targets.ts";
import { resolveSettings } from "../../text/options.ts";
import type { WorkingText } from "./working-text.ts";

/** What a caller with a disk knows of the files around the document. */
export interface Neighbours {
  /** Lets links to another page's headings follow the destination's slugs. */
  readonly readLinked?: ((relativePath: string) => string | undefined) | undefined;
  /** The relative path of the file that a wiki link names. */
  readonly findNote?: ((name: string) => string | undefined) | undefined;
  /** Lets relative addresses be pinned to the repository, for PyPI and npm. */
  readonly published?: (() => Published) | undefined;
}

/** The two ends of a conversion. */
export interface Ends extends Neighbours {
  readonly from: Targets;
  readonly to: Targets;
  readonly limits: Limits;
}

/** Whatever these find under the destination is rewritten. */
const PORTING_RULES = ["unsupported-syntax", "stripped-html", "relative-url", "math-delimiters", "template-syntax"];
/** These also find plain mistakes, which a conversion leaves as they are unless only the destination minds them. */
const SHARED_RULES = [
  "list-nesting",
  "table-boundary",
  "table-pipe-in-code",
  "heading-marker",
  "broken-emphasis",
  "broken-link",
  "html-boundary",
  "accidental-markup",
  "front-matter",
  "mdx-syntax",
];
/** Their stand-ins are so much poorer that the loss names the extension instead. */
const WORTH_AN_EXTENSION: readonly Feature[] = ["nested-code", "footnote", "dollar-math", "display-math"];

/** The destination's features, held against a text that is still in another grammar. */
class ReadAs extends Targets {
  constructor(
    { all, origin }: Targets,
    private readonly reading: Reading,
  ) {
    super(all, origin);
  }

  override readings(): { reading: Reading; target: Target }[] {
    return [{ reading: this.reading, target: this.all[0] }];
  }
}

/** Applies the rules' own fixes, each with its proof. `mdxReading` is given where the text is MDX and stays so. */
export function rewriteConstructs(work: WorkingText, ends: Ends, mdxReading: Reading | undefined): void {
  const inGrammar = (targets: Targets): Targets =>
    mdxReading ? new ReadAs(targets, mdxReading) : targets.mapped((target) => ({ ...target, grammar: "gfm" }));
  const to = ends.to.mapped(nativeOnly);
  applyFixes(work, settingsFor(inGrammar(to), [...PORTING_RULES, ...SHARED_RULES], ends), (problems, analysis) => {
    const isNew = newAtDestination(analysis, inGrammar(ends.from), ends);
    const isSure = ({ fix, rule, severity }: Fixable): boolean =>
      fix.kind !== "guess" || PORTING_RULES.includes(rule.id) || severity === "error";
    return problems.filter((problem) => isSure(problem) && isNew(problem));
  });
  // What one MDX renderer lets through and another does not, such as comments.
  if (mdxReading) applyFixes(work, settingsFor(ends.to, ["mdx-syntax"], ends), (problems) => problems);
}

/** The stages that follow cannot see into a callout whose body is indented or fenced, so those are rewritten first. */
export function openCallouts(work: WorkingText, ends: Ends): void {
  if (!ends.from.having("admonition") && !ends.from.having("myst-directive")) return;
  const targets = ends.to.mapped((target) => ({ ...nativeOnly(target), grammar: "gfm" }));
  const opens = ({ fix }: Fixable): boolean => fix.stage === "callouts";
  applyFixes(work, settingsFor(targets, ["unsupported-syntax"], ends), (problems) => problems.filter(opens));
}

function applyFixes(work: WorkingText, settings: Settings, select: FixScope["select"]): void {
  const maps: OffsetMap[] = [];
  const scope: FixScope = {
    select,
    moved(map) {
      maps.push(map);
      return scope;
    },
  };
  const initial = new Analysis(work.source, settings);
  const { analysis, applied } = runFixLoop(initial, { unsafe: true, scopes: [scope] });
  // A loop that did not settle hands back the text that it was given.
  if (analysis !== initial) for (const map of maps) work.follow(map);
  for (const { start, fix } of applied) if (fix.review) work.lose({ start }, fix.review);
}

/** A callout should become the destination's own, not a bare `div` that it merely puts up with. */
function nativeOnly(target: Target): Target {
  // In MDX the braces of a formula would fail the build until the extension is there.
  const has = target.grammar === "mdx" ? [] : WORTH_AN_EXTENSION.filter((feature) => extensionFor(target, feature));
  return withQuirk(target, { has, refuses: target.features.has("myst-directive") ? [] : ["fenced-div"] });
}

/** What could not be rewritten is a loss. */
export function reportRemaining(work: WorkingText, ends: Ends): void {
  const analysis = new Analysis(work.source, settingsFor(ends.to, [...PORTING_RULES, ...SHARED_RULES], ends));
  const isNew = newAtDestination(analysis, ends.from, ends);
  for (const problem of analysis.problems) {
    // A file that merely lies in the site may not have been written for its templates.
    const mayBeText = problem.rule.id === "template-syntax" && ends.from.origin === "detected";
    if (problem.rule.id === "mdx-syntax" || mayBeText || (problem.rule.id !== "invalid-directive" && isNew(problem)))
      work.lose(problem, problem.message);
  }
}

function newAtDestination({ source }: Analysis, from: Targets, ends: Ends): (problem: Problem) => boolean {
  const key = ({ rule, start, severity }: Problem): string => `${rule.id} ${start} ${severity}`;
  let atSource: ReadonlySet<string> | undefined;
  return (problem) => {
    // A template that the source runs as well is no text.
    if (PORTING_RULES.includes(problem.rule.id) && problem.rule.id !== "template-syntax") return true;
    atSource ??= new Set(
      new Analysis(source, settingsFor(from, [...SHARED_RULES, "template-syntax"], ends)).problems.map(key),
    );
    return !atSource.has(key(problem));
  };
}

function settingsFor(targets: Targets, only: readonly string[], { limits, findNote, published }: Ends): Settings {
  const surroundings = {
    resolve: () => ({ status: "unknown" }) as const,
    isLinked: () => false,
    ...(findNote && { findNote }),
    ...(published && { published }),
  };
  return { ...resolveSettings({ only, limits }), targets, surroundings };
}
