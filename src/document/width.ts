import { eastAsianWidth } from "get-east-asian-width";

/** All but Latin, Greek and Cyrillic letters, common signs, kana, Han and whole Hangul syllables. */
const MAY_COMBINE =
  /[^ -~\u00A0-\u00AC\u00AE-\u02FF\u0370-\u0482\u2010-\u2027\u2070-\u20BF\u2190-\u22FF\u2500-\u25FC\u3000-\u3029\u3041-\u3096\u30A0-\u30FF\u4E00-\u9FFF\uAC00-\uD7A3\uFF01-\uFF60]/;

/** A flag, or a character with all that joins it. `Intl.Segmenter` takes 30 ms to start, and differs between versions of Node. */
const CLUSTER =
  /\p{RI}{2}|.(?:[\p{M}\p{Emoji_Modifier}\u{E0020}-\u{E007F}]|[\u1160-\u11FF\uFF9E\uFF9F]|\u200D\p{Extended_Pictographic}?){0,100}/gsu;

/** In the columns of a fixed-width font. */
export function displayWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  if (!MAY_COMBINE.test(text)) {
    for (const character of text) width += eastAsianWidth(character.codePointAt(0) ?? 0);
    return width;
  }
  for (const cluster of text.match(CLUSTER) ?? []) {
    if (/^\p{Emoji_Presentation}|^\p{Emoji}\uFE0F/u.test(cluster)) width += 2;
    else if (!/^[\p{M}\p{Cf}]/u.test(cluster)) width += eastAsianWidth(cluster.codePointAt(0) ?? 0);
  }
  return width;
}
