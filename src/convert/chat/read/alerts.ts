import type { Span } from "../../../document/span.ts";
import { capitalised } from "../../../engine/wording.ts";
import { type AlertKind, type Block, inBold, plainRun, type Run } from "../content.ts";

const MARKER = /^\[!(note|tip|important|warning|caution)\][ \t]*/i;

/** A quote, or an alert whose first paragraph is its label: the kind, and the title if it has one. */
export function quoteOf(blocks: readonly Block[], at: Span, source: string): Block {
  const [first, ...rest] = blocks;
  const [opening, ...runs] = first?.type === "paragraph" ? first.runs : [];
  const [marker, name] = (opening?.kind === "text" && MARKER.exec(opening.text)) || [];
  if (!opening || !marker || !name || !/^>\s*\[!/.test(source)) return { type: "quote", alert: undefined, blocks, at };

  const alert = name.toLowerCase() as AlertKind;
  const lines = [{ ...opening, text: opening.text.slice(marker.length) }, ...runs];
  const body = lines.slice(lengthWhile(lines, isBlank));
  const firstLine = body.slice(
    0,
    lengthWhile(body, (run) => run.text !== "\n"),
  );
  const hasTitle = firstLine.length > 0 && firstLine.every((run) => run.styles.includes("bold") || isBlank(run));
  const text = hasTitle ? body.slice(firstLine.length + 1) : body;
  const kind = plainRun(`${capitalised(alert)}${hasTitle ? ": " : ""}`, at);
  const label: Block = { type: "paragraph", runs: inBold([kind, ...(hasTitle ? firstLine : [])]), at };
  const lead: Block[] = text[0] ? [{ type: "paragraph", runs: text, at: text[0].at }] : [];
  return { type: "quote", alert, blocks: [label, ...lead, ...rest], at };
}

function isBlank(run: Run): boolean {
  return run.text.trim() === "";
}

function lengthWhile(runs: readonly Run[], test: (run: Run) => boolean): number {
  const index = runs.findIndex((run) => !test(run));
  return index === -1 ? runs.length : index;
}
