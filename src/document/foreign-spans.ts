import { scanDialects } from "./dialect/scan.ts";
import type { DialectKind, DialectSpan } from "./dialect/syntax.ts";
import { perDocument } from "./document.ts";

const KINDS: ReadonlySet<DialectKind> = new Set(["directive", "admonition", "wiki-link", "math", "tex-math"]);

/** A document's dialect spans, with those that an MDX reading leaves in view because its renderer lacks them. */
export const foreignSpansOf = perDocument((document): readonly DialectSpan[] => {
  if (document.reading.grammar !== "mdx") return document.dialectSpans;
  const kinds = new Set([...KINDS, ...document.reading.dialects]);
  return scanDialects(document.text, document.contentStart, kinds, "mdx").filter(
    ({ start }) => document.leafAt(start)?.type === "text",
  );
});
