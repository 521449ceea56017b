/** How a title is counted. Titles of one form are siblings. */
export interface Numbering {
  readonly form: string;
  readonly ordinal: number;
}

const ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"];
const NUMBERED =
  /^(?:(?<word>\p{L}{2,12}) (?=(?:[\d.–-]+|[A-Z]|[IVX]+)(?:$|[:.)： ]))|(?<bracket>\()|(?=\d+(?:[.)]|\p{Lo}{1,3}(?:$|[:：.]))|(?:[A-Za-z]|[IVX]+)[.)] ))(?<mark>\d+(?:\.\d+)*|[IVX]+\b|[A-Za-z]\b)/u;

/** Of "2. Pack", "2.1 Cups", "(b) Load", "II. Go" and "Step 2: Pack". */
export function numberingOf(title: string): Numbering | undefined {
  const { word = "", bracket = "", mark } = NUMBERED.exec(title)?.groups ?? {};
  if (mark === undefined) return undefined;
  const lead = word.toLowerCase() + bracket;
  if (/^\d/.test(mark)) return { form: lead + mark.replace(/\d+/g, "1"), ordinal: Number(mark.split(".").at(-1)) };
  if (ROMAN.includes(mark)) return { form: `${lead}I`, ordinal: ROMAN.indexOf(mark) + 1 };
  return { form: lead + (/[a-z]/.test(mark) ? "a" : "A"), ordinal: Number.parseInt(mark.charAt(0), 36) - 9 };
}
