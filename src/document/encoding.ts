export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

export interface Decoded {
  /** Keeps its BOM, so that encoding it again gives the same bytes. */
  readonly text: string;
  readonly encoding: Encoding;
}

export class EncodingError extends Error {
  override readonly name = "EncodingError";
}

const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });
const REMEDY = "Save it as UTF-8 and run again.";

/** Never substitutes a character: bytes that are not valid text are an error. */
export function decode(bytes: Uint8Array): Decoded {
  const encoding = detectEncoding(bytes);
  const text = (encoding === "utf-8" ? UTF8 : new TextDecoder(encoding, { ignoreBOM: true })).decode(bytes);
  // The strict decoder is several times slower, so it is asked only whether a replacement character was really there.
  if (text.includes("\uFFFD") && !isValid(bytes, encoding))
    throw new EncodingError(
      `line ${firstInvalidLine(bytes, encoding)} is not valid ${encoding.toUpperCase()}. ${REMEDY}`,
    );
  if (text.includes("\0")) {
    throw new EncodingError(`it holds NUL bytes, so it is binary or in an unsupported encoding. ${REMEDY}`);
  }
  return { text, encoding };
}

function isValid(bytes: Uint8Array, encoding: Encoding): boolean {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

export function encode(text: string, encoding: Encoding): Uint8Array {
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let at = 0; at < text.length; at++) view.setUint16(at * 2, text.charCodeAt(at), encoding === "utf-16le");
  return new Uint8Array(view.buffer);
}

const SAMPLE_BYTES = 4096;

function detectEncoding(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (bytes.length % 2 === 1 || !sample.includes(0)) return "utf-8";
  // Without a BOM, the zero byte beside each space and line end gives UTF-16 and its byte order away.
  let balance = 0;
  for (let at = 0; at < sample.length; at += 2) {
    if (isSpaceByte(sample[at]) && sample[at + 1] === 0) balance++;
    if (sample[at] === 0 && isSpaceByte(sample[at + 1])) balance--;
  }
  if (Math.abs(balance) * 100 < sample.length) return "utf-8";
  return balance > 0 ? "utf-16le" : "utf-16be";
}

function isSpaceByte(byte: number | undefined): boolean {
  return byte === 0x20 || byte === 0x0a;
}

function firstInvalidLine(bytes: Uint8Array, encoding: Encoding): number {
  const lossy = encode(new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes), encoding);
  const firstDifference = bytes.findIndex((byte, at) => byte !== lossy[at]);
  const valid = bytes.subarray(0, firstDifference === -1 ? bytes.length : firstDifference);
  return new TextDecoder(encoding).decode(valid).split("\n").length;
}
