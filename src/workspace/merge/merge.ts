import { isDeepStrictEqual } from "node:util";
import { type Data, isMapping } from "../data.ts";
import { FileError } from "../errors.ts";
import { withoutBom } from "../files.ts";
import { type Addition, type DataFormat, refusal } from "./format.ts";
import { json, strictJson } from "./json.ts";
import { toml } from "./toml.ts";
import { yaml } from "./yaml.ts";

/** A settings file's text with what `missing` finds lacking in its data. Each step is read back and compared. */
export function merged(name: string, saved: string, missing: (data: Data) => readonly Addition[]): string {
  const bom = saved.startsWith("\uFEFF") ? "\uFEFF" : "";
  let text = saved.slice(bom.length);
  const format = formatOf(name, text);
  for (const addition of missing(dataOf(name, text))) {
    const expected = withAddition(format.parse(text), addition, 0, format);
    text = format.add(text, addition);
    if (!readsAs(format, text, expected))
      throw new FileError(
        `"${addition.path.join(".")}" is written in a form that cannot be added to, so the file was left as it is. Write it out plainly and run again.`,
      );
  }
  return bom + text;
}

export function dataOf(name: string, saved: string): Data {
  const text = withoutBom(saved);
  const data = formatOf(name, text).parse(text);
  if (isMapping(data)) return data;
  throw refusal("it does not hold keys and values");
}

function formatOf(name: string, text: string): DataFormat {
  if (name.endsWith(".toml")) return toml;
  if (/\.ya?ml$/.test(name)) return yaml;
  if (/^\.(?:claude\/|codex\/|mcp\.json$)/.test(name)) return strictJson;
  // A name such as .prettierrc may hold either.
  return /\.json[c5]?$/.test(name) || /^\s*(?:[{/]|$)/.test(text) ? json : yaml;
}

function withAddition(held: unknown, addition: Addition, depth: number, format: DataFormat): unknown {
  const key = addition.path[depth];
  const name = `its "${addition.path.slice(0, depth).join(".")}"`;
  const isAbsent = held === undefined || held === null;
  if (key !== undefined) {
    const mapping = isAbsent ? {} : held;
    if (!isMapping(mapping)) throw refusal(`${name} does not hold keys and values`);
    return { ...mapping, [key]: withAddition(mapping[key], addition, depth + 1, format) };
  }
  if (!addition.isItem) return addition.value;
  if (isAbsent) return [addition.value];
  if (Array.isArray(held) || (format === yaml && typeof held === "string")) return [held, [addition.value]].flat();
  throw refusal(`${name} is not a list`);
}

function readsAs(format: DataFormat, text: string, expected: unknown): boolean {
  try {
    // Cloning drops the parsers' differences in prototypes.
    return isDeepStrictEqual(structuredClone(format.parse(text)), structuredClone(expected));
  } catch (error) {
    if (error instanceof FileError) return false;
    throw error;
  }
}
