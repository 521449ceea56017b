import type { Document } from "../document/document.ts";
import { type Edit, insert, remove, replace } from "../document/edit.ts";
import { SourceText } from "../document/source-text.ts";
import type { Span } from "../document/span.ts";
import { counted } from "../engine/wording.ts";
import type { Change } from "./change.ts";
import { blankContent } from "./erasure.ts";
import { countLines } from "./part.ts";
import { Refusal } from "./refusal.ts";
import { finalLineEnd } from "./spacing.ts";

/** `content` takes on the file's line ends. An empty file has none of its own to keep. */
export function replaceAll({ text }: Document, content: string): Change {
  const written = text === "" ? content : new SourceText(content).text;
  return {
    edits: [replace({ start: 0, end: text.length }, written)],
    summary: "Wrote the file",
    erasure: blankContent(text, content, "the whole file"),
  };
}

export function appendLines({ text }: Document, content: string): Change {
  return {
    edits: content === "" ? [] : [atEnd(text, content)],
    summary: `Appended ${counted(countLines(content), "line")}`,
  };
}

/** The content starts at `line`, or at the nearer end of the file. Empty content is a blank line. */
export function insertLines({ text, lines }: Document, line: number, content: string): Change {
  const number = Math.min(Math.max(line, 1), countLines(text) + 1);
  const whole = content.endsWith("\n") ? content : `${content}\n`;
  return {
    edits: [number > countLines(text) ? atEnd(text, content) : insert(lines.get(number).start, whole)],
    summary: `Inserted ${counted(countLines(whole), "line")} at line ${number}`,
  };
}

/** Deletes as many of the lines as there are. */
export function deleteLines({ text, lines }: Document, first: number, count: number): Change {
  if (first < 1) throw new Refusal(`there is no line ${first}. Lines count from 1.`);
  const last = Math.min(first + count - 1, countLines(text));
  if (last < first) return { edits: [], summary: `Deleted 0 lines of ${countLines(text)}` };
  return {
    edits: [remove(lines.whole(first, last))],
    summary: `Deleted ${counted(last - first + 1, "line")} from line ${first}`,
  };
}

/** Empty content removes the lines. */
export function replaceLines(document: Document, first: number, last: number, content: string): Change {
  const span = requireLines(document, first, last);
  const lineEnd = content !== "" && !content.endsWith("\n") && document.slice(span).endsWith("\n") ? "\n" : "";
  const count = counted(last - first + 1, "line");
  return {
    edits: [replace(span, content + lineEnd)],
    summary:
      content === ""
        ? `Deleted ${count} from line ${first}`
        : `Replaced ${count} from line ${first} with ${countLines(content)}`,
  };
}

/** Whole lines. Refuses a range that the document does not have. */
export function requireLines({ text, lines }: Document, first: number, last: number): Span {
  const count = countLines(text);
  if (Math.max(first, last) > count)
    throw new Refusal(
      `it has ${counted(count, "line")}, so there is no line ${Math.max(first, last)}. Name an earlier one.`,
    );
  if (last < first) throw new Refusal(`the lines end at ${last}, before they start at ${first}. Swap the two.`);
  return lines.whole(first, last);
}

function atEnd(text: string, content: string): Edit {
  const lineEnd = finalLineEnd(text);
  return insert(text.length, (lineEnd === "" ? "\n" : "") + content + (content.endsWith("\n") ? "" : lineEnd));
}
