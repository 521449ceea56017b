import type { Span } from "../../../document/span.ts";
import { plainRun, type Run } from "../content.ts";
import type { Container } from "../margins.ts";
import type { Fence } from "../platform.ts";
import { cutLine, cutRuns } from "./cut.ts";
import { reportWorkarounds, writeLines } from "./inline.ts";
import { CUT, fitTogether, type Piece, type Place, quietly, type Writer } from "./message.ts";

/**
 * Adapted runs as one piece, or as several if they are too long for a message. In that case the first is cut short
 * enough to share its message with `title`, the piece above.
 */
export function prosePieces(writer: Writer, runs: readonly Run[], place: Place, title?: Piece): Piece[] {
  const whole = pieceOf(writer, runs, place);
  if (fitTogether(writer, whole)) return [whole];

  const later: Place = { containers: place.containers, gap: "message", cut: CUT.line };
  const trial = quietly(writer);
  const cutBelow = (...above: Piece[]): Run[][] =>
    cutRuns(writer, runs, (part, index) => {
      if (index > 0) return fitTogether(writer, pieceOf(trial, part, later));
      const first = pieceOf(trial, part, place);
      return fitTogether(writer, first) && fitTogether(writer, ...above, first);
    });
  const shared = title && place.cut === CUT.belowTitle ? cutBelow(title) : [];
  const parts = shared[0]?.length && !breaksWord(shared[0], shared[1]) ? shared : cutBelow();
  for (const [index, part] of parts.entries()) {
    if (part[0] && breaksWord(parts[index - 1], part))
      writer.lose(part[0].at, "A word longer than a message is broken");
  }
  return parts
    .map((part, index) => pieceOf(writer, part, index === 0 ? place : later))
    .filter(({ lines }) => lines.length > 0);
}

function pieceOf(writer: Writer, runs: readonly Run[], place: Place): Piece {
  const { escapeLineStart, hardBreak = "", margin } = writer.platform;
  const lines = writeLines(writer, runs).map(
    (line, index, all) => (escapeLineStart?.(line) ?? line) + (index < all.length - 1 ? hardBreak : ""),
  );
  return { ...place, lines: lines.length === 0 && place.item ? [margin.filler] : lines, isCode: false };
}

/** A space, or a script that is written without spaces. */
const MAY_BREAK = /[\s，！？；\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Thai}]/u;

function breaksWord(before: readonly Run[] = [], after: readonly Run[] = []): boolean {
  const edges = `${before.at(-1)?.text.at(-1) ?? " "}${after[0]?.text[0] ?? " "}`;
  return !MAY_BREAK.test(edges);
}

/** Code as one piece if it fits a message, which keeps it whole; otherwise as a piece for each line. */
export function codePieces(writer: Writer, code: string, fence: Fence, outside: Place, at: Span): Piece[] {
  const place = inFence(writer, fence, code, outside, at);
  const piece = (lines: readonly string[], where: Partial<Place> = {}): Piece => ({
    ...place,
    ...where,
    lines: lines.map(fence.escape),
    isCode: true,
  });
  const whole = piece(code.split("\n"));
  reportWorkarounds(writer.lose, code, whole.lines.join("\n"), at);
  if (fitTogether(writer, whole)) return [whole];

  // An ampersand has the longest escape.
  if (!fitTogether(writer, piece(["&&"]))) {
    writer.lose(at, "A message has no room for a fence, so the code is written as plain text");
    return prosePieces(writer, [plainRun(code, at)], outside);
  }
  writer.lose(at, "A code block longer than a message is split");
  // Blank lines at the top might be left in a fence of their own.
  const lines = code.replace(/^\s*\n/, "").split("\n");
  const fits = (line: string): boolean => fitTogether(writer, piece([line]));
  return lines.flatMap((line, index) => {
    const where: Partial<Place> = index === 0 ? {} : { gap: "none", cut: lines[index - 1] ? CUT.line : CUT.innerBlock };
    if (fits(line)) return piece([line], where);
    writer.lose(at, "A line of code longer than a message is broken");
    return cutLine(writer, line, fits).map((part, count) =>
      piece([part], count === 0 ? where : { gap: "message", cut: CUT.line }),
    );
  });
}

/** The place within a fence around `code`, which leaves the lists and quotes that cannot hold it. */
export function inFence(
  { platform, degrade }: Writer,
  { open, close }: Fence,
  code: string,
  place: Place,
  at: Span,
): Place {
  const isHeld = platform.margin.holdsCode && !place.containers.some((container) => wouldEnd(code, container));
  if (!isHeld && place.containers.some(({ kind }) => kind !== "item"))
    degrade(at, "A fixed-width block is written outside its quote");
  return {
    ...place,
    containers: [...(isHeld ? place.containers : []), { kind: "enclosure", isCode: false, open, close }],
  };
}

/** A platform may look for the closing tag, with any parameters, before it looks for fences. */
function wouldEnd(code: string, container: Container): boolean {
  return container.kind === "enclosure" && container.close.some((tag) => code.toLowerCase().includes(tag.slice(0, -1)));
}
