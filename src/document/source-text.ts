import { applyEdits, type Edit } from "./edit.ts";
import { firstIndexWhere } from "./span.ts";

const BOM = "\uFEFF";

/**
 * A document as saved (`raw`) and as rules see it (`text`): no BOM, and `\n` for every line end.
 * Edits to `text` are carried back to `raw`, so each line keeps the line end it had.
 */
export class SourceText {
  readonly text: string;
  private readonly bomLength: number;
  /** Offsets in `text` of the line ends that are `\r\n` in `raw`. */
  private readonly crlfOffsets: number[] = [];
  private readonly hasCarriageReturn: boolean;

  constructor(readonly raw: string) {
    let bomLength = 0;
    while (raw[bomLength] === BOM) bomLength++;
    this.bomLength = bomLength;
    const body = raw.slice(bomLength);
    this.hasCarriageReturn = body.includes("\r");
    this.text = this.hasCarriageReturn ? body.replace(/\r\n?/g, "\n") : body;
    if (!this.hasCarriageReturn) return;
    for (let at = body.indexOf("\r\n"); at !== -1; at = body.indexOf("\r\n", at + 2)) {
      this.crlfOffsets.push(at - this.crlfOffsets.length);
    }
  }

  rawOffset(offset: number): number {
    return this.bomLength + offset + firstIndexWhere(this.crlfOffsets, (lineEnd) => lineEnd >= offset);
  }

  /** Applies sorted edits. New lines end as the line on which the edit stands. */
  edited(edits: readonly Edit[]): SourceText {
    const rawEdits = edits.map(({ start, end, text }) => ({
      start: this.rawOffset(start),
      end: this.rawOffset(end),
      text: this.hasCarriageReturn && text.includes("\n") ? text.replaceAll("\n", this.lineEndAt(start)) : text,
    }));
    return new SourceText(applyEdits(this.raw, rawEdits));
  }

  private lineEndAt(offset: number): string {
    const next = this.text.indexOf("\n", offset);
    const lineEnd = next === -1 ? this.text.lastIndexOf("\n") : next;
    return this.raw.slice(this.rawOffset(lineEnd), this.rawOffset(lineEnd + 1));
  }
}

/** A name that iconv-lite knows, such as `cp949`. */
export type Encoding = string;

export const UTF8 = "utf-8";

/** That of UTF-32LE begins as that of UTF-16LE does, so it comes first. */
const BOMS: readonly (readonly [Encoding, readonly number[]])[] = [
  [UTF8, [0xef, 0xbb, 0xbf]],
  ["utf-32le", [0xff, 0xfe, 0, 0]],
  ["utf-32be", [0, 0, 0xfe, 0xff]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
];

export function encodingOfBom(bytes: Uint8Array): Encoding | undefined {
  return BOMS.find(([, bom]) => bom.every((byte, at) => bytes[at] === byte))?.[0];
}
