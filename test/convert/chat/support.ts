import { toChat } from "../../../src/convert/chat/chat.ts";
import { Document } from "../../../src/document/document.ts";
import { DEFAULT_LIMITS } from "../../../src/document/limits.ts";
import { Targets } from "../../../src/targets/targets.ts";

export const FUZZ = {
  seed: Number(process.env.FUZZ_SEED ?? 20_261_225),
  numRuns: Number(process.env.FUZZ_RUNS ?? 400),
};

export function documentOf(markdown) {
  const [{ reading }] = Targets.forPath(undefined).readings(DEFAULT_LIMITS);
  return new Document(markdown.replace(/\r\n?/g, "\n"), reading);
}

/** `losses` are "line: message". */
export function convert(markdown, format, maxLength) {
  const document = documentOf(markdown);
  const losses = [];
  const lose = (at, message) => losses.push(`${document.lines.numberAt(at.start)}: ${message}`);
  const messages = toChat(document, format, maxLength, lose);
  return { messages, text: messages.join("\n\n"), losses };
}
