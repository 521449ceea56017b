import { writeFile } from "./write.ts";

export { requireWritable } from "./write.ts";

export const replaceFile = (path: string, bytes: Uint8Array, expected: Uint8Array): void =>
  writeFile(path, bytes, expected);
export const createFile = (path: string, content: string | Uint8Array): void => writeFile(path, content, "nothing");
export const writeWhole = (path: string, content: string | Uint8Array): void => writeFile(path, content, "anything");
