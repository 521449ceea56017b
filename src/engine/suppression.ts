import type { Document } from "../document/document.ts";
import { matchesAtAny } from "../document/search.ts";
import { firstIndexWhere, type Span, spanOfMatch } from "../document/span.ts";
import { closest } from "../document/tree.ts";
import type { Check } from "./rule-set.ts";
import { aliasesOf, type Catalog, isMarkdownlintId } from "./rule-set.ts";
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

/** Nothing for a document without directives. */
export function suppressionsOf(document: Document, catalog: Catalog): Suppressions | undefined {
  const { text } = document;
  const hasDirective = matchesAtAny(text, "<!--", DIRECTIVE_START) || matchesAtAny(text, "/*", DIRECTIVE_START);
  return hasDirective ? new Suppressions(document, catalog) : undefined;
}

/** What a document's comments turn off, and where. */
class Suppressions {
  /** proofmark's own comments that do not do what their author meant. */
  readonly mistakes: (Span & { readonly message: string })[] = [];
  private readonly inFile = new Set<Check>();
  private readonly onLine = new Map<number, Set<Check>>();
  private readonly fromLine: { line: number; disabled: ReadonlySet<Check> }[] = [];
  private captured: ReadonlySet<Check> = new Set();

  constructor(
    private readonly document: Document,
    private readonly catalog: Catalog,
  ) {
    for (const match of document.text.matchAll(COMMENT)) {
      if (document.isCode(match.index)) continue;
      const [, tool = "", verb = "", list = ""] = match;
      const comment = spanOfMatch(match);
      if (VERBS.includes(verb.toLowerCase()))
        this.obey(verb.toLowerCase(), this.checksIn(list, tool.toLowerCase(), comment), comment);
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

  silences(check: Check, offset: number): boolean {
    if (this.inFile.has(check)) return true;
    if (this.onLine.size === 0 && this.fromLine.length === 0) return false;
    const line = this.document.lines.numberAt(offset);
    const state = this.fromLine[firstIndexWhere(this.fromLine, (change) => change.line > line) - 1];
    return this.onLine.get(line)?.has(check) === true || state?.disabled.has(check) === true;
  }

  private checksIn(list: string, tool: string, comment: Span): readonly Check[] {
    // What follows " -- " is the author's reason.
    const names = list.split(/\s--\s/)[0]?.match(/[^\s,]+/g) ?? [];
    const { catalog } = this;
    if (names.length === 0) {
      const meant = catalog.rules.filter((rule) => tool === "proofmark" || aliasesOf(rule).some(isMarkdownlintId));
      return meant.flatMap((rule) => catalog.checksOf(rule));
    }
    for (const name of names) {
      if (tool !== "proofmark" || catalog.checksNamed(name).length > 0) continue;
      this.mistakes.push({
        ...comment,
        message: `No rule is named ${quoted(name)}, so the comment does not silence it.${didYouMean(name, catalog.names)}`,
      });
    }
    return names.flatMap((name) => catalog.checksNamed(name));
  }

  private obey(verb: string, checks: readonly Check[], comment: Span): void {
    const { lines } = this.document;
    const line = lines.numberAt(comment.start);
    const disabled = this.fromLine.at(-1)?.disabled ?? new Set();
    if (verb === "disable-file") for (const check of checks) this.inFile.add(check);
    else if (verb === "enable-file") for (const check of checks) this.inFile.delete(check);
    else if (verb === "disable-line") this.disableOn(line, checks);
    else if (verb === "disable-next-line")
      for (const next of this.nextLines(lines.numberAt(comment.end))) this.disableOn(next, checks);
    else if (verb === "disable") this.fromLine.push({ line, disabled: new Set([...disabled, ...checks]) });
    else if (verb === "enable")
      this.fromLine.push({ line, disabled: new Set([...disabled].filter((check) => !checks.includes(check))) });
    else if (verb === "capture") this.captured = disabled;
    else this.fromLine.push({ line, disabled: this.captured });
  }

  private disableOn(line: number, checks: readonly Check[]): void {
    this.onLine.set(line, new Set([...(this.onLine.get(line) ?? []), ...checks]));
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
