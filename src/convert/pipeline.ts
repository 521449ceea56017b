import { enforceSize, type Limits } from "../document/limits.ts";
import { SourceText } from "../document/source-text.ts";
import { redactorFor } from "../engine/secrets/redact.ts";
import { github } from "../targets/github.ts";
import { Targets } from "../targets/targets.ts";
import { type ExtensionAfter, relinkEdits } from "./addresses.ts";
import { toChat } from "./chat/chat.ts";
import { readCsv } from "./csv.ts";
import type { Neighbours } from "./dialects/stage.ts";
import { type Translation, toCommonForm, translate } from "./dialects/translate.ts";
import type { Destination, FormatOptions, Markdown, Source } from "./formats.ts";
import { readHtml } from "./from-html/read-html.ts";
import type { Imported, Lose, Loss } from "./loss.ts";
import { writeHtml } from "./to-html/write-html.ts";

export type TextSource = Exclude<Source, { kind: "docx" }>;
export type TextDestination = Exclude<Destination, { kind: "docx" | "pdf" }>;

/** Any input, as Markdown. Every conversion passes through one. */
export interface Draft extends Imported {
  readonly targets: Targets;
}

export interface ConversionSettings extends FormatOptions {
  readonly limits: Limits;
  /** The document's name, for a page that has no other title. */
  readonly path?: string | undefined;
  /** What the project knows of the files around it. */
  readonly neighbours?: Neighbours | undefined;
  readonly extensionAfter?: ExtensionAfter | undefined;
}

export interface Converted {
  readonly text: string;
  readonly messages?: readonly string[];
  readonly losses: readonly Loss[];
}

export const IMPORTED_DIALECT = new Targets([github], "named");

export function readDraft(text: string, from: TextSource, settings: ConversionSettings): Draft {
  enforceSize(text.length, settings.limits);
  if (from.kind === "markdown")
    return { markdown: text, targets: from.targets, losses: [], inputLineOf: (line) => line };
  const imported = from.kind === "html" ? readHtml(text, settings.limits) : readCsv(text, from.kind, settings);
  return { ...imported, targets: IMPORTED_DIALECT };
}

export function writeDraft(draft: Draft, to: TextDestination, settings: ConversionSettings): Converted {
  if (to.kind === "markdown") return toMarkdownTarget(draft, to, settings);
  const { document, lose, losses } = openDraft(draft, settings);
  if (to.kind === "html") return { text: writeHtml(document, settings, lose), losses: losses() };
  const messages = toChat(document, to.format, settings.maxLength, lose);
  return { text: messages.map((message) => `${message}\n`).join("\n"), messages, losses: losses() };
}

function toMarkdownTarget(draft: Draft, to: Markdown, settings: ConversionSettings): Converted {
  const { limits, neighbours, extensionAfter } = settings;
  const options = { from: draft.targets, to: to.targets, limits, isImported: isImported(draft), ...neighbours };
  const { text, document, losses } = translate(draft.markdown, options);
  const edits = extensionAfter ? relinkEdits(document, extensionAfter) : [];
  return { text: edits.length > 0 ? new SourceText(text).edited(edits).raw : text, losses: allLosses(draft, losses) };
}

function isImported({ targets }: Draft): boolean {
  return targets === IMPORTED_DIALECT;
}

/** Those of reading the input and of writing the draft: once each, by line of the input, and without secrets. */
function allLosses(draft: Draft, ofMarkdown: readonly Loss[]): Loss[] {
  const all = [...draft.losses, ...ofMarkdown.map(({ line, message }) => ({ line: draft.inputLineOf(line), message }))];
  const distinct = new Map(all.map((loss) => [`${loss.line} ${loss.message}`, loss]));
  if (distinct.size === 0) return [];
  const redact = redactorFor(draft.markdown);
  return [...distinct.values()]
    .map((loss) => ({ ...loss, message: redact(loss.message) }))
    .sort((a, b) => a.line - b.line);
}

export interface OpenDraft extends Pick<Translation, "document"> {
  readonly lose: Lose;
  /** All so far, by line of the input. */
  losses(): Loss[];
}

/** Parses a draft in the common form, from which HTML, chat, Word and PDF are written. */
export function openDraft(draft: Draft, { limits, neighbours }: ConversionSettings): OpenDraft {
  const common = toCommonForm(draft.markdown, {
    from: draft.targets,
    limits,
    isImported: isImported(draft),
    ...neighbours,
  });
  const losses = [...common.losses];
  return {
    document: common.document,
    lose: (at, message) => void losses.push({ line: common.inputLineAt(at.start), message }),
    losses: () => allLosses(draft, losses),
  };
}
