import type { Element, Parents, Text } from "hast";
import type { Span } from "../../src/document/span.ts";

/** Where in the Markdown a leaf of the preview comes from. */
export interface Piece extends Span {
  /** Shown text differs from its source: `prose` by escapes and margins, `code` by margins. A `whole` is never cut. */
  readonly kind: "prose" | "code" | "whole";
  /** Set on what is shown as its source. */
  readonly unrendered?: Unrendered;
}

export interface Unrendered {
  readonly what: string;
  readonly form: "inline" | "block" | "math";
}

declare module "hast" {
  interface Data {
    piece?: Piece;
  }
}

/** What a reader can select: text, and the likes of a rule or a checkbox. */
export type Leaf = (Text | Element) & { data: { piece: Piece } };

export function pieceOfText(value: string, piece: Piece): Text {
  return { type: "text", value, data: { piece } };
}

export function leavesOf(parent: Parents, found: Leaf[] = []): Leaf[] {
  for (const child of parent.children) {
    if (child.data?.piece) found.push(child as Leaf);
    else if (child.type === "element") leavesOf(child, found);
  }
  return found;
}

const ESCAPE_OR_NAME = /\\[!-/:-@[-`{-~]|&#?\w{1,32};|:[\w+-]{1,60}:/y;
const CHARACTER = /.(?:\p{EMod}|\uFE0F|\u20E3|\u200D.|(?<=\p{RI})\p{RI})*/suy;
const ALERT_MARKER = /^\[!\w+\][ \t]*\n/;

function matchAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0] ?? "";
}

/** For each place in `shown`, its end included, the place in the `source` that it was read from. */
export function alignProse(shown: string, source: string): number[] {
  const places: number[] = [];
  let at = shown.startsWith("[!") ? 0 : (ALERT_MARKER.exec(source)?.[0].length ?? 0);
  while (places.length < shown.length && at < source.length) {
    const written = matchAt(ESCAPE_OR_NAME, source, at);
    const isEscape = written.startsWith("\\") && written[1] === shown[places.length];
    const isDecoded = /^[&:]/.test(written) && (written === "&amp;" || !shown.startsWith(written, places.length));
    if (isEscape || isDecoded) {
      const length = isEscape ? 1 : matchAt(CHARACTER, shown, places.length).length;
      for (let unit = 0; unit < length; unit++) places.push(at);
      at += written.length;
    } else {
      if (source[at] === shown[places.length]) places.push(at);
      at++;
    }
  }
  while (places.length <= shown.length) places.push(source.length);
  return places;
}

/** The offset in `markdown` of a place in the text of a leaf. */
export function sourceOffset(markdown: string, leaf: Leaf, place: number, side: "start" | "end"): number {
  const { piece } = leaf.data;
  if (leaf.type !== "text" || piece.kind === "whole") return piece[side];
  if (place === 0) return piece.start;
  if (side === "end" && place >= leaf.value.trimEnd().length) return piece.end;
  const source = markdown.slice(piece.start, piece.end);
  if (piece.kind === "prose") return piece.start + (alignProse(leaf.value, source)[place] ?? 0);
  // Each line of code is the end of its line of source.
  const lineIndex = leaf.value.slice(0, place).split("\n").length - 1;
  const restOfLine = matchAt(/[^\n]*/y, leaf.value, place);
  return piece.start + Math.max(0, source.split("\n", lineIndex + 1).join("\n").length - restOfLine.length);
}
