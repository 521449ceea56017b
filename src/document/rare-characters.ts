import { perDocument } from "./document.ts";

/** Invisible and private characters, and the fullwidth and drawn look-alikes of markup. */
const RARE =
  /[\uFE00-\uFE0F\u200B-\u200F\u202A-\u202E\u2060-\u2069\u2223\u2502\u2503\u3010\uDB40\uE200-\uE206\uFEFF\uFF0A\uFF5C]+/g;

/** The text's runs of rare characters, parted by spaces. One search for all saves each rule its own. */
export const rareCharactersOf = perDocument(({ text }) => text.match(RARE)?.join(" ") ?? "");
