import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readParts, requireDocx } from "../../src/features/convert-files/pandoc/docx-archive.ts";

const HEADER = `<w:hdr>${"<w:t>Draft</w:t>".repeat(100)}</w:hdr>`;
const DOCUMENT = "<w:document/>";
const NOT_DOCX = "not a Word file, or it is damaged";

const docx = (): Buffer =>
  Buffer.from(zipSync({ "word/document.xml": strToU8(DOCUMENT), "word/header1.xml": strToU8(HEADER) }));

test("gives the unpacked size, and the parts that are asked for", () => {
  expect(requireDocx(docx())).toBe(DOCUMENT.length + HEADER.length);
  expect(readParts(docx(), /header/)).toEqual([{ name: "word/header1.xml", xml: HEADER }]);
  expect(readParts(docx(), /document/)).toEqual([{ name: "word/document.xml", xml: DOCUMENT }]);
});

test("refuses text, a cut archive, and an archive without a document", () => {
  for (const bytes of [Buffer.from("# Notes\n"), docx().subarray(0, 100), zipSync({ "a.txt": strToU8("a") })])
    expect(() => requireDocx(bytes)).toThrow(NOT_DOCX);
});

test.each([3, 23, 500])("refuses a part that is larger than the %i bytes that it declares", (size) => {
  const bytes = docx();
  const lastEntry = bytes.lastIndexOf("PK\x01\x02", undefined, "latin1");
  bytes.writeUInt32LE(size, lastEntry + 24);
  expect(() => readParts(bytes, /header/)).toThrow(NOT_DOCX);
});
