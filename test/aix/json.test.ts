import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseFieldPath, spliceStrings } from "../../src/aix/json.ts";

const shout = (json: string, ...paths: string[]) =>
  spliceStrings(json, paths.map(parseFieldPath), (text) => text.toUpperCase());

describe("a field path", () => {
  const chat = '{"m":[{"role":"user","c":"q"},{"role":"bot","c":"a"},{"role":"bot","c":null}],"a.b":"d"}';

  it.each([
    ["m.1.c", "A"],
    ["m[1].c", "A"],
    ["$.m[0].c", "Q"],
    ["m[*].c", "QA"],
    [".m[].c", "QA"],
    ["m.*.c", "QA"],
    ["m[role=bot].c", "A"],
    ['m[role="user"].c', "Q"],
    ['["a.b"]', "D"],
  ])("%s selects %s", (path, expected) => {
    expect(shout(chat, path).replace(/[^A-Z]/g, "")).toBe(expected);
  });

  it.each(["", "a..b", "a[", "a[b]", "a.", "a]"])("%j is refused", (path) => {
    expect(() => parseFieldPath(path)).toThrow(/no path to a field/);
  });
});

describe("splicing", () => {
  it("keeps every other character, and takes the last of a repeated key", () => {
    const around = (text: string) =>
      `\uFEFF{ "t":"a", "n" : 12345678901234567890,"f":1.0E2,"e":"\\u0041\\/", "\\u0074" :\t${text} }\r\n`;
    expect(shout(around('"b"'), "t", "t")).toBe(around('"B"'));
  });

  it("keeps the bytes of a string that does not change, and the escaping of one that does", () => {
    expect(shout('{"t":"\\u0041\\/"}', "t")).toBe('{"t":"\\u0041\\/"}');
    expect(shout('["\\u00e9","é"]', "[*]")).toBe('["\\u00c9","É"]');
  });

  it("gives what JSON.parse reads back, for any string", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary" }), fc.jsonValue(), (t, other) => {
        const json = JSON.stringify({ other, t });
        expect(JSON.parse(shout(json, "t"))).toEqual({ ...JSON.parse(json), t: t.toUpperCase() });
      }),
    );
  });

  it.each([
    '{"t":"a",}',
    '{"t":"a"} x',
    '{"t":"a"/**/}',
    '{"t":"a","n":01}',
    '{"t":"a\tb"}',
    '{"t":"\\x"}',
    '{"t":"a"',
    '{"t":"a","n":NaN}',
  ])("refuses %s, as JSON.parse does", (json) => expect(() => shout(json, "t")).toThrow(/not valid JSON/));

  it("explains a field that is missing, no string, or too deep", () => {
    expect(() => shout('{"text":"a"}', "txet")).toThrow(/no field "txet"/);
    expect(() => shout('{"t":[]}', "t")).toThrow(/an array, not a string/);
    expect(() => shout('{"t":[]}', "t[*]")).toThrow(/no string at/);
    expect(() => shout("[".repeat(200_000), "t")).toThrow(/nested too deeply/);
  });
});
