import type { Document } from "../../document/document.ts";
import type { CopyFormat } from "./copy.ts";
import { CLIPBOARD_HEADER } from "./read.ts";

const HTML_OPENING = /^\s*<(?:!doctype html|!--\s*StartFragment|\?xml|[a-z][\w-]*(?:\s[^<>]*)?\/?>)/i;
const SAMPLED_NODES = 50;

/** A `#` in plain text may be a comment in code, so a copy is Markdown only if it keeps markup of its source. */
export function formatOfContent(copy: string, source: Document): CopyFormat {
  const markup = (["heading", "code", "table", "strong", "emphasis", "inlineCode", "link"] as const).flatMap((type) =>
    source
      .nodes(type)
      .slice(0, SAMPLED_NODES)
      .map((node) => source.slice(node).split("\n")[type === "table" ? 1 : 0] ?? ""),
  );
  const shown = (["text", "inlineCode", "code"] as const)
    .flatMap((type) => source.nodes(type).map(({ value }) => value))
    .join("\n");
  const keepsMarkup = markup.some(
    (written) => /^[#`~|*_[]/.test(written) && copy.includes(written) && !shown.includes(written),
  );
  // The source may itself open with HTML, or with a sample of it.
  const opening = copy.trimStart().split("\n", 1)[0] ?? "";
  const hasOwnOpening = !source.text.includes(opening) || (!keepsMarkup && !shown.includes(opening));
  if (CLIPBOARD_HEADER.test(copy) || (HTML_OPENING.test(copy) && hasOwnOpening)) return "html";
  if (keepsMarkup) return "markdown";
  return /<\/(?:p|li|h[1-6]|td|pre)>/i.test(copy) && !/<\/\w+>/.test(source.text) ? "html" : "text";
}
