import { strFromU8, type UnzipFileFilter, type Unzipped, unzipSync } from "fflate";
import { FileError } from "../../../workspace/errors.ts";

const NOT_DOCX = "it is not a Word file, or it is damaged or has a password. Save it again as .docx.";

/** Refuses what is no Word file, without unpacking it. Returns the unpacked size that the archive declares. */
export function requireDocx(bytes: Uint8Array): number {
  let size = 0;
  let hasDocument = false;
  unzip(bytes, ({ name, originalSize }) => {
    size += originalSize;
    hasDocument ||= /^word\/document\d*\.xml$/.test(name);
    return false;
  });
  if (!hasDocument) throw new FileError(NOT_DOCX);
  return size;
}

/** The XML of the parts whose names match. None is unpacked beyond its declared size. */
export function readParts(bytes: Uint8Array, names: RegExp): { name: string; xml: string }[] {
  return Object.entries(unzip(bytes, ({ name }) => names.test(name))).map(([name, content]) => {
    const xml = strFromU8(content);
    // fflate silently cuts off a part that is larger than declared.
    if (xml !== "" && !isComplete(xml)) throw new FileError(NOT_DOCX);
    return { name, xml };
  });
}

function isComplete(xml: string): boolean {
  const root = /<([\w:]+)(?:\s[^<>]*)?(?<!\/)>/.exec(xml)?.[1];
  return root === undefined ? />[\s\0]*$/.test(xml) : xml.includes(`</${root}`);
}

function unzip(bytes: Uint8Array, filter: UnzipFileFilter): Unzipped {
  try {
    return unzipSync(bytes, { filter });
  } catch {
    throw new FileError(NOT_DOCX);
  }
}
