import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { answerRequests } from "./protocol.ts";

answerRequests(null, (texts: readonly string[]) =>
  // A document may well mention <|endoftext|>, which is then text like any other.
  texts.map((text) => countTokens(text, { disallowedSpecial: new Set() })),
);
