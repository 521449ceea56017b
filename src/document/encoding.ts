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
