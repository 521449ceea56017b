import type { Analysis, Problem } from "../engine/analysis.ts";
import { type Finding, toFinding } from "../engine/finding.ts";

/** A finding that breaks one of the specification's 17 generator rules. */
export interface GeneratorFinding extends Finding {
  readonly generatorRule: number;
}

/** By rule id, or by id and markdownlint counterpart where one rule serves several. */
const GENERATOR_RULES: Readonly<Record<string, number>> = {
  "heading-structure": 1,
  "heading-marker": 1,
  "blank-lines": 5,
  "list-marker": 6,
  "list-style MD004": 6,
  "list-style MD029": 7,
  "list-indent": 8,
  "list-nesting": 8,
  "loose-list": 9,
  "blank-lines MD032": 10,
  "table-delimiter": 11,
  "table-delimiter-style": 11,
  "table-cell-count": 11,
  "emphasis-style": 15,
  "fence-language": 16,
  "indented-code": 16,
  "chat-debris": 17,
};

/** The problems of an analysis under the `aix` profile that the specification speaks of. */
export function generatorFindings({ problems, document }: Analysis): GeneratorFinding[] {
  return problems.flatMap((problem) => {
    const generatorRule = generatorRuleOf(problem);
    return generatorRule === undefined ? [] : { ...toFinding(problem, document.lines), generatorRule };
  });
}

function generatorRuleOf({ rule, counterpart }: Problem): number | undefined {
  return GENERATOR_RULES[`${rule.id} ${counterpart}`] ?? GENERATOR_RULES[rule.id];
}
