import { fencesOf } from "../../document/fences.ts";
import { JAVASCRIPT, JSON_LIKE, PYTHON, SHELL, SHELL_SESSION } from "../../document/languages.ts";
import { substitute } from "../../engine/exceptions.ts";
import { guess } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";

const TYPOGRAPHY = /[“”„‘’‐‑–—−]/;
const DOUBLE_QUOTED = String.raw`"(?:\\.|[^"\\\n])*"?`;
const SINGLE_QUOTED = String.raw`'(?:\\.|[^'\\\n])*'?`;
const SLASH_COMMENTS = String.raw`\/\/.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))`;
const SHELL_LITERALS = String.raw`(?<!\S)#.*|<<-? ?['"]?(?<word>\w+)[\s\S]*?(?:\n[^\S\n]*\k<word>\b|$(?![\s\S]))|\\.|"(?:\\[\s\S]|[^"\\])*"?|'[^']*'?`;
// A curly string counts whole, so that an apostrophe or a dash inside it stays. One end may be straight.
const CURLY_STRING = String.raw`[“”„][^“”"\n]{0,1000}[”“"]|(?<![\p{L}\d])[‘’][^\n]{0,1000}?[’'](?!\p{L})`;
const FLAG = String.raw`(?<=[ \t])[-‐‑–—−]{1,2}[A-Za-z][\w‐‑-]*|(?<=\w)[‐‑](?=\w)`;
const MINUS = String.raw`(?<=[\w)\]] ?|[=(,:[] ?)[–−](?= ?[\w(])`;

/** Strings and comments are matched so as to be skipped. */
const scanner = (literals: string, dashes: string): RegExp =>
  new RegExp(`${literals}|(?<quotes>${CURLY_STRING})|(?<dashes>${dashes})`, "gmu");

const SCANNERS: readonly (readonly [ReadonlySet<string>, RegExp])[] = [
  [SHELL, scanner(SHELL_LITERALS, FLAG)],
  [SHELL_SESSION, scanner(String.raw`^(?![ \t>]*\$ ).+|${SHELL_LITERALS}`, FLAG)],
  [JSON_LIKE, scanner(`${SLASH_COMMENTS}|${DOUBLE_QUOTED}`, MINUS)],
  [
    PYTHON,
    scanner(
      String.raw`#.*|"""[\s\S]*?(?:"""|$(?![\s\S]))|'''[\s\S]*?(?:'''|$(?![\s\S]))|${DOUBLE_QUOTED}|${SINGLE_QUOTED}`,
      MINUS,
    ),
  ],
  // Also skipped: template strings, regular expressions, and the text of JSX.
  [
    JAVASCRIPT,
    scanner(
      String.raw`${SLASH_COMMENTS}|\x60[^\x60]*\x60?|\/(?<=[(=,:] ?\/)[^\/\n]+\/|>(?<=<\/?\w[^<>]{0,200}>)[^<>]*<|${DOUBLE_QUOTED}|${SINGLE_QUOTED}`,
      MINUS,
    ),
  ],
];

/** A longer block is data, and one string in it could overflow the stack of a pattern. */
const LONGEST_SCANNED = 1_000_000;

export const typographyInCode = defineRule({
  id: "typography-in-code",
  severity: "warning",
  cause: "other",
  fixes: ["guess"],
  summary: "Curly quotes or dashes in shell, JSON, Python or JavaScript",
  why: "The code looks right and fails when it is run. Strings and comments may hold any character, and are left alone.",
  advice: "Use straight quotes and plain hyphens in code.",
  origin: "code that passed through smart punctuation",
  examples: [
    { bad: "```python\nprint(“hello”)\n```\n", good: '```python\nprint("hello")\n```\n' },
    { bad: "```sh\ngit push —force\n```\n", good: "```sh\ngit push --force\n```\n" },
  ],
  check({ document, report }) {
    for (const { node, language, opener } of fencesOf(document)) {
      if (node.value.length > LONGEST_SCANNED || !TYPOGRAPHY.test(node.value)) continue;
      const showsSession = SHELL.has(language) && /^\$ /m.test(node.value);
      const pattern = SCANNERS.find(([languages]) => languages.has(showsSession ? "console" : language))?.[1];
      if (!pattern) continue;
      for (const match of document.text.slice(opener.end, node.end).matchAll(pattern)) {
        const { quotes, dashes } = match.groups ?? {};
        if (!TYPOGRAPHY.test(quotes ?? dashes ?? "")) continue;
        const start = opener.end + match.index;
        const at = { start, end: start + match[0].length };
        const edit = substitute(at, quotes ? straightened(quotes) : hyphenated(match[0]));
        report({
          at,
          message: quotes
            ? `Curly quotes do not make a string in ${language}, so this code will not run as meant`
            : `This dash is not a hyphen, so the ${language} code will not run as meant`,
          fix: guess(quotes ? "Use straight quotes" : "Use plain hyphens", edit),
        });
      }
    }
  },
});

function straightened(quotedText: string): string {
  const quote = /^[‘’]/.test(quotedText) ? "'" : '"';
  return quote + quotedText.slice(1, -1) + quote;
}

/** Word processors make one long dash of the two hyphens before a word. */
function hyphenated(text: string): string {
  return text.replace(/^[–—](?=[a-z][a-z‐‑-]{3})/, "--").replace(/[‐‑–—−]/g, "-");
}
