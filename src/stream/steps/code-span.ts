import type { Document } from "../../document/document.ts";
import { lastBlock } from "../draft.ts";
import { endPhrase, type Mark, type Phrase } from "../phrase.ts";

export function closeCodeSpan(draft: Document, phrase: Phrase, mark: Mark): string | undefined {
  // After a letter it is an apostrophe, and three are a fence that has lost its line.
  if (!/^``?$/.test(mark.text) || /[A-Za-z\d]/.test(mark.before)) return undefined;
  const rest = draft.text.slice(mark.end, phrase.end);
  // Between spaces or in brackets, prose is naming the character.
  if (mark.text === "`" && (/^\s/.test(rest) || /^(?:\(\)|""|'')$/.test(mark.before + mark.after))) return undefined;
  // Leave out half a closer and, in a table, half an escaped pipe.
  const code = rest.replace(lastBlock(draft).type === "table" ? /(?<!`)`+$|\\$/ : /(?<!`)`+$/, "");
  if (code.trim() === "") return draft.text.slice(0, mark.start);
  return endPhrase(draft, phrase, mark.end, code + mark.text);
}
