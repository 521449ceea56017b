/** Bytes of one line, with its line end. A line past the limit comes in several pieces, and is never held whole. */
export interface LinePiece {
  readonly number: number;
  readonly bytes: Buffer;
  readonly part: "whole" | "start" | "rest";
}

const LINE_FEED = 0x0a;

export async function* linePieces(chunks: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<LinePiece> {
  let number = 1;
  let held: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; ) {
      const lineEnd = chunk.indexOf(LINE_FEED, start) + 1;
      const bytes = chunk.subarray(start, lineEnd || chunk.length);
      start += bytes.length;
      const wasTooLong = size > maxBytes;
      size += bytes.length;
      held.push(bytes);
      if (lineEnd || size > maxBytes) {
        yield { number, bytes: Buffer.concat(held), part: wasTooLong ? "rest" : size > maxBytes ? "start" : "whole" };
        held = [];
      }
      if (lineEnd) [number, size] = [number + 1, 0];
    }
  }
  if (held.length > 0) yield { number, bytes: Buffer.concat(held), part: "whole" };
}
