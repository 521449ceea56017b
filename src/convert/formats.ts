import { OptionError, unknownName } from "../engine/option-error.ts";
import { findTarget, TARGETS, type Targets } from "../targets/targets.ts";
import { CHAT_FORMATS, type ChatFormat } from "./chat/chat.ts";
import type { CsvOptions } from "./csv.ts";
import type { HtmlOptions } from "./to-html/write-html.ts";

export interface Markdown {
  readonly kind: "markdown";
  readonly targets: Targets;
}

export type Source = Markdown | { readonly kind: "html" | "csv" | "tsv" } | { readonly kind: "docx" };

export type Destination =
  | Markdown
  | { readonly kind: "chat"; readonly format: ChatFormat }
  | { readonly kind: "html" }
  | { readonly kind: "docx" }
  | { readonly kind: "pdf" };

type ForeignSource = Exclude<Source, Markdown>["kind"];

const SOURCE_EXTENSIONS: Record<ForeignSource, RegExp> = {
  html: /\.x?html?$/i,
  csv: /\.csv$/i,
  tsv: /\.(?:tsv|tab)$/i,
  docx: /\.docx$/i,
};
const SOURCES = Object.keys(SOURCE_EXTENSIONS) as ForeignSource[];
const PAGE_FORMATS = ["html", "docx", "pdf"] as const;
const PLAIN_MARKDOWN = ["markdown", "md"];

/** Turns the names of Markdown targets into targets, with whatever quirks the caller knows of. */
export type TargetsNamed = (names: readonly string[]) => Targets;

export function sourceNamed(name: string, targetsNamed: TargetsNamed): Source {
  const kind = SOURCES.find((known) => known === name.toLowerCase());
  if (kind) return { kind };
  if (["pdf", ...CHAT_FORMATS].includes(name.toLowerCase()))
    throw new OptionError(`${name} can be written, but not read. Read Markdown, or one of: ${SOURCES.join(", ")}.`);
  return markdownNamed(name, SOURCES, targetsNamed);
}

/** Undefined for Markdown, whose target depends on more than an extension. */
export function sourceOfPath(path: string | undefined): Exclude<Source, Markdown> | undefined {
  const kind = SOURCES.find((known) => SOURCE_EXTENSIONS[known].test(path ?? ""));
  return kind && { kind };
}

export function destinationNamed(name: string, targetsNamed: TargetsNamed): Destination {
  const format = CHAT_FORMATS.find((known) => known === name.toLowerCase());
  if (format) return { kind: "chat", format };
  const kind = PAGE_FORMATS.find((known) => known === name.toLowerCase());
  if (kind) return { kind };
  if (/^[ct]sv$/i.test(name)) throw new OptionError(`${name} can be read, but not written. Give it as the source.`);
  return markdownNamed(name, [...CHAT_FORMATS, ...PAGE_FORMATS], targetsNamed);
}

function markdownNamed(list: string, otherFormats: readonly string[], targetsNamed: TargetsNamed): Markdown {
  const written = list.split(",").map((name) => name.trim().toLowerCase());
  const names = written.map((name) => (PLAIN_MARKDOWN.includes(name) ? "github" : name));
  const unknown = names.find((name) => !findTarget(name));
  if (unknown === undefined) return { kind: "markdown", targets: targetsNamed(names) };
  if (otherFormats.includes(unknown))
    throw new OptionError(
      `only Markdown targets can be combined, and ${unknown} is none. Convert once for each format.`,
    );
  throw unknownName("format", unknown, ["markdown", ...TARGETS.map(({ id }) => id), ...otherFormats]);
}

export function nameOf(format: Source | Destination): string {
  if (format.kind === "markdown") return format.targets.ids.join(",");
  return format.kind === "chat" ? format.format : format.kind;
}

/** What tunes one format's reader or writer. */
export interface FormatOptions extends CsvOptions, HtmlOptions {
  /** For a chat format: the length of one message, in place of the platform's limit. */
  readonly maxLength?: number | undefined;
}

export type DestinationKinds = readonly Destination["kind"][];

/** The destinations to which each option applies. */
export const WRITER_OPTIONS = {
  maxLength: ["chat"],
  // Word and PDF files never hold a remote image.
  blockRemoteImages: ["html", "docx", "pdf"],
  standalone: ["html"],
  idPrefix: ["html"],
  title: ["html", "docx", "pdf"],
} as const satisfies Partial<Record<keyof FormatOptions, DestinationKinds>>;

/** An option that would do nothing is an error, since the caller may be relying on it. */
export function refuseIgnoredOptions(
  options: object,
  to: Destination,
  appliesTo: Readonly<Record<string, DestinationKinds>>,
  spell = (name: string): string => name,
): void {
  for (const [name, value] of Object.entries(options)) {
    const writers = appliesTo[name];
    if (!writers || value === undefined || value === false || writers.includes(to.kind)) continue;
    const formats = writers.map((kind) => (kind === "chat" ? "chat formats" : kind)).join(", ");
    throw new OptionError(`${spell(name)} applies only to ${formats}, not to ${nameOf(to)}. Leave it out.`);
  }
}
