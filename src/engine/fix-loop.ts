import type { OffsetMap } from "../document/edit.ts";
import type { Span } from "../document/span.ts";
import { Analysis, type Problem } from "./analysis.ts";
import { nextBatch, proveBisecting, stageOf } from "./batches.ts";
import { reviewingDeletion } from "./deletions.ts";
import { STAGES } from "./fix.ts";
import type { Fixable } from "./proof/prove.ts";
import { screen } from "./proof/screen.ts";
import { resolveStyle } from "./settings.ts";

/** Narrows a run to some of the problems, such as those on changed lines. */
export interface FixScope {
  select(problems: readonly Fixable[], analysis: Analysis): readonly Fixable[];
  /** The same scope in the text after a batch of edits. */
  moved(map: OffsetMap): FixScope;
}

export interface LoopOptions {
  readonly unsafe?: boolean | undefined;
  /** A fix must lie in all of them. */
  readonly scopes?: readonly FixScope[] | undefined;
}

export interface LoopResult {
  readonly analysis: Analysis;
  /** Each with its span in the final text. */
  readonly applied: readonly Fixable[];
  /** Why the fix of a remaining problem was not written. */
  withheld(problem: Problem): string | undefined;
}

const MAX_PASSES = 200;
const MAX_SETBACKS = 20;
const FEW_MDX_ERRORS = 20;
const UNSETTLED = `the fixes in this file did not settle in ${MAX_PASSES} rounds`;
const TOO_MANY = "this file has more faults that hide one another than one run mends; run it again";
const FAILED_PARSE_BUDGET_CHARACTERS = 20_000_000;
const MIN_FAILED_PARSES = 40;

interface State {
  readonly analysis: Analysis;
  readonly applied: readonly Fixable[];
  readonly scopes: readonly FixScope[];
}

/** Applies proven fixes until none is left. */
export function runFixLoop(initial: Analysis, { unsafe = false, scopes = [] }: LoopOptions = {}): LoopResult {
  const budget = { parses: MIN_FAILED_PARSES + FAILED_PARSE_BUDGET_CHARACTERS / (initial.source.text.length + 1000) };
  const seen = new Map<string, number>([[initial.source.raw, 0]]);
  let state: State = { analysis: initial, applied: [], scopes };
  const refusals = new WeakMap<Problem, string>();
  // A fix refused in an earlier text gets another try, but only once nothing else is left.
  const refusedBefore = new Set<string>();
  let lastStart = initial;

  for (let passes = 0, setbacks = 0, lastRest = Number.POSITIVE_INFINITY; ; ) {
    const { analysis } = state;
    const untried = candidatesIn(state, unsafe).filter((problem) => !refusals.has(problem));
    const sound = untried.filter((problem) => {
      const objection = analysis.views.map(({ document }) => screen(problem.fix, document)).find(Boolean);
      if (objection) refusals.set(problem, objection);
      return !objection;
    });
    const fresh = sound.filter((problem) => !refusedBefore.has(likeness(problem)));
    const batch = nextBatch(fresh.length > 0 ? fresh : sound, analysis.document);
    if (batch.length === 0) {
      // A second run would start from this text, and must find nothing more to fix.
      const afresh = analysis.source === lastStart.source ? undefined : freshStart(state, refusedBefore.size > 0);
      if (!afresh) break;
      state = { ...state, analysis: afresh };
      lastStart = afresh;
      refusedBefore.clear();
      continue;
    }

    const { proven, accepted, refused } = proveBisecting(analysis, batch, budget);
    for (const [problem, objection] of refused) {
      refusals.set(problem, objection);
      refusedBefore.add(likeness(problem));
    }
    if (!proven) continue;

    // A fault that hides the next takes a pass of its own, but such passes work their way to the end of the text.
    const rest = analysis.source.text.length - (accepted[0]?.start ?? 0);
    if (rest >= lastRest) setbacks++;
    lastRest = rest;
    passes += weightOfPass(analysis);
    if (passes > MAX_PASSES) {
      // Fixes that never come to rest may be piling up damage, so none of them is kept.
      const [kept, reason] =
        setbacks > MAX_SETBACKS ? [{ analysis: initial, applied: [] }, UNSETTLED] : [state, TOO_MANY];
      return { analysis: kept.analysis, applied: kept.applied, withheld: ({ fix }) => fix && reason };
    }
    const carried = (problem: Fixable): Fixable => ({ ...problem, ...carry(problem, proven.map) });
    state = {
      analysis: proven.after,
      applied: [...state.applied, ...accepted.map((problem) => reviewingDeletion(problem, analysis.document))].map(
        carried,
      ),
      scopes: state.scopes.map((scope) => scope.moved(proven.map)),
    };

    // Stopping at the first text that comes round again makes a second run stop there too.
    const appliedThen = seen.get(state.analysis.source.raw);
    if (appliedThen !== undefined) {
      const withheld = ({ fix }: Problem): string | undefined => fix && "fixes in this file undo each other";
      return { analysis: state.analysis, applied: state.applied.slice(0, appliedThen), withheld };
    }
    seen.set(state.analysis.source.raw, state.applied.length);
  }

  const { analysis, applied } = state;
  const withheld = (problem: Problem): string | undefined =>
    refusals.get(problem) ??
    (isFixable(problem) && waitsForSyntax(problem, analysis)
      ? "the MDX syntax errors must be mended first"
      : undefined);
  return { analysis, applied, withheld };
}

/** The text as a new run would see it, if that differs: the fixes changed the style it shows, or how others are batched. */
function freshStart({ analysis, scopes }: State, hasRefused: boolean): Analysis | undefined {
  const { source, settings, style, document } = analysis;
  // A part of a text follows the style of the whole as it was.
  const shown = scopes.length === 0 ? resolveStyle(settings, document) : style;
  const mayPassNow = hasRefused && analysis.problems.some(isFixable);
  return mayPassNow || JSON.stringify(shown) !== JSON.stringify(style)
    ? new Analysis(source, settings, shown)
    : undefined;
}

function candidatesIn({ analysis, scopes }: State, unsafe: boolean): readonly Fixable[] {
  const fixable: readonly Fixable[] = analysis.problems.filter(isFixable);
  return scopes
    .reduce((selected, scope) => scope.select(selected, analysis), fixable)
    .filter((problem) => (unsafe || problem.fix.kind !== "guess") && !waitsForSyntax(problem, analysis));
}

/** A search for MDX errors that spends its whole budget is run ten times at most, and twice if it yields few. */
function weightOfPass({ views }: Analysis): number {
  const errors = views.flatMap(({ document }) => document.mdxErrors);
  if (!errors.some(({ endsSearch }) => endsSearch)) return 1;
  return MAX_PASSES / (errors.length < FEW_MDX_ERRORS ? 2 : 10);
}

function isFixable(problem: Problem): problem is Fixable {
  return problem.fix !== undefined;
}

/** A broken fence or front matter may be the very reason that MDX does not parse, so their repairs do not wait. */
function waitsForSyntax(problem: Fixable, analysis: Analysis): boolean {
  return analysis.failsToParse && stageOf(problem) > STAGES.indexOf("syntax");
}

function likeness({ rule, message, fix }: Fixable): string {
  return `${rule.id} ${message} ${fix.title}`;
}

function carry({ start, end }: Span, map: OffsetMap): Span {
  const movedStart = map.forward(start, "after");
  return { start: movedStart, end: Math.max(movedStart, map.forward(end, "before")) };
}
