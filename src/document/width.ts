import { eastAsianWidth } from "get-east-asian-width";

// The string-width package builds these when it is imported, which would double the start-up of every run.
let graphemes: Intl.Segmenter | undefined;

/** All but Latin, Greek and Cyrillic letters, common signs, kana, Han and whole Hangul syllables. */
const MAY_COMBINE =
  /[^ -~\u00A0-\u00AC\u00AE-\u02FF\u0370-\u0482\u2010-\u2027\u2070-\u20BF\u2190-\u22FF\u2500-\u25FC\u3000-\u3029\u3041-\u3096\u30A0-\u30FF\u4E00-\u9FFF\uAC00-\uD7A3\uFF01-\uFF60]/;

/** The segmenter is quadratic in one long string. */
const PIECE = /.{1,1000}/gsu;

/** In the columns of a fixed-width font. */
export function displayWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  if (!MAY_COMBINE.test(text)) {
    for (const character of text) width += eastAsianWidth(character.codePointAt(0) ?? 0);
    return width;
  }
  graphemes ??= new Intl.Segmenter();
  for (const [piece] of text.matchAll(PIECE)) {
    for (const { segment } of graphemes.segment(piece)) {
      if (/^\p{Emoji_Presentation}|^\p{Emoji}\uFE0F/u.test(segment)) width += 2;
      else if (!/^[\p{M}\p{Cf}]/u.test(segment)) width += eastAsianWidth(segment.codePointAt(0) ?? 0);
    }
  }
  return width;
}
