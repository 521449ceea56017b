import { type Edit, editedSlice } from "../../document/edit.ts";
import { isBlank, type Lines } from "../../document/lines.ts";
import { displayWidth } from "../../document/width.ts";
import type { Location } from "../../engine/finding.ts";
import type { Redact } from "../../engine/secrets/patterns.ts";
import { type Colours, printable } from "../terminal.ts";

const SHOWN_CHARACTERS = 110;
const LEAD_CHARACTERS = 40;
const MOST_PREVIEW_LINES = 4;

/** The lines of a document around one finding, with a gutter. */
export class Frame {
  private readonly gutterWidth: number;

  constructor(
    private readonly text: string,
    private readonly lines: Lines,
    private readonly location: Location,
    private readonly colours: Colours,
  ) {
    this.gutterWidth = String(location.line + 1).length;
  }

  pointer(place: string): string {
    return `${" ".repeat(this.gutterWidth)}${this.colours.blue("-->")} ${place}`;
  }

  excerpt(paint: (text: string) => string): string[] {
    const { line, column, endLine, endColumn } = this.location;
    const { text } = this.lines.get(line);
    const from = windowStart(text, column - 1);
    const lead = (from > 0 ? "…" : "") + printable(text.slice(from, column - 1));
    const marked = printable(
      text.slice(column - 1, Math.min(endLine > line ? text.length : endColumn - 1, from + SHOWN_CHARACTERS)),
    );
    const context = (number: number): string[] => {
      const neighbour = this.lines.get(number).text;
      return isBlank(neighbour) ? [] : [this.row(number, this.colours.dim(clipped(neighbour, 0)))];
    };
    return [
      this.row(""),
      ...context(line - 1),
      this.row(line, clipped(text, from)),
      this.row("", " ".repeat(displayWidth(lead)) + paint("^".repeat(Math.max(1, displayWidth(marked))))),
      ...context(line + 1),
      this.row(""),
    ];
  }

  /** The lines that a small fix would write. Its edits hold the document's real text. */
  preview(edits: readonly Edit[], redact: Redact): string[] {
    const [first, last] = [edits[0], edits.at(-1)];
    if (!first || !last) return [];
    const firstLine = this.lines.at(first.start);
    const start = firstLine.start + windowStart(firstLine.text, first.start - firstLine.start);
    const end = Math.min(this.lines.at(last.end).end, last.end + SHOWN_CHARACTERS + 1);
    const before = this.text.slice(start, end);
    const after = redact(editedSlice(this.text, { start, end }, edits));
    const kept = new Set(before.split("\n"));
    const written = after.split("\n").filter((line) => !kept.has(line) && line.trim() !== "");
    // White space alone does not show.
    if (written.length > MOST_PREVIEW_LINES || after.replace(/(?<! ) +$/gm, "") === before.replace(/(?<! ) +$/gm, ""))
      return [];
    return written.map((line, index) =>
      this.colours.green(
        `${"+".padStart(this.gutterWidth + 2)} ${index === 0 && start > firstLine.start ? "…" : ""}${clipped(line, 0)}`,
      ),
    );
  }

  private row(number: number | "", content = ""): string {
    return `${this.colours.blue(`${String(number).padStart(this.gutterWidth)} |`)}${content && ` ${content}`}`;
  }
}

/** Where to start showing a line so that `column` is in view. */
function windowStart(text: string, column: number): number {
  const start = text.length <= SHOWN_CHARACTERS || column < LEAD_CHARACTERS * 1.5 ? 0 : column - LEAD_CHARACTERS;
  return /[\uDC00-\uDFFF]/.test(text.charAt(start)) ? start - 1 : start;
}

function clipped(text: string, from: number): string {
  const shown = text.slice(from, from + SHOWN_CHARACTERS).replace(/[\uD800-\uDBFF]$/, "");
  return `${from > 0 ? "…" : ""}${printable(shown)}${text.length > from + SHOWN_CHARACTERS ? "…" : ""}`;
}
