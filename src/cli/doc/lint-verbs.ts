import { resolve } from "node:path";
import type { Command } from "commander";
import type { PlacedFinding } from "../../edit/breakage.ts";
import type { Finding } from "../../engine/finding.ts";
import { hasErrors } from "../../engine/finding.ts";
import { counted } from "../../engine/wording.ts";
import { openFile } from "../../workspace/changes/open.ts";
import { UsageError } from "../../workspace/errors.ts";
import { asStdin, runFile, STDIN_NAME } from "../../workspace/run/run.ts";
import { EXIT } from "../exit-codes.ts";
import { limitsOfStdin } from "../standard-input.ts";
import { printable, printSkipped } from "../terminal.ts";
import { ESCAPES_OPTION, readContent } from "./content.ts";
import { type Call, onCall } from "./verb.ts";

interface LintFlags {
  /** True when the text stands in the place of the path. */
  readonly content?: string | true;
  readonly stdin?: boolean;
  readonly escapes?: boolean;
}

export function addLintVerbs(doc: Command): void {
  onCall(
    doc
      .command("lint")
      .description("report errors and warnings")
      .argument("[path]", "a Markdown file; - for standard input")
      .option("-c, --content [text]", "lint this text, in which a plain \\n is a line end")
      .option(...ESCAPES_OPTION)
      .option("--stdin", "lint standard input"),
    lint,
  );
  onCall(
    doc.command("lint-file").description("lint, then report in text").argument("<path>", "a Markdown file"),
    async (call: Call<object>, path: string) => {
      const result = await lintFile(call, path);
      if (result) process.stdout.write(textReport(path, result));
    },
  );
}

async function lint(call: Call<LintFlags>, path?: string): Promise<void> {
  const { content, stdin, escapes } = call.flags;
  if (content === undefined && !stdin && path !== "-") {
    if (path === undefined) throw new UsageError("give a path, --content or --stdin.");
    await lintFile(call, path);
    return;
  }
  const text = await readContent(
    path,
    { stdin, escapes, content: content === true ? undefined : content },
    limitsOfStdin(call.project),
    call.project.encodingOf(resolve(call.project.cwd, STDIN_NAME)),
  );
  const report = await runFile(call.project, { paths: [], stdin: asStdin(text) });
  printLint(call, toLint(report?.findings ?? []));
}

async function lintFile(call: Call<object>, path: string): Promise<Lint | undefined> {
  try {
    const report = await runFile(call.project, { paths: [openFile(call.project, path).path] });
    if (!report) printSkipped({ excluded: [path] });
    return printLint(call, toLint(report?.findings ?? []));
  } catch (error) {
    // A caller of lint looks for `valid`, so this failure is a Lint as well.
    const asLint = (message: string): Lint => ({
      valid: false,
      errors: [{ line: 0, column: 0, message, rule: "file-read" }],
      warnings: [],
    });
    call.replies.fail(error, path, asLint);
    return undefined;
  }
}

function printLint({ replies }: Call<object>, result: Lint): Lint {
  replies.print(result);
  if (!result.valid) replies.exitWith(EXIT.errorsRemain);
  return result;
}

function textReport(path: string, { errors, warnings }: Lint): string {
  const lineFor =
    (severity: string) =>
    ({ line, column, rule, message }: LintItem): string =>
      `${path}:${line}:${column}: ${severity}[${rule}] ${message}`;
  const summary = `${path}: ${counted(errors.length, "error")}, ${counted(warnings.length, "warning")}`;
  return [...errors.map(lineFor("error")), ...warnings.map(lineFor("warning")), summary]
    .map((line) => `${printable(line)}\n`)
    .join("");
}

interface LintItem {
  readonly line: number;
  readonly column: number;
  readonly message: string;
  readonly rule: string;
  /** Only for a finding in another file than the one named. */
  readonly path?: string;
}

interface Lint {
  readonly valid: boolean;
  readonly errors: readonly LintItem[];
  readonly warnings: readonly LintItem[];
}

/** The ids on agent-md's rule page, for the rules that it names differently. */
const RULE_PAGE_IDS: Readonly<Record<string, string>> = {
  bold: "no-bold",
  "table-delimiter-style": "table-syntax",
  "table-cell-count": "table-syntax",
  "complex-table": "simple-table-syntax",
  "table-padding": "table-trailing-spaces",
  "ascii-diagram": "no-ascii-graphs",
  "fence-language": "code-blocks",
  "unclosed-fence": "code-blocks",
  "list-style": "list-formatting",
  "text-indent": "space-indentation",
  "list-indent": "space-indentation",
  "useless-link": "no-useless-links",
  "duplicate-heading": "no-duplicate-headings",
  "extra-blank-lines": "no-multiple-blanks",
};

export function toLint(findings: readonly PlacedFinding[]): Lint {
  const items = (severity: Finding["severity"]): LintItem[] =>
    findings
      .filter((finding) => finding.severity === severity)
      .map(({ line, column, message, rule, path }) => ({
        line,
        column,
        message,
        rule: RULE_PAGE_IDS[rule] ?? rule,
        ...(path !== undefined && { path }),
      }));
  return { valid: !hasErrors(findings), errors: items("error"), warnings: items("warning") };
}
