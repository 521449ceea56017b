import { bodiesOf } from "../document/bodies.ts";
import { Document } from "../document/document.ts";
import type { Edit } from "../document/edit.ts";
import { LimitError } from "../document/limits.ts";
import type { SourceText } from "../document/source-text.ts";
import { mergeSpans, type Span, spanAt } from "../document/span.ts";
import { specimensOf } from "../document/specimens.ts";
import { editsUnmarked } from "../document/unmarked/unmarked.ts";
import type { Target } from "../targets/target.ts";
import type { Fix } from "./fix.ts";
import { STAGES } from "./fix.ts";
import { citedId } from "./lint-tools.ts";
import type { Cause, Report, Rule, Severity } from "./rule.ts";
import type { OptionValues } from "./rule-options.ts";
import type { Check } from "./rule-set.ts";
import { isMarkdownlintId } from "./rule-set.ts";
import { resolveStyle, type Settings } from "./settings.ts";
import { suppressionsOf } from "./suppression.ts";
import { capitalised } from "./wording.ts";

/** A finding as the engine holds it: with offsets, and with its fix. */
export interface Problem extends Span {
  readonly rule: Pick<Rule, "id" | "cause" | "concerns" | "stage">;
  readonly severity: Severity;
  readonly message: string;
  readonly fix: Fix | undefined;
  /** The markdownlint rule that finds the same. */
  readonly counterpart?: string | undefined;
  /** The same finding's id in the project's other lint tool. */
  readonly cites?: string | undefined;
}

/** A text as one renderer reads it. */
export interface View {
  readonly document: Document;
  readonly target: Target;
}

const BAD_COMMENT: { id: string; cause: Cause } = { id: "invalid-directive", cause: "other" };

/** One version of a text, parsed once for each grammar. */
export class Analysis {
  readonly views: readonly [View, ...View[]];
  readonly style: OptionValues;
  private allProblems: readonly Problem[] | undefined;

  constructor(
    readonly source: SourceText,
    readonly settings: Settings,
    /** Of the text that this one was made from: the style holds from pass to pass, so that fixes do not chase it. */
    inheritedStyle?: OptionValues,
  ) {
    const readings = settings.targets.readings(settings.limits);
    this.views = readings.map(({ reading, target }) => ({ document: new Document(source.text, reading), target })) as [
      View,
    ];
    this.style = inheritedStyle ?? resolveStyle(settings, this.document);
  }

  get document(): Document {
    return this.views[0].document;
  }

  get failsToParse(): boolean {
    return this.views.some(({ document }) => document.mdxErrors.length > 0);
  }

  /** In the order of the text. */
  get problems(): readonly Problem[] {
    this.allProblems ??= this.find(this.settings.rules.active);
    return this.allProblems;
  }

  find(rules: readonly Rule[]): Problem[] {
    const suppressions = this.settings.ignoresDirectives
      ? undefined
      : suppressionsOf(this.document, this.settings.rules.catalog);
    const problems = new Map<string, Problem>();
    for (const view of this.views) {
      const found = this.collect(rules, view);
      if (found.length === 0) continue;
      const reports = found.filter(({ check, at }) => !suppressions?.silences(check, at.start));
      for (const { rule, at, message, severity = rule.severity, fix, counterpart } of withoutEchoes(reports)) {
        const key = `${rule.id} ${at.start}`;
        if (problems.has(key)) continue;
        const cites = citedId(this.settings.lintTool, counterpart);
        problems.set(key, {
          rule,
          start: at.start,
          end: at.end,
          message: capitalised(message),
          severity,
          fix,
          counterpart,
          cites,
        });
      }
    }
    for (const mistake of suppressions?.mistakes ?? []) {
      problems.set(`${mistake.message} ${mistake.start}`, {
        ...mistake,
        rule: BAD_COMMENT,
        severity: "warning",
        fix: undefined,
      });
    }
    return [...problems.values()].sort((a, b) => a.start - b.start);
  }

  private collect(rules: readonly Rule[], { document, target }: View): RuleReport[] {
    const { targets, surroundings, countTokens, waived, onCrash, avoidsEscapes } = this.settings;
    const reports: RuleReport[] = [];
    const { rules: ruleSet } = this.settings;
    let rule: Rule;
    const report = (found: Report): void => {
      const check = ruleSet.catalog.checkOf(rule, found.counterpart);
      if (!ruleSet.runs(check)) return;
      const counterpart = found.counterpart ?? rule.aliases?.find(isMarkdownlintId);
      if (rule.concerns === "style" && counterpart && waived?.has(counterpart)) return;
      if (rule.concerns === "style" && !target.isRendered && spanAt(specimensOf(document), found.at.start)) return;
      const { at, message, garbles } = found;
      const fix = avoidsEscapes && found.fix ? guessingAtEscapes(found.fix, document) : found.fix;
      if (fix && readsProse(rule, fix) && editsUnmarked(document, fix.edits)) return;
      reports.push({
        at,
        message,
        fix,
        garbles,
        rule,
        check,
        counterpart,
        severity: ruleSet.severityOf(check) ?? found.severity,
      });
    };
    const context = { document, target, targets, surroundings, options: this.style, countTokens, report };
    for (rule of rules) {
      if (rule.concerns === "appearance" && !target.isRendered) continue;
      // A body's characters were already read as part of its parent, and its style cannot be fixed.
      if ((rule.concerns === "characters" || rule.concerns === "style") && document.parent) continue;
      try {
        rule.check(context);
      } catch (error) {
        if (!onCrash || error instanceof LimitError) throw error;
        onCrash(rule.id, error);
      }
    }
    for (const body of bodiesOf(document)) {
      for (const found of withoutEchoes(this.collect(rules, { document: body.document, target }))) {
        reports.push({ ...found, at: body.toParent(found.at), fix: undefined, garbles: undefined });
      }
    }
    return reports;
  }
}

/** The earlier stages decide what is code, and a hidden character is one anywhere. */
function readsProse({ stage, concerns }: Rule, fix: Fix): boolean {
  return concerns !== "characters" && STAGES.indexOf(fix.stage ?? stage ?? "main") > STAGES.indexOf("syntax");
}

function guessingAtEscapes(fix: Fix, document: Document): Fix {
  const addsBackslash = (edit: Edit): boolean => edit.text.split("\\").length > document.slice(edit).split("\\").length;
  return fix.kind === "repair" && fix.edits.some(addsBackslash) ? { ...fix, kind: "guess" } : fix;
}

type RuleReport = Report & { readonly rule: Rule; readonly check: Check };

function withoutEchoes(reports: readonly RuleReport[]): readonly RuleReport[] {
  const garbled = mergeSpans(reports.flatMap(({ garbles }) => garbles ?? []));
  if (garbled.length === 0) return reports;
  return reports.filter(({ rule, at, garbles }) => {
    const around = spanAt(garbled, at.start);
    return !around || around.start === garbles?.start || rule.concerns === "characters";
  });
}
