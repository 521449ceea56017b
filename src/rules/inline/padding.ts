import type { Document } from "../../document/document.ts";
import { type Edit, insert, remove } from "../../document/edit.ts";
import type { InlineBlock } from "../../document/prose.ts";
import type { Span } from "../../document/span.ts";

export function opensLine(document: Document, block: InlineBlock, { start }: Span): boolean {
  const from = Math.max(block.start, document.lines.at(start).start, start - 40);
  return /^[\s>|#]*$/.test(document.text.slice(from, start));
}

/** Names that follow `**` in Python and C. */
const PARAMETER = /args?$|^(?:kw\w*|opts|options|params|attrs|props|argv|envp?|ptr)$/i;
const C_TYPE = /\b(?:char|int|void|float|double|long|short|const|struct \w+|\w+_t) $/;
/** Between two names that are talked about, one of these comes last. No parameter is called so. */
const SMALL_WORD =
  /^(?:a|an|the|and|or|but|nor|not|to|of|in|on|at|by|as|for|from|with|without|into|over|via|than|then|like|vs|versus|before|after|if|when|while|because|so|is|are|was|were|be|has|have|can|will|that|which|it|you|here|there|now|too)$/i;

/** Whether `**text **next` is bold words in a sentence, and not two names that each have their stars. */
function isPhrase(before: string, text: string, following: string): boolean {
  const next = /^\p{L}+(?=[.,;:!?)]*(?:\s|$))/u.exec(following)?.[0];
  const words = text.split(" ");
  const [first = "", last = ""] = [words[0], words.at(-1)];
  if (next === undefined || !/[\s(]$/.test(before) || C_TYPE.test(before)) return false;
  if (!/^\p{L}[\p{L}\p{N} ,'’-]*[\p{L}\p{N}]$/u.test(text)) return false;
  if (PARAMETER.test(first) || PARAMETER.test(next) || (words.length > 1 && SMALL_WORD.test(last))) return false;
  return SMALL_WORD.test(next) || words.length === 1 || /^\p{Lu}/u.test(text) || /\b(?:an?|the|your) $/i.test(before);
}

/** Mends markers that fail because a space stands inside them, unless they are operators. */
export function mendPadding(document: Document, block: InlineBlock, opener: Span, closer: Span): Edit[] | undefined {
  const { masked } = document;
  const content = masked.slice(opener.end, closer.start);
  const text = content.trim();
  if (text === content || content.includes("\n") || !/[\p{L}\p{N}\u2E2E]/u.test(text)) return undefined;
  const [left, right] = [content.length - content.trimStart().length, content.length - content.trimEnd().length];
  const [before, after] = [
    masked.slice(Math.max(block.start, opener.start - 12), opener.start),
    masked[closer.end] ?? "\n",
  ];
  const isAtLineStart = opensLine(document, block, opener);
  const isSingle = opener.end - opener.start === 1;
  const isArithmetic =
    /^[\d(.-]|^\w\b(?! \p{L}{2})|[-+=/(,]$| [-+/=] \w\b/u.test(text) ||
    /(?:^|[^\p{L}])\p{L} ?$|[\d)\]] ?$/u.test(before.replace(/\b[aAI] $/, "word "));
  const endsAsLabel = /[:：.!?。]$/.test(text);
  const isShortLabel = !isSingle && left === 0 && /^[\p{Lu}\d]{1,3}[:.]$/u.test(text);
  if (isArithmetic && !(isAtLineStart && (isShortLabel || /\p{L}{3}|\p{Lo}/u.test(text)))) return undefined;
  // "In globs ** matches folders, and in Python ** is power": the second stands like the first.
  const isMentioned =
    left > 0 &&
    right > 0 &&
    !isAtLineStart &&
    (/^(?:is|are|means|matches|and|or|to|for|in)\b/.test(text) || /^\p{Ll}.*[,;.] /u.test(text));
  if (isMentioned) return undefined;
  // "**args and **kwargs"
  if (
    right > 0 &&
    /[a-z_]/i.test(after) &&
    !endsAsLabel &&
    !(left === 0 && isPhrase(before, text, masked.slice(closer.end, Math.min(block.end, closer.end + 40)))) &&
    !(isAtLineStart && !/^\w*(?:args|opts|options|params)\b/.test(text))
  )
    return undefined;
  if (
    isSingle &&
    (left > 0 ||
      !/^\p{L}/u.test(text) ||
      /\S$/.test(before) ||
      !(endsAsLabel || /\s/.test(after)) ||
      /[*=;(]/.test(text))
  )
    return undefined;

  const edits: Edit[] = [];
  if (left > 0) edits.push(remove({ start: opener.end, end: opener.end + left }));
  if (left > 0 && /[\p{L}\p{N}:,.]$/u.test(before) && !/\p{Lo}$/u.test(before)) edits.push(insert(opener.start, " "));
  if (right > 0) edits.push(remove({ start: closer.start - right, end: closer.start }));
  if (right > 0 && !/[\s:;,.!?)|，。：；]/.test(after) && (!/\p{Lo}/u.test(after) || /\p{P}$/u.test(text)))
    edits.push(insert(closer.end, " "));
  return edits;
}
