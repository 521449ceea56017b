import type { Document } from "../document/document.ts";
import type { OffsetMap } from "../document/edit.ts";
import { type Line, marginOf } from "../document/lines.ts";
import { contains, type Span, span } from "../document/span.ts";
import { Analysis, type Problem } from "./analysis.ts";
import type { ProofBudget } from "./batches.ts";
import { nextBatch, proveBisecting, stageOf } from "./batches.ts";
import { type Fix, STAGES } from "./fix.ts";
import type { Fixable, Proven } from "./proof/prove.ts";
import { precheck } from "./proof/prove.ts";
import { resolveStyle } from "./settings.ts";
import { counted, quoted } from "./wording.ts";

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
/** With more setbacks than this, the fixes are going round in circles. */
const MAX_SETBACKS = 20;
const UNSETTLED = `the fixes in this file did not settle in ${MAX_PASSES} rounds`;
const TOO_MANY = "this file has more faults that hide one another than one run mends; run it again";

/** Each failed proof costs a parse, so a long text is allowed fewer of them. */
const MIN_FAILED_PROOFS = 40;
const FAILED_PROOF_CHARACTERS = 20_000_000;

/** Applies proven fixes until none is left. */
export function runFixLoop(initial: Analysis, options: LoopOptions = {}): LoopResult {
  return new FixLoop(initial, options).run();
}

class FixLoop {
  private analysis: Analysis;
  private applied: readonly Fixable[] = [];
  private scopes: readonly FixScope[];
  private readonly unsafe: boolean;
  private readonly budget: ProofBudget;
  private readonly objections = new WeakMap<Problem, string>();
  /** Fixes refused in an earlier text. They get another try, but only once nothing else is left. */
  private readonly refusedBefore = new Set<string>();
  /** For each text so far, how many fixes led to it. */
  private readonly seen: Map<string, number>;
  private lastRestart: Analysis;
  private passes = 0;
  private setbacks = 0;
  private lastDistanceToEnd = Number.POSITIVE_INFINITY;

  constructor(
    private readonly initial: Analysis,
    { unsafe = false, scopes = [] }: LoopOptions,
  ) {
    this.analysis = this.lastRestart = initial;
    this.unsafe = unsafe;
    this.scopes = scopes;
    this.budget = { failures: MIN_FAILED_PROOFS + FAILED_PROOF_CHARACTERS / (initial.source.text.length + 1000) };
    this.seen = new Map([[initial.source.raw, 0]]);
  }

  run(): LoopResult {
    for (;;) {
      const batch = nextBatch(this.candidates(), this.analysis.document);
      if (batch.length === 0) {
        if (this.restart()) continue;
        return this.settled();
      }

      const { proven, accepted, refused } = proveBisecting(this.analysis, batch, this.budget);
      for (const [problem, objection] of refused) {
        this.objections.set(problem, objection);
        this.refusedBefore.add(fixKey(problem));
      }
      if (!proven) continue;

      this.countPass(accepted);
      if (this.passes > MAX_PASSES) {
        // Fixes that never come to rest may be piling up damage, so none of them is kept.
        if (this.setbacks > MAX_SETBACKS) return stopped(this.initial, [], UNSETTLED);
        return stopped(this.analysis, this.applied, TOO_MANY);
      }
      this.advance(proven, accepted);

      // Stopping at the first text that comes round again makes a second run stop there too.
      const { analysis, applied } = this;
      const appliedThen = this.seen.get(analysis.source.raw);
      if (appliedThen !== undefined)
        return stopped(analysis, applied.slice(0, appliedThen), "fixes in this file undo each other");
      this.seen.set(analysis.source.raw, applied.length);
    }
  }

  /** The fixes that may be tried on the present text. */
  private candidates(): readonly Fixable[] {
    const { analysis } = this;
    const fixable: readonly Fixable[] = analysis.problems.filter(isFixable);
    const open = this.scopes
      .reduce((selected, scope) => scope.select(selected, analysis), fixable)
      .filter((problem) => this.unsafe || problem.fix.kind !== "guess")
      .filter((problem) => !waitsForSyntax(problem, analysis) && !this.objections.has(problem))
      .filter((problem) => this.passesPrecheck(problem));
    const untried = open.filter((problem) => !this.refusedBefore.has(fixKey(problem)));
    return untried.length > 0 ? untried : open;
  }

  private passesPrecheck(problem: Fixable): boolean {
    const objection = this.analysis.views.map(({ document }) => precheck(problem.fix, document)).find(Boolean);
    if (objection) this.objections.set(problem, objection);
    return !objection;
  }

  /** Honest passes move towards the end of the text, as each fix uncovers the next fault. Any other is a setback. */
  private countPass([first]: readonly Fixable[]): void {
    const distanceToEnd = this.analysis.source.text.length - (first?.start ?? 0);
    if (distanceToEnd >= this.lastDistanceToEnd) this.setbacks++;
    this.lastDistanceToEnd = distanceToEnd;
    this.passes += weightOfPass(this.analysis);
  }

  private advance({ after, map }: Proven, accepted: readonly Fixable[]): void {
    const reviewed = accepted.map((problem) => withDeletionNoted(problem, this.analysis.document));
    this.applied = [...this.applied, ...reviewed].map((problem) => ({ ...problem, ...moved(problem, map) }));
    this.scopes = this.scopes.map((scope) => scope.moved(map));
    this.analysis = after;
  }

  /**
   * A second run must find nothing more to fix. So the loop starts over if a new run would see the text differently:
   * the fixes have changed the style that it shows, or a refused fix may pass in another batch.
   */
  private restart(): boolean {
    const { source, settings, style, document, problems } = this.analysis;
    if (source === this.lastRestart.source) return false;
    // A part of a text follows the style of the whole as it was.
    const shown = this.scopes.length === 0 ? resolveStyle(settings, document) : style;
    const mayPassNow = this.refusedBefore.size > 0 && problems.some(isFixable);
    if (!mayPassNow && JSON.stringify(shown) === JSON.stringify(style)) return false;
    this.analysis = this.lastRestart = new Analysis(source, settings, shown);
    this.refusedBefore.clear();
    return true;
  }

  private settled(): LoopResult {
    const { analysis, applied, objections } = this;
    const withheld = (problem: Problem): string | undefined => {
      const waits = isFixable(problem) && waitsForSyntax(problem, analysis);
      return objections.get(problem) ?? (waits ? "the MDX syntax errors must be mended first" : undefined);
    };
    return { analysis, applied, withheld };
  }
}

function stopped(analysis: Analysis, applied: readonly Fixable[], reason: string): LoopResult {
  return { analysis, applied, withheld: ({ fix }) => fix && reason };
}

function isFixable(problem: Problem): problem is Fixable {
  return problem.fix !== undefined;
}

/** A broken fence or front matter may be the very reason that MDX does not parse, so their repairs do not wait. */
function waitsForSyntax(problem: Fixable, analysis: Analysis): boolean {
  return analysis.failsToParse && stageOf(problem) > STAGES.indexOf("syntax");
}

/** The same for the same fix in a later text, where its offsets have moved. */
function fixKey({ rule, message, fix }: Fixable): string {
  return `${rule.id} ${message} ${fix.title}`;
}

const FEW_MDX_ERRORS = 20;

/** A search for MDX errors that used up its budget is slow. Ten such passes are allowed, or two if they find few. */
function weightOfPass({ views }: Analysis): number {
  const errors = views.flatMap(({ document }) => document.mdxErrors);
  if (!errors.some(({ endsSearch }) => endsSearch)) return 1;
  return MAX_PASSES / (errors.length < FEW_MDX_ERRORS ? 2 : 10);
}

function moved({ start, end }: Span, map: OffsetMap): Span {
  const movedStart = map.forward(start, "after");
  return { start: movedStart, end: Math.max(movedStart, map.forward(end, "before")) };
}

/** A line that is gone cannot be seen in the result, so its fix is listed for review. */
function withDeletionNoted(problem: Fixable, document: Document): Fixable {
  const { fix } = problem;
  const [first, ...others] = fix.review || fix.kind === "layout" ? [] : deletedLines(fix, document);
  if (!first) return problem;
  const more = others.length > 0 ? ` and ${counted(others.length, "other")}` : "";
  return { ...problem, fix: { ...fix, review: `This deletes the line ${quoted(first.text.trim())}${more}` } };
}

/** Not those whose words are written elsewhere. */
function deletedLines({ edits }: Fix, { lines }: Document): Line[] {
  const holdsContent = (text: string): boolean => /[^\s>]/.test(text);
  const contentOf = ({ start, text }: Line): Span => span(start + marginOf(text).length, start + text.trimEnd().length);
  return edits.flatMap((edit) => {
    if (edit.named === "respelling") return [];
    const covered = lines.covering(edit).filter((line) => holdsContent(line.text) && contains(edit, contentOf(line)));
    const written = new Set(edit.text.split("\n").filter(holdsContent));
    return covered.length > written.size ? covered.filter(({ text }) => !written.has(text)) : [];
  });
}
