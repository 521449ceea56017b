import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { SourceText } from "../../document/source-text.ts";
import { applyChange, type Change } from "../../edit/change.ts";
import { maskWrittenBack } from "../../edit/erasure.ts";
import type { PlacedFinding } from "../../edit/lint.ts";
import { Refusal } from "../../edit/refusal.ts";
import { repairScope } from "../../edit/repair-scope.ts";
import { leavesCurrentToc, tocRepair } from "../../edit/toc.ts";
import { Analysis, type View } from "../../engine/analysis.ts";
import { hasErrors, redactorOf } from "../../engine/finding.ts";
import { runFixLoop } from "../../engine/fix-loop.ts";
import { redactorFor } from "../../engine/secrets/patterns.ts";
import { resolveStyle } from "../../engine/settings.ts";
import { counted, quoted } from "../../engine/wording.ts";
import { type AppliedFix, appliedFixes } from "../../text/check.ts";
import { findingsAdded } from "../../workspace/changes/gate.ts";
import { withLocks } from "../../workspace/changes/lock.ts";
import { type OpenFile, openFile, requireUnchanged, writablePath } from "../../workspace/changes/open.ts";
import { analyserAfter, isChanged, type Revision } from "../../workspace/changes/revision.ts";
import { requireEncodable, saveAll } from "../../workspace/changes/save.ts";
import type { Project } from "../../workspace/project.ts";
import { elisionsBetween } from "../hook/elisions.ts";
import { followAnchors, type Relinked } from "./follow-anchors.ts";
import { profileBehind } from "./style-refusal.ts";

export type Plan = (view: View, analysis: Analysis) => Change;

export interface EditOptions {
  /** Repairs the written lines before they are judged. */
  readonly fix?: boolean | undefined;
  /** Writes even what adds errors. */
  readonly force?: boolean | undefined;
  /** Writes even what the change calls an erasure. */
  readonly mayErase?: boolean | undefined;
  readonly dryRun?: boolean | undefined;
  /** The hash that the file must still have. */
  readonly ifMatch?: string | undefined;
  readonly mayCreate?: boolean | undefined;
  /** Keeps a marked table of contents up to date, if it was. */
  readonly keepsToc?: boolean | undefined;
  /** Ends the wait for a lock. */
  readonly signal?: AbortSignal | undefined;
}

export interface EditOutcome extends Omit<Relinked, "misled"> {
  readonly summary: string;
  readonly linkAdvice: string | undefined;
  readonly updatesToc: boolean;
  /** The file with the change alone, before any repair or rewritten link. */
  readonly asWritten: SourceText;
  /** Nothing was written, because of the errors among `findings`. */
  readonly isRefused: boolean;
  /** It is refused, and would not be with `fix`. */
  readonly needsFix: boolean;
  /** The profile whose style has a part in the refusal. */
  readonly refusingProfile: string | undefined;
  /** Only those that the edit adds, placed in the text as it would be. */
  readonly findings: readonly PlacedFinding[];
  readonly fixed: readonly AppliedFix[];
}

/** The gated write. `plan` sees the file as it is under the lock, and may be called more than once. */
export async function editFile(
  project: Project,
  name: string,
  plan: Plan,
  options: EditOptions = {},
): Promise<EditOutcome> {
  const realPath = writablePath(project, name, options.mayCreate);
  if (options.dryRun) return prepare(project, name, plan, options);
  // The lock lies beside the file, and a refused write must leave no folder behind.
  if (!existsSync(dirname(realPath))) {
    const outcome = prepare(project, name, plan, options);
    if (outcome.isRefused) return outcome;
    mkdirSync(dirname(realPath), { recursive: true });
  }
  const locked = new Set([realPath]);
  // Which other files an edit touches is known only once it is worked out, so it may start again with more locks.
  for (;;) {
    const done = await withLocks(
      [...locked],
      () => {
        const outcome = prepare(project, name, plan, options);
        if (outcome.isRefused) return outcome;
        const unlocked = outcome.revisions.filter(({ file }) => !locked.has(file.realPath));
        for (const { file } of unlocked) locked.add(file.realPath);
        if (unlocked.length > 0) return undefined;
        saveAll(outcome.revisions);
        return outcome;
      },
      options.signal,
    );
    if (done) return done;
  }
}

function prepare(project: Project, name: string, plan: Plan, options: EditOptions): EditOutcome {
  const file = openFile(project, name, options.mayCreate);
  requireUnchanged(file, options.ifMatch);
  const change = planned(file, plan);
  // The one would make the file unreadable, and the other cannot be encoded.
  if (change.edits.some(({ text }) => /[\0\p{Surrogate}]/u.test(text)))
    throw new Refusal("the new text holds a NUL, or half of a character. Take that out.");
  const written = { file, source: applyChange(file.analysis.source, change) };
  const redact = redactorFor(file.saved.text, written.source.text);
  const erasure =
    change.erasure ??
    maskWrittenBack(file.analysis.source.text, written.source.text) ??
    placeholderWritten(written, redact);
  if (erasure !== undefined && !options.mayErase) throw new Refusal(redact(erasure));
  const { revision, fixed } = options.fix ? repair(project, written, change) : { revision: written, fixed: [] };
  const keepsToc = options.keepsToc === true && leavesCurrentToc(file.analysis, revision.source);
  const { revisions: linked, misled, ...links } = followAnchors(project, revision, change, keepsToc);
  const [relinked, ...linkers] = linked;
  const tocEdits = keepsToc ? tocRepair(relinked.source, file.analysis.settings) : [];
  const revisions = [{ file, source: relinked.source.edited(tocEdits) }, ...linkers] as const;
  requireEncodable(revisions);
  const findings = revisions.some(isChanged) ? [...findingsAdded(project, revisions, change), ...misled] : [];
  const isRefused = hasErrors(findings) && !options.force;
  const mayNeedFix = isRefused && !options.fix && findings.some(({ fix }) => fix);
  return {
    ...links,
    summary: redact(change.summary),
    linkAdvice: change.linkAdvice,
    updatesToc: tocEdits.length > 0,
    asWritten: written.source,
    revisions,
    fixed,
    findings,
    isRefused,
    refusingProfile: isRefused ? profileBehind(project, file.path, findings) : undefined,
    needsFix: mayNeedFix && passesWithFix(project, name, plan, options),
  };
}

/** Such as "rest of file unchanged", where the text that it stands for is gone. */
function placeholderWritten({ file, source }: Revision, redact: (text: string) => string): string | undefined {
  const { text: before, reading } = file.analysis.document;
  const [elision] = elisionsBetween(before, source.text, reading);
  if (!elision) return undefined;
  const [placeholder, sample] = [elision.text, elision.lost[0] ?? ""].map((line) => quoted(redact(line)));
  return `${placeholder} would be saved literally, and would erase ${counted(elision.lost.length, "line")}, starting with ${sample}. Write that text out in its place, or give --force.`;
}

function planned({ analysis }: OpenFile, plan: Plan): Change {
  try {
    return plan(analysis.views[0], analysis);
  } catch (error) {
    throw error instanceof Refusal ? error.redacted(redactorOf(analysis.document.lines)) : error;
  }
}

function passesWithFix(project: Project, name: string, plan: Plan, options: EditOptions): boolean {
  try {
    return !prepare(project, name, plan, { ...options, fix: true }).isRefused;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

function repair(project: Project, written: Revision, change: Change): { revision: Revision; fixed: AppliedFix[] } {
  const scope = repairScope(written.source.text, change);
  const { source, settings } = analyserAfter(project, [written])(written);
  // The new text follows the style of the file, even where it outweighs the old.
  const style = written.file.exists ? resolveStyle(settings, written.file.analysis.document) : undefined;
  const result = runFixLoop(new Analysis(source, settings, style), { unsafe: true, scopes: [scope] });
  return { revision: { file: written.file, source: result.analysis.source }, fixed: appliedFixes(result, source.text) };
}
