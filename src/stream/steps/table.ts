import { contentLines } from "../../document/prose.ts";
import { DELIMITER_CELL } from "../../document/syntax.ts";
import { splitRow } from "../../document/tables.ts";
import { arrivingLine, continuationAt, lastBlock, pendingHeader, readDraft, type Step } from "../draft.ts";

const HALF_DELIMITER_CELL = new RegExp(`${DELIMITER_CELL}|:`, "g");

/** Writes the whole delimiter row under a header, with the alignments that have arrived. */
export const completeHeader: Step = (draft) => {
  const header = pendingHeader(draft);
  if (!header) return undefined;
  const { line, cells } = header;
  const arrived = draft.lines.get(line.number + 1).text.match(HALF_DELIMITER_CELL) ?? [];
  const delimiters = cells.map((_, column) => {
    const cell = arrived[column] ?? "";
    return `${cell.startsWith(":") ? ":" : ""}---${cell.endsWith("-:") ? ":" : ""}`;
  });
  const closer = header.opensWithPipe && !header.endsWithPipe ? rowCloser(line.text) : "";
  const margin = continuationAt(draft, header.start);
  const table = `${draft.text.slice(0, line.end)}${closer}\n${margin}| ${delimiters.join(" | ")} |`;
  return lastBlock(readDraft(table)).type === "table" ? table : undefined;
};

/** Gives the last row its closing pipe, and the cells that it still lacks. */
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
