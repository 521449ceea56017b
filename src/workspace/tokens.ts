import { createRequire } from "node:module";

type Tokenizer = typeof import("gpt-tokenizer/encoding/o200k_base");

let tokenizer: Tokenizer | undefined;

/** In o200k. Its tables are slow to load, so only the first call loads them. */
export function countTokens(text: string): number {
  tokenizer ??= createRequire(import.meta.url)("gpt-tokenizer/encoding/o200k_base") as Tokenizer;
  // A document may well mention <|endoftext|>, which is then text like any other.
  return tokenizer.countTokens(text, { disallowedSpecial: new Set() });
}
