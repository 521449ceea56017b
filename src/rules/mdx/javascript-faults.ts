import { insert } from "../../document/edit.ts";
import { htmlAttributesOf } from "../../document/html.ts";
import { reparsed, respell } from "../../engine/exceptions.ts";
import { guess, repair } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";
import { escapeAt, isInFormula } from "./parse-errors.ts";

const ALWAYS_DEFINED =
  /^(?:props|frontmatter|frontMatter|toc|assets|metadata|contentTitle|components|true|false|null|undefined|NaN|Infinity|process|Math|Date|JSON|Astro)$/;
const MODULE_STATEMENT =
  /^(?:import\s*(?:["'{*]|(?:type\s+)?[\w$]+\s*(?:,|from\s*["']))|export\s*(?:[{*]|(?:default|const|let|var|function|async|class)\b))/;

/** Faults that parse, and then fail when the page is compiled or run. */
export function checkJavaScript(context: RuleContext): void {
  checkUndefinedNames(context);
  checkModuleStatements(context);
  if (context.targets.lacking("style-string")) checkStyleStrings(context);
}

function checkUndefinedNames({ document, report }: RuleContext): void {
  const expressions = [...document.nodes("mdxTextExpression"), ...document.nodes("mdxFlowExpression")];
  if (expressions.length === 0) return;
  const declared = new Set(document.nodes("mdxjsEsm").flatMap(({ value }) => value.match(/[\w$]+/g) ?? []));
  // A page that uses components may also be handed variables from outside.
  const usesComponents =
    declared.size > 0 || document.nodes("mdxJsxFlowElement").some(({ name }) => /^[A-Z]/.test(name ?? ""));
  for (const expression of expressions) {
    const name = /^\{?\s*([\p{L}_$][\p{L}\d_$]*)(?:[\s,+*/|-][\p{L}\d_$\s,+*/|-]*)?\}?$/u.exec(
      expression.value.trim(),
    )?.[1];
    if (!name || declared.has(name) || ALWAYS_DEFINED.test(name)) continue;
    const braces = [...document.slice(expression).matchAll(/\{/g)].map(({ index }) =>
      escapeAt(expression.start + index),
    );
    report({
      at: expression,
      message: `MDX runs ${quoted(document.slice(expression))} as JavaScript, and the page fails because ${quoted(name)} is not defined`,
      fix: (usesComponents || isInFormula(document, expression.start) ? guess : repair)('Escape the "{"', [
        ...braces,
        reparsed(expression),
      ]),
    });
  }
}

function checkModuleStatements({ document, report }: RuleContext): void {
  for (const statement of document.nodes("mdxjsEsm")) {
    if (MODULE_STATEMENT.test(statement.value)) continue;
    const word = statement.value.slice(0, "import".length);
    const isProse = /^\w+(?: [\p{L}\d`'’,.-]+){2}/u.test(statement.value) && !/\bfrom ["']|=/.test(statement.value);
    report({
      at: { start: statement.start, end: statement.start + word.length },
      message: `MDX reads a paragraph that starts with "${word}" as JavaScript, so the build fails`,
      fix: isProse ? repair("Put a space in front", [insert(statement.start, " "), reparsed(statement)]) : undefined,
    });
  }
}

/** Astro and Preact take a string; React, which MDX runs on by default, does not. */
function checkStyleStrings({ document, report }: RuleContext): void {
  for (const { name, value, start, end } of htmlAttributesOf(document)) {
    if (name !== "style") continue;
    const at = { start: start - 1, end: end + 1 };
    report({
      at,
      message: "React wants an object for style, so the page fails when it is rendered",
      fix: guess("Write it as an object", respell(at, styleAsObject(value))),
    });
  }
}

export function styleAsObject(value: string): string {
  const properties = value.split(/;(?![^(]*\))/).flatMap((declaration) => {
    const [, property, setting = ""] = /^\s*([\w-]+)\s*:(.*)$/s.exec(declaration) ?? [];
    const key = property?.startsWith("--")
      ? `"${property}"`
      : property?.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    return key ? [`${key}: ${JSON.stringify(setting.trim())}`] : [];
  });
  return `{{ ${properties.join(", ")} }}`;
}
