import type { Span } from "../../document/span.ts";
import { Addresses } from "../../edit/address.ts";
import { type Omission, selectWithin } from "../../edit/budget.ts";
import { OUTLINE_COLUMNS, type OutlineRow, outlineOf } from "../../edit/outline.ts";
import { savedText } from "../../edit/part.ts";
import { type Summary, summarise } from "../../edit/summary.ts";
import { hashOf, type OpenFile } from "../../workspace/changes/open.ts";
import { countTokens } from "../../workspace/tokens.ts";

export interface DocumentReply extends Summary {
  readonly path: string;
  /** Of the whole file, also when only part of it was read. */
  readonly hash: string;
  /** These two come with a budget. */
  readonly tokens?: number;
  readonly omitted?: readonly Omission[];
}

export interface ReadOptions {
  readonly section?: string | undefined;
  /** The most tokens that `content` may hold. */
  readonly budget?: number | undefined;
}

export function readFile({ name, saved, analysis }: OpenFile, { section, budget }: ReadOptions = {}): DocumentReply {
  const reply = (spans?: readonly Span[]): DocumentReply => ({
    path: name,
    ...summarise(analysis, spans),
    hash: hashOf(saved.bytes),
  });
  if (section === undefined && budget === undefined) return reply();
  const addresses = new Addresses(analysis.views[0]);
  const part = section === undefined ? undefined : addresses.require(section);
  if (budget === undefined) return reply(part && [part]);
  const costOf = (span: Span): number => countTokens(savedText(analysis.source, span));
  const { spans, tokens, omitted } = selectWithin(addresses, budget, costOf, part);
  return { ...reply(spans), tokens, omitted };
}

export interface OutlineReply {
  readonly path: string;
  readonly hash: string;
  readonly tokens: number;
  readonly columns: typeof OUTLINE_COLUMNS;
  readonly sections: readonly OutlineRow[];
}

export function outlineFile({ name, saved, analysis: { document } }: OpenFile, maxDepth?: number): OutlineReply {
  return {
    path: name,
    hash: hashOf(saved.bytes),
    tokens: countTokens(document.text),
    columns: OUTLINE_COLUMNS,
    sections: outlineOf(document, countTokens, maxDepth),
  };
}
