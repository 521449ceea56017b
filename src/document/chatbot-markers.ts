import type { Document } from "./document.ts";
import { applyEdits, replace } from "./edit.ts";
import { rareCharactersOf } from "./prose.ts";
import { matchesAtAny } from "./search.ts";
import { matchesOf, spanOfMatch } from "./span.ts";

/** A kind of marker that a chatbot leaves in text that is copied from it. */
interface Debris {
  readonly source: string;
  readonly pattern: RegExp;
  /** The words or the link that the marker wraps. */
  readonly keep?: (match: RegExpExecArray) => string;
  /** Its number is a place in the answer's list of sources. */
  readonly countsSources?: boolean;
  /** A slice such as `rows[page:10]` or a page reference looks the same, so it takes other markers to be sure. */
  readonly isAlsoText?: boolean;
}

/** How those of DEBRIS start that have a `[`. */
const BRACKETED = /\[(?:cit|oai_?cit|web:|attached_file:|file:|page:|memory:|post:|span_|\^\d|(?<=entity\[)")/y;

/** Cheap searches that rule out all of DEBRIS. As one pattern they would take five times as long. */
export function mayHoldDebris(document: Document): boolean {
  const { text } = document;
  return (
    matchesAtAny(text, "[", BRACKETED) ||
    text.includes("<grok:") ||
    /[【\uE200-\uE206]/.test(rareCharactersOf(document)) ||
    /citeturn\d/.test(text)
  );
}

const TURN = String.raw`turn\d+[a-z]+\d+`;

export const DEBRIS: readonly Debris[] = [
  // U+E200 opens a marker, U+E202 parts its fields and U+E201 closes it.
  {
    source: "ChatGPT",
    pattern: /\uE200([^\uE200\uE201\n]{0,4000})\uE201/g,
    keep: ([, fields = ""]) => wrappedByChatGpt(fields),
  },
  { source: "ChatGPT", pattern: /(?<=\uE201|[^\s\uE000-\uF8FF])[\uE204\uE206]+|\uE203(?=\S)/g },
  // The same markers after a clipboard has dropped those characters.
  {
    source: "ChatGPT",
    pattern: new RegExp(String.raw`[\uE200-\uE202]?(?:file)?cite[\uE202]?(?:${TURN}[\uE202]?)+(?:L\d+-L\d+)?`, "g"),
  },
  {
    source: "ChatGPT",
    pattern: /(?<![\w.\uE200])entity(\["[a-z_]+", ?"[^\]\n]{1,300}\])/g,
    keep: ([, fields = ""]) => wrappedByChatGpt(`entity\uE202${fields}`),
  },
  {
    source: "ChatGPT",
    pattern:
      /(?:&#8203;|\u200B)?:?contentReference\[oaicite:\d+\](?:\{index=\d+\})?(?:&#8203;|\u200B)?|\[oaicite:\d+\]|【oaicite:\d+】/g,
  },
  { source: "ChatGPT", pattern: /(?<=\[)oai_citation:\d*‡/g },
  { source: "ChatGPT", pattern: /【\d+(?::\d+)?†[^】\n]{0,200}】(?!\()/g },
  {
    source: "Gemini",
    pattern: /\[cite_(?:start|end)\]|\[cite: ?\d[\d, –-]{0,100}\](?!\()|\[span_\d+\]\((?:start|end)_span\)/g,
  },
  { source: "Perplexity", countsSources: true, pattern: /\[(?:web|attached_file):\d{1,3}\](?![(:])/g },
  {
    source: "Perplexity",
    countsSources: true,
    isAlsoText: true,
    pattern: /(?<=[.\]] ?|\p{L})\[(?:file|page|memory|post):\d{1,3}\](?![(:])/gu,
  },
  { source: "DeepSeek", countsSources: true, pattern: /\[citation: ?\d+\](?!\()/g },
  { source: "Copilot", countsSources: true, pattern: /\[\^\d{1,2}\^\](?![(:[])/g },
  {
    source: "Grok",
    pattern: /<grok:render\b[^<>]{0,300}>(?:\s*<argument\b[^<>]{0,100}>[^<>]{0,100}<\/argument>)*\s*<\/grok:render>/g,
  },
];

/** What is left of a run of markers: the words that they wrap, and with `numbered` the numbers of their sources. */
export function withoutDebris(source: string, form?: "numbered"): string {
  // Some patterns look behind them for the sentence that a marker follows, which the full stop stands in for.
  let text = `.${source}`;
  for (const { pattern, keep, countsSources } of DEBRIS) {
    const edits = matchesOf(text, pattern).map((match) =>
      replace(spanOfMatch(match), countsSources && form ? `[${match[0].replace(/\D/g, "")}]` : (keep?.(match) ?? "")),
    );
    text = applyEdits(text, edits);
  }
  return text.slice(1);
}

function wrappedByChatGpt(marker: string): string {
  const [kind = "", ...fields] = marker.split("\uE202");
  const [first = "", second = ""] = fields;
  if (/^(?:url|link|link_title|video)$/.test(kind))
    return /^https?:\/\/[^\s()]+$/.test(second) ? `[${first}](${second})` : first;
  if (!/entity$|^product$/.test(kind)) return "";
  // ["city", "Lisbon", 0]: the name is the second field.
  const name = /^\[\s*"[^"]*"\s*,\s*("(?:\\.|[^"\\])*")/.exec(first)?.[1];
  try {
    return name === undefined ? first : String(JSON.parse(name));
  } catch {
    return name?.slice(1, -1) ?? "";
  }
}
