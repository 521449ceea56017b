import { inflateRawSync } from "node:zlib";
import { FileError } from "../../../workspace/errors.ts";

export interface Part {
  readonly name: string;
  /** Unpacked, as the archive declares it. */
  readonly size: number;
  read(): string;
}

const END_OF_DIRECTORY = Buffer.from("PK\x05\x06", "latin1");
const NOT_DOCX = "it is not a Word file, or it is damaged or has a password. Save it again as .docx.";

/** The parts of a Word file, for what pandoc does not tell of it. */
export function requireDocx(bytes: Uint8Array): Part[] {
  const parts = asZip(() => partsOf(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)));
  if (!parts.some(({ name }) => /^word\/document\d*\.xml$/.test(name))) throw new FileError(NOT_DOCX);
  return parts;
}

/** A wrong offset or stream shows as an error of Node's. */
function asZip<T>(read: () => T): T {
  try {
    return read();
  } catch {
    throw new FileError(NOT_DOCX);
  }
}

function partsOf(zip: Buffer): Part[] {
  const end = zip.lastIndexOf(END_OF_DIRECTORY);
  let next = zip.readUInt32LE(end + 16);
  return Array.from({ length: zip.readUInt16LE(end + 10) }, () => {
    const at = next;
    const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
    next = nameEnd + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
    const size = zip.readUInt32LE(at + 24);
    const read = (): string => {
      const header = zip.readUInt32LE(at + 42);
      const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
      const packed = zip.subarray(start, start + zip.readUInt32LE(at + 20));
      return String(zip.readUInt16LE(at + 10) === 0 ? packed : inflateRawSync(packed, { maxOutputLength: size + 1 }));
    };
    return { name: zip.toString("utf8", at + 46, nameEnd), size, read: () => asZip(read) };
  });
}
