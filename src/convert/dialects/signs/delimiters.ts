import type { Document } from "../../../document/document.ts";
import { markerWidth, type Node, type NodeOf } from "../../../document/tree.ts";
import { isAccidental, mayBeContent } from "../../../rules/inline/emphasis-markers.ts";
import type { StageContext } from "../stage.ts";

/** The offsets of the `*`, `_` and `~` that are signs, although they pair up. */
export function literalDelimiters(context: StageContext): number[] {
  const { document, to } = context;
  const emphases = [...document.nodes("emphasis"), ...document.nodes("strong")];
  const strikes = to.having("single-tilde") ? document.nodes("delete") : [];
  return [
    ...emphases.flatMap((node) => signsOfEmphasis(document, node)),
    ...strikes.flatMap((node) => {
      const pair = pairOf(document, node, document.text.startsWith("~~", node.start) ? 2 : 1);
      return isStruck(pair, context) ? [] : markersOf(node, pair).flat();
    }),
  ];
}

function signsOfEmphasis(document: Document, node: NodeOf<"emphasis" | "strong">): number[] {
  const pair = pairOf(document, node, markerWidth(node));
  const [opener, closer] = markersOf(node, pair);
  const otherReadings = [isArithmetic, isQuoted, isWildcard, isQuantifier, opensNoPhrase, isComment, isSpecialName];
  if (isAccidental(document, node) || isGlobOrName(document, node, pair) || otherReadings.some((fits) => fits(pair)))
    return [...opener, ...closer];
  if (pair.sign !== "*") return [];
  // One end alone may be an operator, as in `*about 2*3 metres*`. The other then finds its true partner.
  const isOperator = (left: string, right: string): boolean =>
    pair.width === 1 ? isTimes(left, right) : isPower(left, right) && hasPowers(document, node);
  return [
    ...(isOperator(pair.before, pair.content) ? opener : []),
    ...(isOperator(pair.content, pair.after) ? closer : []),
  ];
}

/** Two delimiters that the parser paired, with the text around them, less any further delimiters of the same sign. */
interface Pair {
  readonly sign: string;
  readonly width: number;
  readonly before: string;
  readonly content: string;
  readonly after: string;
}

function pairOf({ masked }: Document, { start, end }: Node, width: number): Pair {
  const sign = masked.charAt(start);
  const [leading, trailing] = [new RegExp(`^[${sign}]+`), new RegExp(`(?<![${sign}])[${sign}]+$`)];
  return {
    sign,
    width,
    before: masked.slice(Math.max(0, start - 16), start).replace(trailing, ""),
    content: masked.slice(start, end).replace(leading, "").replace(trailing, ""),
    after: masked.slice(end, end + 16).replace(leading, ""),
  };
}

function markersOf({ start, end }: Node, { width }: Pair): [opener: number[], closer: number[]] {
  const from = (offset: number): number[] => (width === 1 ? [offset] : [offset, offset + 1]);
  return [from(start), from(end - width)];
}

/** Not the scripts without spaces, in which all emphasis stands within a word. */
const OPERAND = String.raw`\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{N}`;
const ENDS_OPERAND = new RegExp(`[${OPERAND})\\]%°]$`, "u");
const OPENS_OPERAND = new RegExp(`^(?:[${OPERAND}(]|[-$€£.]\\d)`, "u");
/** Emphasis within a word follows one of these, as in `un*believ*able`. */
const PREFIX = /(?<!\p{L})(?:un|re|in|im|dis|pre|non|mis|de|over|under)$/iu;

/** `width*height*depth` and `π**2 + r**2`, but not `un*believ*able` or `high**light**ed`. */
function isArithmetic({ sign, width, before, content, after }: Pair): boolean {
  if (sign !== "*" || !ENDS_OPERAND.test(before) || !OPENS_OPERAND.test(after)) return false;
  if (!OPENS_OPERAND.test(content) || !ENDS_OPERAND.test(content.slice(-2))) return false;
  return width === 1
    ? !(PREFIX.test(before) && /^\p{Ll}+$/u.test(content))
    : /^[\d(-]/.test(content) && /^[\d(-]/.test(after);
}

const BRACKETS_OR_QUOTES = ["()", "[]", "{}", "<>", '""', "''", "“”", "‘’"];

/** `COUNT(*) and SUM(*)`, `"_" or "_"`: a sign that is itself the subject. */
function isQuoted({ before, content, after }: Pair): boolean {
  const encloses = (left: string, right: string): boolean =>
    BRACKETS_OR_QUOTES.includes(left.slice(-1) + right.charAt(0));
  return encloses(before, content) && encloses(content, after);
}

/** `.*draft.*`, `test_*.py or spec_*.py`, `555-***-0100 or 555-***-0199`: both signs stand for a part of a name. */
function isWildcard({ sign, width, before, content, after }: Pair): boolean {
  if (sign !== "*") return false;
  // A sentence in bold may be glued to the one before it.
  const joiner = width === 1 ? /[./_=:@-]$/ : /[/_-]$/;
  const isExtension = (text: string): boolean => /^\.[a-z]/.test(text);
  return (joiner.test(before) && content.endsWith(before.slice(-1))) || (isExtension(content) && isExtension(after));
}

/** `[^>]*?x[^>]*?` and `(?!.*a)[a-z]*`: each repeats the class, group or dot before it. */
function isQuantifier({ sign, width, before, content }: Pair): boolean {
  return sign === "*" && width === 1 && /(?:[\])]|\W\.)$/.test(before) && /[\]).]$/.test(content);
}

/** `(_, a) => (_, b)`. No phrase opens with a comma or a closing bracket. */
function opensNoPhrase({ width, content }: Pair): boolean {
  return width === 1 && /^[,;)\]]./s.test(content);
}

/** A comment of C or CSS with no spaces inside its ends. */
function isComment({ sign, width, before, after }: Pair): boolean {
  return sign === "*" && width === 1 && /(?:^|[\s(;])\/$/.test(before) && /^\/(?![\w/*])/.test(after);
}

/** Names that stand between double underscores in Python and C. */
const SPECIAL_METHOD =
  /^(?:[ri]?(?:add|sub|mul|matmul|truediv|floordiv|mod|pow|and|or|xor|[lr]shift)|[lg][te]|ne|neg|pos|abs|int|float|bytes|index|invert|round|format|dir|await|a(?:enter|exit|iter|next)|del(?:attr|item)|getattribute|[gs]etstate|reduce|(?:deep)?copy|missing|reversed|sizeof|bases|mro|qualname|wrapped|cause|context|traceback|debug|import|attribute|asm|func)$/;

/** `__lt__`, or `__title__ = "Tea"`. The commonest names are those of `isAccidental`. */
function isSpecialName({ sign, width, content, after }: Pair): boolean {
  return (
    sign === "_" && width === 2 && (SPECIAL_METHOD.test(content) || (/^[a-z]+$/.test(content) && /^ ?=/.test(after)))
  );
}

/** Of what stands between double asterisks, only a path is a glob. The rest is bold that opens with a sign. */
function isGlobOrName(document: Document, node: Node, { sign, width, content }: Pair): boolean {
  const isBold = sign === "*" && width === 2 && /^[^/]|\s\p{L}/u.test(content);
  return !isBold && mayBeContent(document, node);
}

/** One asterisk between two numbers or letters: `2*3`, `b*c`. */
function isTimes(left: string, right: string): boolean {
  return /(?:\d|(?<![\p{L}'’])[a-z])$/iu.test(left.slice(-2)) && /^(?:\d|[a-z](?!\p{L}))/iu.test(right);
}

/** `x**2` */
function isPower(left: string, right: string): boolean {
  return ENDS_OPERAND.test(left.slice(-2)) && /^\d/.test(right);
}

/** Two of them, as in `x**2 - y**2`. One alone may be bold with the number of a note behind it. */
function hasPowers({ masked }: Document, { start, end }: Node): boolean {
  return /[\p{L}\d)]\*\*\d[^*\n]*[\p{L}\d)]\*\*\d/u.test(masked.slice(Math.max(0, start - 80), end + 80));
}

/** One tilde strikes out only whole words: `~gone~`, and not `3~5 or 10~20`, `(~5) or (~10)`. */
function isStruck(pair: Pair, { from, to }: StageContext): boolean {
  const { width, before, content, after } = pair;
  if (isQuoted(pair)) return false;
  // `3~~5 or 10~~20`
  const areRanges = /\d$/.test(before) && /^\d/.test(content) && /\d$/.test(content) && /^\d/.test(after);
  if (width === 2) return !areRanges;
  // Pandoc lowers the 2 of `H~2~O`.
  const isSubscript = /\p{L}$/u.test(before) && /^\w{1,2}$/.test(content);
  if (isSubscript && to.allSupport("citation")) return true;
  const standsFree = /(?:^|[\s([*_"“>|])$/.test(before) && /^(?:$|[\s.,;:!?)\]*_"”<|](?!\d))/.test(after);
  // `~/a or ~/b`
  const arePrefixes = /^\/|[\s(]$/.test(content);
  return from.features.has("single-tilde") && standsFree && !arePrefixes;
}

/** An address shows a backslash as it is. */
export function isInBareLink(document: Document, offset: number): boolean {
  const parent = document.leafAt(offset)?.parent;
  return parent?.type === "link" && document.text[parent.start] !== "[";
}
