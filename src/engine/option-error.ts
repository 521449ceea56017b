import { didYouMean, quoted } from "./wording.ts";

/** An option names something that does not exist, or has a value that it cannot take. */
export class OptionError extends Error {
  override readonly name = "OptionError";
}

export function unknownName(what: string, name: string, known: readonly string[]): OptionError {
  return new OptionError(
    `unknown ${what} ${quoted(name)}.${didYouMean(name, known)} Choose from: ${known.join(", ")}.`,
  );
}

/** Checks a library call at run time, since its caller may have no type checker. */
export function refuseBadCall(text: unknown, options: object, optionNames: readonly string[]): void {
  if (typeof text !== "string")
    throw new TypeError(`expected the document as a string, not ${typeof text}. Decode it first.`);
  const stray = Object.keys(options).find((name) => !optionNames.includes(name));
  if (stray !== undefined) throw unknownName("option", stray, optionNames);
}
