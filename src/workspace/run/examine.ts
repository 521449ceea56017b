import type { DialectKind } from "../../document/dialect/syntax.ts";
import type { Encoding } from "../../document/encoding.ts";
import { enforceSize } from "../../document/limits.ts";
import { SourceText } from "../../document/source-text.ts";
import { Analysis, type Problem } from "../../engine/analysis.ts";
import { type Finding, toFinding } from "../../engine/finding.ts";
import { type LoopResult, runFixLoop } from "../../engine/fix-loop.ts";
import type { Settings } from "../../engine/settings.ts";
import type { Surroundings, WebVerdict } from "../../engine/surroundings.ts";
import type { TargetSummary } from "../../targets/targets.ts";
import { type AppliedFix, appliedFixes } from "../../text/check.ts";
import type { History } from "../adoption/history.ts";
import { decode, type Naming, type SavedFile } from "../encoding.ts";
import { describeCrash, describeFailure, UsageError } from "../errors.ts";
import { readSaved } from "../files.ts";
import type { AnchorLink, LinkIndex } from "../links/link-index.ts";
import { countTokens } from "../tokens.ts";
import { finished, inStep, type Staged } from "./in-step.ts";

export interface StandardInput {
  readonly bytes: Uint8Array;
  /** The file that it stands for, which gives it a config, a target and neighbours. */
  readonly name: string | undefined;
  /** For a text that came as text, whose bytes are not in the encoding of that file. */
  readonly encoding?: Encoding | undefined;
}

/** What `check --online` adds to a run. */
export interface WebCheck {
  readonly verdictOn: (address: string) => WebVerdict | undefined;
  /** Which of a file's new problems are reported. `path` is absolute. */
  select(path: string, problems: readonly Problem[], analysis: Analysis): readonly Problem[];
}

export interface RunOptions {
  readonly paths: readonly string[];
  readonly stdin?: StandardInput | undefined;
  readonly histories: readonly History[];
  /** Without it, the run only checks. */
  readonly fix?: { readonly unsafe: boolean; readonly writes: boolean } | undefined;
  /** A fixture is fixed only when it is named. With this it is not even then, as when a tool does the naming. */
  readonly sparesFixtures?: boolean | undefined;
  readonly countsTokens?: boolean | undefined;
  readonly web?: WebCheck | undefined;
  /** Words a file's findings as soon as it is examined, so that the run need not keep its `text` and `problems`. */
  readonly depict?: Depict | undefined;
  /** Every `count`th file, from the `index`th, which starts at 1. */
  readonly shard?: { readonly index: number; readonly count: number } | undefined;
}

export type Depict = (file: FileReport) => string;

export interface TokenCounts {
  readonly before: number;
  readonly after: number;
}

export interface FileReport {
  /** Relative to the working folder. */
  readonly path: string;
  readonly absolutePath: string;
  readonly targets: TargetSummary;
  /** What remains, as `problems` with offsets into `text` and as `findings` for output. */
  readonly problems: readonly Problem[];
  readonly findings: readonly Finding[];
  /** With `\n` line ends. Empty when there are no findings to show in it. */
  readonly text: string;
  /** What `depict` made of the findings. With it, `problems` and `text` are empty. */
  readonly depiction?: string | undefined;
  /** Findings that a history accounts for. */
  readonly knownCount: number;
  readonly dialects: ReadonlySet<DialectKind>;
  readonly fixed: readonly AppliedFix[];
  readonly tokens?: TokenCounts | undefined;
  /** Only for a file that fixes changed. */
  readonly change?: { readonly before: SavedFile; readonly after: string } | undefined;
}

export interface Input {
  readonly path: string;
  readonly absolutePath: string;
  readonly settings: Settings;
  readonly encoding: Naming;
  readonly stdin?: StandardInput | undefined;
}

export interface Examination {
  /** Missing if the file could not be read. */
  readonly report?: FileReport | undefined;
  readonly anchorLinks: readonly AnchorLink[];
  readonly failures: readonly string[];
}

/** The first pass of a run. Only one that fixes can change the anchors of the files that come later. */
export function examineEach<K>(
  keys: Iterable<K>,
  inputOf: (key: K) => Input,
  links: LinkIndex,
  options: RunOptions,
): Generator<{ key: K; result: Examination }> {
  return inStep(keys, (key) => examining(inputOf(key), links, !options.fix, options));
}

/** Checks one file, and fixes it in memory. Until `knowsAnchors`, links to other files' headings are only collected. */
export function examine(input: Input, links: LinkIndex, knowsAnchors: boolean, options: RunOptions): Examination {
  return finished(examining(input, links, knowsAnchors, options));
}

function* examining(input: Input, links: LinkIndex, knowsAnchors: boolean, options: RunOptions): Staged<Examination> {
  const { absolutePath, settings, stdin } = input;
  const crashes = new Map<string, string>();
  const onCrash = (rule: string, error: unknown): void => {
    // Another file's config may be read first while a link is followed.
    if (error instanceof UsageError) throw error;
    crashes.set(rule, describeCrash(`the rule ${rule}`, error, `Turn it off with --disable ${rule}.`));
  };
  try {
    if (stdin) enforceSize(stdin.bytes.length, settings.limits);
    const saved = stdin
      ? decode(stdin.bytes, input.encoding)
      : readSaved(absolutePath, settings.limits, input.encoding);
    yield saved.text.length;

    const hasPlace = !stdin || stdin.name !== undefined;
    const onDisk = hasPlace ? links.surroundings(absolutePath, settings, knowsAnchors) : undefined;
    const surroundings = options.web ? { ...(onDisk ?? NOWHERE), verdictOn: options.web.verdictOn } : onDisk;
    const initial = new Analysis(new SourceText(saved.text), { surroundings, onCrash, ...settings });
    yield;

    const hasFixes = initial.problems.some((problem) => problem.fix);
    yield;

    const outcome = hasFixes ? fixInMemory(absolutePath, initial, options) : undefined;
    const analysis = outcome?.analysis ?? initial;
    const report = reportOn(input, saved, analysis, outcome, options);
    const found = hasPlace && !knowsAnchors ? links.anchorLinksOf(absolutePath, analysis.document) : [];
    // Copied, since a slice of a text keeps all of that text in memory until the run ends.
    const anchorLinks = found.length > 0 ? structuredClone(found) : found;
    return { report, anchorLinks, failures: [...crashes.values()] };
  } catch (error) {
    return { anchorLinks: [], failures: [describeFailure(error)] };
  }
}

/** Around standard input that stands for no file. */
const NOWHERE: Surroundings = { resolve: () => ({ status: "unknown" }), isLinked: () => false };

function fixInMemory(path: string, initial: Analysis, { fix, histories }: RunOptions): LoopResult | undefined {
  if (!fix) return undefined;
  const scopes = histories.map((history) => history.scopeFor(path, initial.source.text));
  return runFixLoop(initial, { unsafe: fix.unsafe, scopes });
}

function reportOn(
  { path, absolutePath, settings }: Input,
  saved: SavedFile,
  analysis: Analysis,
  outcome: LoopResult | undefined,
  { histories, countsTokens, web, depict }: RunOptions,
): FileReport {
  const { document, source, problems: all } = analysis;
  const fresh = histories.reduce((left, history) => history.newAmong(absolutePath, left, document.lines), all);
  const problems = web?.select(absolutePath, fresh, analysis) ?? fresh;

  const report: FileReport = {
    path,
    absolutePath,
    targets: settings.targets.summary,
    problems,
    findings: problems.map((problem) => toFinding(problem, document.lines, outcome?.withheld(problem))),
    text: problems.length > 0 ? source.text : "",
    knownCount: all.length - fresh.length,
    dialects: new Set(document.dialectSpans.map(({ kind }) => kind)),
    fixed: outcome ? appliedFixes(outcome, saved.text) : [],
    tokens: countsTokens ? { before: countTokens(saved.text), after: countTokens(source.raw) } : undefined,
    change: source.raw === saved.text ? undefined : { before: saved, after: source.raw },
  };
  return depict && problems.length > 0 ? { ...report, depiction: depict(report), problems: [], text: "" } : report;
}
