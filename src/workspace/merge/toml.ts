import { parse, stringify, TomlError } from "smol-toml";
import { isMapping } from "../data.ts";
import { appended, type DataFormat, nestedFrom, refusal, spliced } from "./format.ts";

/** Adds tables. */
export const toml: DataFormat = {
  parse(text) {
    try {
      return parse(text, { integersAsBigInt: "asNeeded" });
    } catch (error) {
      throw error instanceof TomlError ? refusal(`line ${error.line} is not valid TOML`) : error;
    }
  },

  add(text, addition) {
    const [parent, key] = addition.path;
    // An inline table is closed to later headers.
    const inline = new RegExp(`^[ \\t]*["']?${parent}["']?[ \\t]*=[ \\t]*\\{(?=(\\s*\\})?)`, "m").exec(text);
    if (!inline) return appended(text, `${stringify(nestedFrom(0, addition)).trimEnd()}\n`);
    const at = inline.index + inline[0].length;
    return spliced(text, at, at, ` ${key} = ${inlined(nestedFrom(2, addition))}${inline[1] ? " " : ","}`);
  },
};

function inlined(value: unknown): string {
  if (!isMapping(value)) return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, inner]) => `${key} = ${inlined(inner)}`);
  return `{ ${entries.join(", ")} }`;
}
