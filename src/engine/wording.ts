import { distance } from "fastest-levenshtein";
import { redactSecrets } from "./secrets/redact.ts";

const EXCERPT_LENGTH = 60;
const LONGEST_SECRET = 6000;

/** A user's text in a message: one line, of bounded length. */
export function quoted(text: string): string {
  // Cut short, a secret would no longer be recognised.
  const characters = [
    ...redactSecrets(text.slice(0, LONGEST_SECRET))
      .slice(0, EXCERPT_LENGTH * 4)
      .replace(/\s*\n\s*/g, " "),
  ];
  const isLong = characters.length > EXCERPT_LENGTH;
  return `"${isLong ? `${characters.slice(0, EXCERPT_LENGTH - 1).join("")}…` : characters.join("")}"`;
}

/** 1234 is "1,234". `toLocaleString` takes longer to start than a file takes to check. */
export function withThousands(count: number): string {
  return String(count).replace(/(?<=^\d+)(?=(?:\d{3})+$)/g, ",");
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${withThousands(count)} ${count === 1 ? noun : plural}`;
}

export function ordinal(number: number): string {
  const isTeen = number % 100 > 10 && number % 100 < 14;
  return `${number}${(!isTeen && ["th", "st", "nd", "rd"][number % 10]) || "th"}`;
}

export function codePointName(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** The one candidate that `word` is most likely a slip for, if any is near enough. */
export function nearest(word: string, candidates: Iterable<string>, tolerance = 0.34): string | undefined {
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.floor(word.length * tolerance)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= bestDistance) continue;
    const edits = distance(word.toLowerCase(), candidate.toLowerCase());
    if (edits < bestDistance) [best, bestDistance] = [candidate, edits];
  }
  return best;
}

/** ` Did you mean "x"?`, or nothing. */
export function didYouMean(word: string, candidates: readonly string[]): string {
  // One digit off is another rule, not a slip.
  if (/^MD\d+$/i.test(word)) return "";
  const found =
    nearest(word, candidates, 0.4) ?? candidates.find((candidate) => word.length > 2 && candidate.includes(word));
  return found === undefined ? "" : ` Did you mean "${found}"?`;
}

export function capitalised(sentence: string): string {
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}
