import type { Analysis, Problem } from "../engine/analysis.ts";
import { type Finding, toFinding } from "../engine/finding.ts";

/** A finding that breaks one of the specification's 17 generator rules. */
export interface GeneratorFinding extends Finding {
  readonly generatorRule: number;
}

/** For each generator rule in turn, the rules that hold a text to it. One that serves two is told by its counterpart. */
const CHECKED_BY: readonly (readonly string[])[] = [
  ["heading-structure", "missing-title", "heading-style", "heading-marker"],
  ["enumerated-sections"],
  ["bold-heading"],
  ["separator-style"],
  ["blank-lines", "html-boundary"],
  ["list-style", "list-marker"],
  ["list-style MD029"],
  ["list-indent", "list-nesting"],
  ["loose-list"],
  ["blank-lines MD032", "text-after-list"],
  [
    "table-padding",
    "table-delimiter-style",
    "table-delimiter",
    "table-cell-count",
    "table-boundary",
    "table-lookalikes",
    "table-pipe-in-code",
  ],
  ["table-symbols"],
  ["special-characters", "hidden-characters", "typography-in-code"],
  ["decorative-emoji"],
  ["emphasis-style", "heading-emphasis", "broken-emphasis"],
  [
    "fence-language",
    "indented-code",
    "unfenced-code",
    "unclosed-fence",
    "glued-fence",
    "nested-fence",
    "wrapped-document",
  ],
  ["citation-style", "chat-debris"],
];

const GENERATOR_RULES = new Map(CHECKED_BY.flatMap((ids, index) => ids.map((id) => [id, index + 1])));

/** The problems of an analysis under the `aix` profile that the specification speaks of. */
export function generatorFindings({ problems, document }: Analysis): GeneratorFinding[] {
  return problems.flatMap((problem) => {
    const generatorRule = generatorRuleOf(problem);
    return generatorRule === undefined ? [] : { ...toFinding(problem, document.lines), generatorRule };
  });
}

function generatorRuleOf({ rule, counterpart }: Problem): number | undefined {
  return GENERATOR_RULES.get(`${rule.id} ${counterpart}`) ?? GENERATOR_RULES.get(rule.id);
}
