import { perDocument } from "../../document/document.ts";
import { contentLines } from "../../document/prose.ts";
import { isFencedRow, type Row, splitRow } from "../../document/tables.ts";
import { arrivingLine, continuationAt, lastBlock, readDraft, type Step } from "../draft.ts";

const HALF_DELIMITER = /^[|: \t-]+$/;
const ABSOLUTE_VALUE = /^\|(?![^|]*\p{L}{3})[^\s|](?:[^|]*[^\s|])?\| |^\|\|/u;

/** The row at the end that the parser takes for text, only because its delimiter row has not arrived. */
export const pendingHeader = perDocument((draft): Row | undefined => {
  const block = lastBlock(draft);
  if (block.type !== "paragraph" && block.type !== "heading") return undefined;
  const rows = contentLines(draft, block)
    .slice(-3)
    .map((line) => splitRow(line));
  const arriving = arrivingLine(draft);
  const last = rows.at(-1);
  const hasDelimiter = last?.line.number === arriving.number && rows.length > 1 && HALF_DELIMITER.test(last.text);
  if (hasDelimiter) rows.pop();
  const header = rows.pop();
  // Under another row, it belongs to a table that is broken for good.
  if (!header?.hasPipe || rows.at(-1)?.opensWithPipe) return undefined;
  if (hasDelimiter) return header.opensWithPipe || last.text.length > 1 ? header : undefined;
  if (!header.opensWithPipe || ABSOLUTE_VALUE.test(header.text)) return undefined;
  if (header.line.number === arriving.number) return header;
  const isRightAbove = header.line.number === arriving.number - 1 && arriving.text.trim() === "";
  return isRightAbove && (isFencedRow(header) || header.endsWithPipe) ? header : undefined;
});

export const completeHeader: Step = (draft) => {
  const header = pendingHeader(draft);
  if (!header) return undefined;
  const { line, cells } = header;
  const arrived = draft.lines.get(line.number + 1).text.match(/:?-+:?|:/g) ?? [];
  const delimiters = cells.map((_, column) => {
    const cell = arrived[column] ?? "";
    return `${cell.startsWith(":") ? ":" : ""}---${cell.endsWith("-:") ? ":" : ""}`;
  });
  const closer = header.opensWithPipe && !header.endsWithPipe ? rowCloser(line.text) : "";
  const margin = continuationAt(draft, header.start);
  const table = `${draft.text.slice(0, line.end)}${closer}\n${margin}| ${delimiters.join(" | ")} |`;
  return lastBlock(readDraft(table)).type === "table" ? table : undefined;
};

export const closeRow: Step = (draft) => {
  const block = lastBlock(draft);
  const line = arrivingLine(draft);
  if (block.type !== "table" || block.end <= line.start) return undefined;
  const rows = contentLines(draft, block);
  const [header, last] = [rows[0], rows.at(-1)].map((row) => row && splitRow(row));
  if (!header?.endsWithPipe || !last?.opensWithPipe || last.endsWithPipe) return undefined;
  return draft.text + rowCloser(line.text) + " |".repeat(Math.max(0, header.cells.length - last.cells.length));
};

function rowCloser(line: string): string {
  return line.endsWith(" ") ? "|" : " |";
}
