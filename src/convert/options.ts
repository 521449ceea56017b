import { OptionError } from "../engine/option-error.ts";
import type { CsvOptions } from "./csv/read-csv.ts";
import { type Destination, nameOf } from "./formats.ts";
import type { HtmlOptions } from "./to-html/write-html.ts";

/** What tunes one format's reader or writer. */
export interface FormatOptions extends CsvOptions, HtmlOptions {
  /** For a chat format: the length of one message, in place of the platform's limit. */
  readonly maxLength?: number | undefined;
}

export type Writers = readonly Destination["kind"][];

/** The destinations that heed each option. */
export const WRITER_OPTIONS = {
  maxLength: ["chat"],
  // Word and PDF files never hold a remote image.
  blockRemoteImages: ["html", "docx", "pdf"],
  standalone: ["html"],
  idPrefix: ["html"],
  title: ["html", "docx", "pdf"],
} as const satisfies Partial<Record<keyof FormatOptions, Writers>>;

/** An option that would do nothing is an error, since the caller may be relying on it. */
export function refuseIdleOptions(
  options: object,
  to: Destination,
  heededBy: Readonly<Record<string, Writers>>,
  spell = (name: string): string => name,
): void {
  for (const [name, value] of Object.entries(options)) {
    const writers = heededBy[name];
    if (!writers || value === undefined || value === false || writers.includes(to.kind)) continue;
    const formats = writers.map((kind) => (kind === "chat" ? "chat formats" : kind)).join(", ");
    throw new OptionError(`${spell(name)} applies only to ${formats}, not to ${nameOf(to)}. Leave it out.`);
  }
}
