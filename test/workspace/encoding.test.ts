import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { decodeHtml } from "../../src/features/convert-files/html-charset.ts";
import { decode, encode, encodeOver, findEncoding } from "../../src/workspace/encoding.ts";

const hex = (digits: string): Buffer => Buffer.from(digits.replaceAll(" ", ""), "hex");
const latin1 = (text: string): Buffer => Buffer.from(text, "latin1");

describe("reading", () => {
  it.each([
    ["cp949", "8c63 b0a1", "똠가"],
    ["EUC-KR", "8c63 b0a1", "똠가"],
    ["ks_c_5601-1987", "8c63", "똠"],
    ["latin1", "80 e9", "€é"],
    ["x-cp1251", "e9", "й"],
    ["x-mac-roman", "8e", "é"],
    ["windows-31j", "93fa 955c", "日表"],
    ["iso-2022-jp", "1b2442 467c 4b5c 1b2842", "日本"],
    ["gb2312", "d6d0", "中"],
    ["big5", "a4a4 8862", "中Ê̄"],
    ["utf-16", "e900 2d4e", "é中"],
    [" UTF8 ", "c3a9", "é"],
  ])("%s gives the text, and the same bytes again", (label, digits, text) => {
    const saved = decode(hex(digits), findEncoding(label));
    expect(saved.text).toBe(text);
    expect(encode(text, saved.encoding)).toEqual(hex(digits));
  });

  it.each(["utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be"])("the BOM of %s beats a name", (encoding) => {
    const text = "\uFEFF# Café 😀\r\n";
    const bytes = iconv.encode(text, encoding);
    expect(decode(bytes, "cp949")).toEqual({ bytes, text, encoding });
    expect(encode(text, encoding)).toEqual(bytes);
  });

  it.each([
    [latin1("a\r\nb\rcafé\n"), "utf-8", /^line 3 is not valid UTF-8\. Name its encoding with --encoding/],
    [Buffer.concat([Buffer.from("\uFFFD\n"), latin1("é\n")]), "utf-8", /^line 2 is not/],
    [hex("61 0a b0 0a 61"), "cp949", /^line 2 is not valid CP949/],
    [Buffer.from("# A b\n", "utf16le"), "utf-8", /NUL bytes.*UTF-16LE.*--encoding/],
    [Buffer.from("\uFEFFa\n\uD800b", "utf16le"), "utf-8", /^line 2 is not valid UTF-16LE, which its BOM names/],
    [latin1("é"), undefined, /^line 1 is not valid UTF-8\. Save it as UTF-8/],
  ])("refuses bytes that are no text, case %#", (bytes, encoding, message) => {
    expect(() => decode(bytes, encoding)).toThrow(message);
  });

  it.each(["windows-1252", "cp949"])("refuses UTF-8 where a config names %s, but takes the flag's word", (assumed) => {
    const bytes = Buffer.from("Café");
    expect(() => decode(bytes, { assumed })).toThrow(/config names .* valid UTF-8.*--encoding utf-8.*overrides/);
    expect(decode(bytes, assumed).text).toBe(iconv.decode(bytes, assumed));
    for (const text of ["Cafe", "\uFEFFCafé"]) expect(decode(Buffer.from(text), { assumed }).text).toBe(text);
  });

  it("does not take UTF-16 for UTF-8", () => {
    expect(decode(hex("c3a9 0a00"), { assumed: "utf-16le" }).text).toBe("\uA9C3\n");
  });

  it.each(["\x1B$BF|K\\\x1B(B", "\x1B$@F|\x1B(J", "\x1B(I1\x1B(B", "\x1B$)C\x0E0!\x0F"])(
    "%j needs the flag",
    (text) => {
      for (const assumed of ["utf-8", "shift_jis"])
        expect(() => decode(latin1(text), { assumed })).toThrow(/ISO-2022-JP.*--encoding/);
      expect(decode(latin1(text), "utf-8").text).toBe(text);
    },
  );

  it("reads a terminal's escapes", () => {
    const log = "\x1B[31mFAIL\x1B(B\x1B[m$ ls \x1B(0qq\x1B(B \x1B]0;title\x07\n";
    expect(decode(latin1(log), { assumed: "utf-8" }).text).toBe(log);
  });

  it.each(["klingon", "", "hex", "base64", "constructor"])("%j is no encoding", (label) => {
    expect(findEncoding(label)).toBeUndefined();
  });
});

describe("writing", () => {
  it.each([
    ["windows-1252", "a\n→", /cannot hold "→" \(U\+2192\), which line 2/],
    ["cp949", "가😀", /U\+1F600/],
    ["shift_jis", "¥100", /U\+00A5/],
    ["utf-8", "a\uD800", /U\+D800/],
  ])("%s refuses a character that it would lose", (encoding, text, message) => {
    expect(() => encode(text, encoding)).toThrow(message);
  });

  it("refuses to swap one code of a character for another", () => {
    const saved = decode(hex("61 0a 879a 0a"), "shift_jis");
    expect(encodeOver(saved, saved.text)).toBe(saved.bytes);
    expect(() => encodeOver(saved, `b${saved.text}`)).toThrow(/^line 2 would not keep its bytes/);
  });

  it("refuses to break a UTF-8 file that was read in a code page", () => {
    const saved = decode(Buffer.from("voilà"), "windows-1252");
    expect(() => encodeOver(saved, saved.text.replace("\u00A0", " "))).toThrow(/it is valid UTF-8/);
  });

  it("keeps every byte beside an edit, or refuses", () => {
    const encodings = fc.constantFrom("cp949", "shift_jis", "big5", "gbk", "euc-jp", "windows-1252", "windows-1258");
    let written = 0;
    const property = fc.property(encodings, fc.uint8Array({ min: 0x40, maxLength: 6 }), (encoding, bytes) => {
      let result: Uint8Array;
      try {
        const saved = decode(bytes, encoding);
        result = encodeOver(saved, `${saved.text}\n`);
      } catch (error) {
        expect(error).toHaveProperty("name", "EncodingError");
        return;
      }
      written++;
      expect([...result]).toEqual([...bytes, 0x0a]);
    });
    fc.assert(property, { seed: 7, numRuns: 2000 });
    expect(written).toBeGreaterThan(500);
  });
});

describe("an HTML page", () => {
  const read = (bytes: Buffer, chosen?: string): string => decodeHtml(bytes, chosen, "utf-8").text;

  it.each([
    ['<meta charset="ISO-2022-JP">', "iso-2022-jp", "日本語"],
    ["<META HTTP-EQUIV=Content-Type CONTENT='text/html; charset=ks_c_5601-1987'>", "cp949", "똠방"],
    ['<?xml version="1.0" encoding="koi8-r"?>', "koi8-r", "Привет"],
    [`<style>${"a{}".repeat(900)}</style><meta charset=gbk>`, "gbk", "中文"],
    ['<!-- <meta charset="gbk"> --><script>"<meta charset=big5>"</script>', "utf-8", "é"],
    ['<meta name="description" content="Set charset=gbk">', "utf-8", "é"],
    ['<meta charset="utf-16">', "utf-8", "é"],
    ['\uFEFF<meta charset="gbk">', "utf-16le", "é"],
  ])("is read as it declares, case %#", (head, encoding, words) => {
    expect(read(iconv.encode(`${head}<p>${words}`, encoding))).toBe(`${head}<p>${words}`);
  });

  it.each([
    [latin1('<meta charset="iso-2022-kr">'), /declares the charset "iso-2022-kr", which cannot be read/],
    [latin1('<meta charset="utf-8">é'), /line 1 is not valid UTF-8.*--encoding/],
    [Buffer.from('<meta charset="iso-8859-1">é'), /but is valid UTF-8.*--encoding/],
    [latin1("<p>é"), /not valid UTF-8.*--encoding/],
  ])("is refused rather than garbled, case %#", (bytes, message) => {
    expect(() => read(bytes)).toThrow(message);
  });

  it("is read as the user says, whatever it declares", () => {
    expect(read(latin1('<meta charset="utf-8">é'), "windows-1251")).toBe('<meta charset="utf-8">й');
  });
});
