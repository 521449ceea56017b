import type { Document } from "../../document/document.ts";
import { readDraft } from "../draft.ts";
import { endPhrase, type Mark, type Phrase } from "../phrase.ts";
import { completeTex } from "./tex.ts";

const CLOSERS: Readonly<Record<string, string>> = { $: "$", $$: "$$", "\\(": "\\)", "\\[": "\\]" };

export function closeInlineMath(draft: Document, phrase: Phrase, mark: Mark): string | undefined {
  const closer = CLOSERS[mark.text];
  if (!closer || (mark.text.startsWith("$") && /[\w$]/.test(mark.before))) return undefined;
  const rest = draft.text.slice(mark.end, phrase.end);
  if (rest.includes(closer) || rest.includes(mark.text) || rest.startsWith(";")) return undefined;
  if (rest === "" && !isBareOpener(draft, phrase, mark)) return undefined;
  if (mark.text === "$" && rest !== "" && !readsAsMath(rest)) return undefined;
  // A dollar does not close after a parenthesis or a slash.
  const tex = completeTex(rest.replace(/\$$/, "")).replace(/(?<![\\ (/])[ (/]+$/, "");
  if (tex === "") return draft.text.slice(0, mark.start);
  const closed = endPhrase(draft, phrase, mark.end, tex + (tex.startsWith(" ") ? " " : "") + closer);
  return readDraft(closed).dialectSpans.some(({ start }) => start === mark.start) ? closed : undefined;
}

/** Not a currency sign, as in "5 $", nor the closer of a pair that is not math. */
function isBareOpener(draft: Document, phrase: Phrase, mark: Mark): boolean {
  if (!mark.text.startsWith("$")) return true;
  if (phrase.end < draft.text.length || /\d ?$/.test(draft.text.slice(mark.start - 2, mark.start))) return false;
  return phrase.marks.filter(({ text, after }) => text === mark.text && !/\d/.test(after)).length % 2 === 1;
}

/** What follows a lone dollar is more often money or a shell variable, so math must show its signs. */
function readsAsMath(tex: string): boolean {
  if (tex.includes("\n") || /^[A-Z_]{2,}\b/.test(tex)) return false;
  if (tex.startsWith("\\")) return true;
  const outsideCommands = tex.replace(/\\[a-zA-Z]+|\{[^{}]*\}?/g, " ");
  if (/[a-z]{4}|[^\p{sc=Latin}\p{sc=Greek}\P{L}]/u.test(outsideCommands)) return false;
  if (/\\(?:[a-zA-Z]|$)|\^|_\{|(?<![a-zA-Z])[a-zA-Z]_/.test(tex)) return true;
  return /^[(|-]?[a-zA-Z](?![a-zA-Z])/.test(tex) && !/[.!?]$|[a-z]{3}/.test(tex);
}
