/** No argument can hold a NUL, so it marks one without ambiguity. */
const SHIELD = "\0";
const FLAG = /^--?[a-z][\w-]*(?:=|$)/i;

/** Readies words for commander, which would take `- item` or front matter for a flag, and `-c=A` for the value `=A`. */
export function shieldWords(words: readonly string[]): string[] {
  const flagsEnd = words.includes("--") ? words.indexOf("--") : words.length;
  return words.flatMap((word, index) => {
    if (index >= flagsEnd || !word.startsWith("-") || word === "-") return word;
    if (!FLAG.test(word)) return SHIELD + word;
    return word[2] === "=" ? [word.slice(0, 2), word.slice(3)] : word;
  });
}

export function unshield(word: string): string {
  return word.replaceAll(SHIELD, "");
}
