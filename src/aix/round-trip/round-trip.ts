import { Document } from "../../document/document.ts";
import { enforceSize } from "../../document/limits.ts";
import { SourceText } from "../../document/source-text.ts";
import { compare } from "./comparison.ts";
import type { Copy, CopyFormat } from "./copy.ts";
import type { Difference } from "./difference.ts";
import { difference } from "./difference.ts";
import { plainComparison } from "./plain.ts";
import { blocksOfHtml, blocksOfMarkdown, CLIPBOARD_HEADER } from "./read.ts";
import { richComparison } from "./rich.ts";

export interface RoundTrip {
  /** As given, or as told from the content. */
  readonly format: CopyFormat;
  readonly differences: readonly Difference[];
}

/** Test 6: whether every element of section 5.3 is in the copy, unchanged and in order. */
export function roundTrip(source: Document, copy: Copy): RoundTrip {
  const { reading } = source;
  enforceSize(copy.text.length, reading.limits);
  const { text } = new SourceText(copy.text);
  if (copy.format !== "html" && text.trimEnd() === source.text.trimEnd())
    return { format: copy.format ?? "markdown", differences: [] };

  const format = copy.format ?? formatOfContent(text, source);
  const blocks = blocksOfMarkdown(source);
  if (format === "text") return { format, differences: compare(plainComparison(blocks, text)) };
  const copied = format === "html" ? blocksOfHtml(text, reading.limits) : blocksOfMarkdown(new Document(text, reading));
  const differences = compare(richComparison(blocks, copied));
  return {
    format,
    differences: format === "markdown" && differences.length === 0 ? [notVerbatim(source, text)] : differences,
  };
}

function notVerbatim(source: Document, copy: string): Difference {
  let same = 0;
  while (same < copy.length && copy[same] === source.text[same]) same++;
  const line = source.lines.numberAt(Math.min(same, source.text.trimEnd().length));
  const message = "Every element survives, but from here the copy is not verbatim, as text/markdown must be";
  return difference("document", "transformed", message, { line });
}

const HTML_OPENING = /^\s*<(?:!doctype html|!--\s*StartFragment|\?xml|[a-z][\w-]*(?:\s[^<>]*)?\/?>)/i;
const SAMPLED_NODES = 50;

function formatOfContent(copy: string, source: Document): CopyFormat {
  const visibleText = (["text", "inlineCode", "code"] as const)
    .flatMap((type) => source.nodes(type).map(({ value }) => value))
    .join("\n");
  // A `#` in plain text may be a comment in code, so only the source's own markup is a sign of Markdown.
  const keepsMarkup = sampleMarkup(source).some((markup) => copy.includes(markup) && !visibleText.includes(markup));
  // The source may itself open with HTML, or with a sample of it.
  const opening = copy.trimStart().split("\n", 1)[0] ?? "";
  const hasOwnOpening = !source.text.includes(opening) || (!keepsMarkup && !visibleText.includes(opening));
  if (CLIPBOARD_HEADER.test(copy) || (HTML_OPENING.test(copy) && hasOwnOpening)) return "html";
  if (keepsMarkup) return "markdown";
  const addsClosingTags = /<\/(?:p|li|h[1-6]|td|pre)>/i.test(copy) && !/<\/\w+>/.test(source.text);
  return addsClosingTags ? "html" : "text";
}

/** Such as `## Usage`, `**bold**` or a table's `| --- |`. */
function sampleMarkup(source: Document): string[] {
  return (["heading", "code", "table", "strong", "emphasis", "inlineCode", "link"] as const)
    .flatMap((type) =>
      source
        .nodes(type)
        .slice(0, SAMPLED_NODES)
        .map((node) => source.slice(node).split("\n")[type === "table" ? 1 : 0] ?? ""),
    )
    .filter((written) => /^[#`~|*_[]/.test(written));
}
