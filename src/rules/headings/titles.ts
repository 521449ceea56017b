// Where the title of a document belongs, and how that of a section is numbered.

import type { Document } from "../../document/document.ts";
import { isDialectOnly } from "../../document/prose.ts";
import { type Node, plainText } from "../../document/tree.ts";

const PREAMBLE = new Set(["html", "definition", "thematicBreak", "mdxjsEsm", "mdxFlowExpression"]);

/** The first block with words in it. A logo, badges, a comment or a folded `<details>` may stand above a title. */
export function openingBlockOf(document: Document): Node | undefined {
  let isFolded = false;
  return document.root.children.find((block) => {
    if (block.type === "html") {
      const tag = block.value.match(/<\/?(?:details|think(?:ing)?)\b/gi)?.at(-1);
      if (tag) isFolded = !tag.startsWith("</");
    }
    if (isFolded || PREAMBLE.has(block.type)) return false;
    if (block.type !== "paragraph") return true;
    return plainText(block).trim() !== "" && !isDialectOnly(document.masked.slice(block.start, block.end));
  });
}

/** Titles of one `form`, such as "step1" for "Step 2" and "Step 3", are siblings. */
export interface Numbering {
  readonly form: string;
  readonly ordinal: number;
}

/** "Step " before "2: Pack", "Part " before "B". */
const COUNTED_WORD = String.raw`(?<word>\p{L}{2,12}) (?=(?:[\d.–-]+|[A-Z]|[IVX]+)(?:$|[:.)： ]))`;
/** Looks ahead at "2.", "2단계:", "b) " or "II. ". */
const BARE_MARK = String.raw`(?=\d+(?:[.)]|\p{Lo}{1,3}(?:$|[:：.]))|(?:[A-Za-z]|[IVX]+)[.)] )`;
const MARK = String.raw`(?<mark>\d+(?:\.\d+)*|[IVX]+\b|[A-Za-z]\b)`;
const NUMBERED = new RegExp(String.raw`^(?:${COUNTED_WORD}|(?<bracket>\()|${BARE_MARK})${MARK}`, "u");
const ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"];

/** Of "2. Pack", "2.1 Cups", "(b) Load", "II. Go" and "Step 2: Pack". */
export function numberingOf(title: string): Numbering | undefined {
  const { word = "", bracket = "", mark } = NUMBERED.exec(title)?.groups ?? {};
  if (mark === undefined) return undefined;
  const lead = word.toLowerCase() + bracket;
  if (/^\d/.test(mark)) return { form: lead + mark.replace(/\d+/g, "1"), ordinal: Number(mark.split(".").at(-1)) };
  if (ROMAN.includes(mark)) return { form: `${lead}I`, ordinal: ROMAN.indexOf(mark) + 1 };
  return { form: lead + (/[a-z]/.test(mark) ? "a" : "A"), ordinal: Number.parseInt(mark.charAt(0), 36) - 9 };
}
