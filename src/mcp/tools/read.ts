import { z } from "zod";
import type { Span } from "../../document/span.ts";
import { Addresses } from "../../edit/address.ts";
import { requireLines } from "../../edit/line-edits.ts";
import { lineRange, savedText } from "../../edit/part.ts";
import { countLines } from "../../edit/summary.ts";
import type { View } from "../../engine/analysis.ts";
import { hashOf, openFile } from "../../workspace/changes/open.ts";
import { UsageError } from "../../workspace/errors.ts";
import * as fields from "../fields.ts";
import { pageFrom, TEXT_TOKENS } from "../replies/result-text.ts";
import { defineTool, READS } from "../tool.ts";

const USUAL_BUDGET = 4000;

export const read = defineTool({
  name: "read",
  description: "Read a Markdown file, one section with its subsections, or a range of lines.",
  annotations: READS,
  input: {
    path: fields.name,
    section: fields.name
      .optional()
      .describe('"Title", "Parent > Title", "#slug", "@12" (heading on that line) or "@top" (before all headings)'),
    start_line: fields.line,
    end_line: fields.line,
    budget: z.int().min(1).optional().describe(`Tokens, default ${USUAL_BUDGET}`),
    offset: fields.offset,
  },
  run({ path, section, start_line, end_line, budget = USUAL_BUDGET, offset = 0 }, workspace) {
    const { saved, analysis } = openFile(workspace.open(), path);
    const { document, source } = analysis;
    const span = spanOf(analysis.views[0], section, start_line, end_line);
    const header = `hash=${hashOf(saved.bytes)}`;
    const text = savedText(source, span);
    if (text === "") return { lines: [`${header} It is empty.`] };

    const page = pageFrom(text, offset, Math.min(budget, TEXT_TOKENS));
    const wanted = lineRange(document, span);
    const first = wanted.line + positionAfter(text.slice(0, offset)).lines;
    const next = positionAfter(text.slice(0, offset + page.length));
    const nextLine = wanted.line + next.lines;
    const lines = [`${header} lines ${first}-${nextLine - (next.column > 0 ? 0 : 1)} of ${countLines(document.text)}`];
    if (offset + page.length < text.length) {
      const within = next.column > 0 ? ` offset=${next.column}` : "";
      lines.push(`Cut to the budget. For the rest, read start_line=${nextLine} end_line=${wanted.end_line}${within}.`);
    }
    return { lines, texts: [page] };
  },
});

function spanOf(view: View, section: string | undefined, first: number | undefined, last: number | undefined): Span {
  const { document } = view;
  const namesLines = first !== undefined || last !== undefined;
  if (section !== undefined && namesLines) throw new UsageError("give section or lines, not both.");
  if (section !== undefined) return new Addresses(view).require(section);
  const count = countLines(document.text);
  if (!namesLines || count === 0) return { start: 0, end: document.text.length };
  return requireLines(document, first ?? 1, Math.min(last ?? count, count));
}

function positionAfter(text: string): { lines: number; column: number } {
  const lines = text.split(/\r\n?|\n/);
  return { lines: lines.length - 1, column: lines.at(-1)?.length ?? 0 };
}
