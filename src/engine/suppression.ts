import type { Document } from "../document/document.ts";
import { matchesAtAny } from "../document/search.ts";
import { firstIndexWhere, type Span, spanOfMatch } from "../document/span.ts";
import { closest } from "../document/tree.ts";
import { isMarkdownlintName, KNOWN_RULES, RULE_NAMES, RULES, rulesNamed } from "../rules/profiles.ts";
import type { Rule } from "./rule.ts";
import { didYouMean, quoted } from "./wording.ts";

const COMMENT = /(?:<!--|\{\s*\/\*)\s*(proofmark|markdownlint)-(\w+(?:-\w+)*)(?!-?\w)(.{0,1000}?)(?:-->|\*\/\s*\})/gis;
const DIRECTIVE_START = /(?:<!--|\/\*)\s*(?:proofmark|markdownlint)-/iy;
const VERBS = [
  "disable",
  "enable",
  "disable-line",
  "disable-next-line",
  "disable-file",
  "enable-file",
  "capture",
  "restore",
];

type RuleSet = ReadonlySet<Rule>;

/** Nothing for a document without directives. */
export function suppressionsOf(document: Document): Suppressions | undefined {
  const { text } = document;
  const hasDirective = matchesAtAny(text, "<!--", DIRECTIVE_START) || matchesAtAny(text, "/*", DIRECTIVE_START);
  return hasDirective ? new Suppressions(document) : undefined;
}

/** What a document's comments turn off, and where. */
class Suppressions {
  /** proofmark's own comments that do not do what their author meant. */
  readonly mistakes: (Span & { readonly message: string })[] = [];
  private readonly inFile = new Set<Rule>();
  private readonly onLine = new Map<number, Set<Rule>>();
  private readonly fromLine: { line: number; disabled: RuleSet }[] = [];
  private captured: RuleSet = new Set();

  constructor(private readonly document: Document) {
    for (const match of document.text.matchAll(COMMENT)) {
      if (document.isCode(match.index)) continue;
      const [, tool = "", verb = "", list = ""] = match;
      const comment = spanOfMatch(match);
      if (VERBS.includes(verb.toLowerCase()))
        this.obey(verb.toLowerCase(), this.rulesIn(list, tool.toLowerCase(), comment), comment);
      else if (tool === "proofmark") {
        const hint = didYouMean(
          `${tool}-${verb.replace("ignore", "disable")}`,
          VERBS.map((known) => `${tool}-${known}`),
        );
        this.mistakes.push({
          ...comment,
          message: `${quoted(`${tool}-${verb}`)} is no directive, so the comment does nothing.${hint}`,
        });
      }
    }
  }

  silences(rule: Rule, offset: number): boolean {
    if (this.inFile.has(rule)) return true;
    if (this.onLine.size === 0 && this.fromLine.length === 0) return false;
    const line = this.document.lines.numberAt(offset);
    const state = this.fromLine[firstIndexWhere(this.fromLine, (change) => change.line > line) - 1];
    return this.onLine.get(line)?.has(rule) === true || state?.disabled.has(rule) === true;
  }

  private rulesIn(list: string, tool: string, comment: Span): readonly Rule[] {
    // What follows " -- " is the author's reason.
    const names = list.split(/\s--\s/)[0]?.match(/[^\s,]+/g) ?? [];
    if (names.length === 0)
      return tool === "proofmark" ? KNOWN_RULES : RULES.filter(({ aliases }) => aliases?.some(isMarkdownlintName));
    for (const name of names) {
      if (tool !== "proofmark" || rulesNamed(name).length > 0) continue;
      this.mistakes.push({
        ...comment,
        message: `No rule is named ${quoted(name)}, so the comment does not silence it.${didYouMean(name, RULE_NAMES)}`,
      });
    }
    return names.flatMap(rulesNamed);
  }

  private obey(verb: string, rules: readonly Rule[], comment: Span): void {
    const { lines } = this.document;
    const line = lines.numberAt(comment.start);
    const disabled = this.fromLine.at(-1)?.disabled ?? new Set();
    if (verb === "disable-file") for (const rule of rules) this.inFile.add(rule);
    else if (verb === "enable-file") for (const rule of rules) this.inFile.delete(rule);
    else if (verb === "disable-line") this.disableOn(line, rules);
    else if (verb === "disable-next-line")
      for (const next of this.nextLines(lines.numberAt(comment.end))) this.disableOn(next, rules);
    else if (verb === "disable") this.fromLine.push({ line, disabled: new Set([...disabled, ...rules]) });
    else if (verb === "enable")
      this.fromLine.push({ line, disabled: new Set([...disabled].filter((rule) => !rules.includes(rule))) });
    else if (verb === "capture") this.captured = disabled;
    else this.fromLine.push({ line, disabled: this.captured });
  }

  private disableOn(line: number, rules: readonly Rule[]): void {
    this.onLine.set(line, new Set([...(this.onLine.get(line) ?? []), ...rules]));
  }

  /** The next line with text, since formatters add a blank one; or all of a block that has no room for a comment. */
  private nextLines(after: number): number[] {
    const { document } = this;
    const { lines } = document;
    let line = after + 1;
    while (line < lines.count && lines.isBlank(line)) line++;
    const next = lines.get(line);
    const block = closest(document.leavesWithin(next)[0], "code", "table", "paragraph");
    const isSealed =
      block && block.start >= next.start && (block.type !== "paragraph" || document.text[block.start] === "|");
    return isSealed ? lines.covering(block).map(({ number }) => number) : [line];
  }
}
