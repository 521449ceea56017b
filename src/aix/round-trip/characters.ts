const TAG = /<\/?[a-z][\w-]*(?:\s[^<>]*)?\/?>|<!--[^<>]*-->/gi;
const ALERT_MARKER = /^\[!(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]/i;
const IMAGE = /!\[([^[\]]*)\]\([^()]*\)/g;

/** Without the source of a tag, an image or an alert, which one renderer shows where another does not. */
function shown(text: string): string {
  return text.replace(ALERT_MARKER, "").replace(TAG, "").replace(IMAGE, "$1").normalize("NFC");
}

/** Letters and digits alone: what finds a block again. */
export function wordsOf(text: string): string {
  return shown(text)
    .replace(/[^\p{L}\p{N}]+/gu, "")
    .toLowerCase()
    .replaceAll("ς", "σ");
}

/** Every character that a faithful renderer must keep. It may curl quotes, join dashes and read markup differently. */
export function signsOf(text: string): string {
  return shown(text)
    .replace(/[\s\p{Cf}\p{Variation_Selector}*_~`$\\]+/gu, "")
    .replace(/[‘’“”"]/g, "'")
    .replace(/\p{Pd}+/gu, "-")
    .replaceAll("…", "...");
}

export function isSubsequence(part: string, whole: string): boolean {
  let from = 0;
  for (const character of part) {
    from = whole.indexOf(character, from) + 1;
    if (from === 0) return false;
  }
  return true;
}

const SAMPLE_LENGTH = 400;

/** From 0 to 1: the share of pairs of letters that the openings of two texts have in common. */
export function likeness(one: string, other: string): number {
  const pairsOf = (text: string): Set<string> =>
    new Set(Array.from(text.slice(1, SAMPLE_LENGTH), (_, at) => text.slice(at, at + 2)));
  const [ones, others] = [pairsOf(one), pairsOf(other)];
  return (2 * [...ones].filter((pair) => others.has(pair)).length) / (ones.size + others.size || 1);
}
