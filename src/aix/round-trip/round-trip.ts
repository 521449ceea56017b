import { Document } from "../../document/document.ts";
import { enforceSize } from "../../document/limits.ts";
import { SourceText } from "../../document/source-text.ts";
import { compare } from "./comparison.ts";
import type { Copy, CopyFormat } from "./copy.ts";
import { formatOfContent } from "./detect-format.ts";
import type { Difference } from "./difference.ts";
import { plainComparison } from "./plain.ts";
import { blocksOfHtml, blocksOfMarkdown } from "./read.ts";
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
    differences: format === "markdown" && differences.length === 0 ? [respelling(source, text)] : differences,
  };
}

function respelling(source: Document, copy: string): Difference {
  let same = 0;
  while (same < copy.length && copy[same] === source.text[same]) same++;
  const line = source.lines.numberAt(Math.min(same, source.text.trimEnd().length));
  const message = "Every element survives, but from here the copy is not verbatim, as text/markdown must be";
  return { element: "document", change: "transformed", severity: "warning", message, line, endLine: line };
}
