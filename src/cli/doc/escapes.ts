import { matchesOf, mergeSpans, type Span, spanAt, spanOfMatch } from "../../document/span.ts";
import { UsageError } from "../../workspace/errors.ts";

/** What a `\n`, `\t` or `\\` in an argument stands for. One that is `either` goes with the others. */
type Meaning = "escape" | "itself" | "either" | "unclear";

/** Also `\\` as one unit, so that the `\n` of `\\n` is none. */
const ESCAPE = /\\[nt\\]/g;

/** `C:\temp`, `.\tools`, `%APPDATA%\npm` and `\\nas\team`, also through `Program Files`. */
const WINDOWS_PATH =
  /(?:(?<![\w\\])[A-Za-z]:|(?<=(?:^|[\s(=]|\\n)["'`]?)(?:\.\.?|~|\\\\[\w.-]+)|%\w+%|\$env:\w+|\bHK(?:LM|CU|EY_\w+))(?:\\[\w.$-]+(?: [A-Z(][\w.)]*)*)+/g;
/** `C:\\temp\\new` and `$\\theta$`, as someone who writes escapes doubles them. */
const DOUBLED = /(?<!\w)[A-Za-z]:(?:\\\\[\w.$-]+(?: [A-Z(][\w.)]*)*)+|(?<![$\w])\$\\\\[A-Za-z]{2}/g;
const CODE_SPAN = /(?<!`)`[^`\n]+`(?!`)/g;
const INLINE_MATH = /(?<![$\w])\$(?![\s\d$({])(?:(?!\\n\\n)[^$\n])+(?<!\s)\$(?![$\w])/g;
/** `printf("done\n")`, `split('\t')`, and a diagram's `A[Sign\nup]` */
const STRING = /"[^"\n]*"|(?<!\w)[bfr]?'[^'\n]*'(?!\w)|(?<=\w)\[[^[\]\n]*\]/g;

const TEX_COMMAND =
  /^(?:nabla|natural|ne[gq]|nearrow|new(?:command|line|page)|nexists|no(?:indent|limits|number|tag|tin)|n[gl]eq|nsu[bp]seteq|n(?:[Ll]eft|[Rr]ight)arrow|tanh?|tau|text(?:bf|color|it|rm|sf|style|tt)?|tfrac|therefore|theta|tilde|times|top?|triangle[a-z]*)(?![a-z])/;
/** The few names in which a consonant follows the n. */
const NAME_WITHOUT_VOWEL = /^n(?:p[mx]|vm|ginx|grok|tfs|vidia|mid|less|gtr|sim|cong|parallel)(?![a-z])/;
const FILE_NAME = /^[\w-]+\.[a-z]\w{0,4}(?!\w)/;
/** After `\n` these are words of their own, as in `first\nand second`. */
const WORD_WITH_VOWEL =
  /^n(?:a|an|and|are|as|at|all|also|after|another|each|echo|else|end|export|if|import|in|is|it|item|of|on|or|other|use|you|your)(?![a-z])/;
/** No path or name goes on after these: a fence's opener, the end of a clause. */
const LINE_IS_OVER = /(?:```[\w-]*|\w[.,;:!?]|[)|]|\$\$)$/;

/** What follows opens a block of Markdown, or nothing follows. */
const OPENS_BLOCK = /^n(?:$| *(?:[-*+>|] |#+ |\d+\. |\$\$|```))/;

export function unescaped(text: string): string {
  return text.replace(ESCAPE, (written) => ({ "\\n": "\n", "\\t": "\t" })[written] ?? "\\");
}

/** Reads `# T\n\nText` by its escapes, and `C:\temp\new` or `\theta` as it stands. Refuses what may be either. */
export function readArgument(text: string): string {
  const sequences = matchesOf(text, ESCAPE);
  const meaningOf = reader(text);
  const meanings = sequences.map(meaningOf);
  if (meanings.every((meaning) => meaning === "itself" || meaning === "either")) return text;
  if (meanings.every((meaning) => meaning === "escape" || meaning === "either")) return unescaped(text);
  const doubt = sequences[meanings.indexOf(meanings.includes("unclear") ? "unclear" : "itself")] as RegExpExecArray;
  const name = { "\\n": "a line end", "\\t": "a tab" }[doubt[0]] ?? "one backslash";
  throw new UsageError(
    `the ${doubt[0]} at character ${doubt.index + 1} of the text may be ${name}, or be meant as it stands. Give the text through --stdin or --file, which take it as it is; or double each backslash that is to stay, and give --escapes.`,
  );
}

function reader(text: string): (sequence: RegExpExecArray) => Meaning {
  const placesOf = (pattern: RegExp): Span[] => mergeSpans(matchesOf(text, pattern).map((match) => spanOfMatch(match)));
  const [paths, code, math, strings] = [WINDOWS_PATH, CODE_SPAN, INLINE_MATH, STRING].map(placesOf) as [
    Span[],
    Span[],
    Span[],
    Span[],
  ];
  const doubled = placesOf(DOUBLED);
  const hasFence = /```|~~~/.test(text);
  // Whoever writes `\alpha` or `\Users` is not doubling backslashes.
  const hasLoneBackslash = /\\[A-Za-z]/.test(text.replace(ESCAPE, ""));
  // Whoever can pass a real line end has no need of `\n`.
  const hasRealLineEnd = text.trim().includes("\n");

  return ({ 0: written, index }) => {
    const before = text.slice(Math.max(0, index - 30), index);
    const name = text.slice(index + 1, index + 40);
    if (written === "\\\\") {
      // Two backslashes end a row of TeX, open a host's name, and are how much code spells one.
      const mayBeCode = hasFence || spanAt(code, index) || spanAt(strings, index);
      return spanAt(doubled, index) && !mayBeCode && !hasLoneBackslash ? "either" : "itself";
    }
    if (spanAt(math, index) || TEX_COMMAND.test(name)) return "itself";
    const isBlankLine = written === "\\n" && (before.endsWith("\\n") || name.startsWith("n\\n"));
    if (spanAt(paths, index) && !isBlankLine && /^.\w/.test(name)) return /^.[a-z]/.test(name) ? "itself" : "unclear";
    // A code span may be wrapped between two words.
    if (spanAt(code, index)) return /\w$/.test(before) && /^n\w/.test(name) ? "unclear" : "itself";
    if (hasRealLineEnd) return spanAt(strings, index) ? "itself" : "unclear";
    const isMentioned =
      (/\S $/.test(before) && /^.(?: \w|[.,])/.test(name)) || (/^.\)/.test(name) && before.endsWith("("));
    if (isMentioned || spanAt(strings, index) || before.endsWith("\\r")) return "unclear";
    if (isBlankLine || OPENS_BLOCK.test(name)) return "escape";
    if (hasLoneBackslash) return "unclear";
    return (written === "\\t" ? isTab : endsLine)(before, name) ? "escape" : "unclear";
  };
}

/** Too many names start with t, so before a word only an indent is sure: `\n\treturn`, but not `build\tmp`. */
function isTab(before: string, name: string): boolean {
  return !/^t[a-z][\w.]/.test(name) || /\\n(?:\\t)*$/.test(before);
}

/** `one\ntwo` has no word "ntwo", but `src\new` has "new". */
function endsLine(before: string, name: string): boolean {
  if (!/^n[a-z]/.test(name)) return true;
  if (NAME_WITHOUT_VOWEL.test(name) || /^n[eiu](?![a-z])/.test(name)) return false;
  if (LINE_IS_OVER.test(before)) return true;
  return !FILE_NAME.test(name) && (!/^n[aeiouy]/.test(name) || WORD_WITH_VOWEL.test(name));
}
