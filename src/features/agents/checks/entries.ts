import type { Document } from "../../../document/document.ts";
import type { Span } from "../../../document/span.ts";
import { Fields } from "../front-matter.ts";
import { firstLineOf } from "./fault.ts";

/** Front matter's values, and where they stand. */
export class Entries extends Fields {
  private readonly start: number;

  constructor(private readonly document: Document) {
    const body = document.frontMatter?.format === "yaml" ? document.frontMatter.body : undefined;
    super(body ? document.slice(body) : "");
    this.start = body?.start ?? 0;
  }

  /** The key's value on its line, or else the key. For a key that is missing, the first line of the file. */
  spanOf(key: string): Span {
    const margin = /^ *(?=[^\s#])/m.exec(this.raw)?.[0] ?? "";
    const found = new RegExp(String.raw`^${margin}["']?${key}["']?[ \t]*:[ \t]*(.*)`, "m").exec(this.raw);
    if (!found) return firstLineOf(this.document.text);
    const [line, value] = found;
    const end = this.start + found.index + line.length;
    return { start: end - (value || line).length, end };
  }

  /** Where each of `items`, which are in order, stands in the key's value. */
  spansOf(key: string, items: readonly string[]): Span[] {
    const whole = this.spanOf(key);
    let from = whole.start - this.start;
    const isApart = (at: number): boolean => /^[\s,"'[\]]?$/.test(this.raw.charAt(at));
    return items.map((item) => {
      let at = this.raw.indexOf(item, from);
      while (at !== -1 && !((isApart(at - 1) || this.raw[at - 1] === ":") && isApart(at + item.length)))
        at = this.raw.indexOf(item, at + 1);
      if (at === -1) return whole;
      from = at + item.length;
      return { start: this.start + at, end: this.start + from };
    });
  }
}
