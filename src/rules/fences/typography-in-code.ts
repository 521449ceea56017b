import { fencesOf } from "../../document/fences.ts";
import { JAVASCRIPT, JSON_LIKE, PYTHON, SHELL, SHELL_SESSION } from "../../document/languages.ts";
import { guess, substitute } from "../../engine/fix.ts";
import { defineRule } from "../../engine/rule.ts";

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
      if (node.value.length > MAX_SCANNED_LENGTH || !TYPOGRAPHY.test(node.value)) continue;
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

const TYPOGRAPHY = /[“”„‘’‐‑–—−]/;
/** A longer block is data, and one string in it could overflow the stack of a pattern. */
const MAX_SCANNED_LENGTH = 1_000_000;

// What is reported.

/** Matched whole, so that an apostrophe or a dash inside it stays. Its closing quote may be straight. */
const CURLY_STRING = String.raw`[“”„][^“”"\n]{0,1000}[”“"]|(?<![\p{L}\d])[‘’][^\n]{0,1000}?[’'](?!\p{L})`;
/** `—force`, `dry‑run` */
const FLAG = String.raw`(?<=[ \t])[-‐‑–—−]{1,2}[A-Za-z][\w‐‑-]*|(?<=\w)[‐‑](?=\w)`;
/** `b − 1`, `f(–x)` */
const MINUS = String.raw`(?<=[\w)\]] ?|[=(,:[] ?)[–−](?= ?[\w(])`;

// What is matched so as to be skipped. A literal without its closer runs to the end of its line or block.

const END = String.raw`$(?![\s\S])`;
const DOUBLE_QUOTED = String.raw`"(?:\\.|[^"\\\n])*"?`;
const SINGLE_QUOTED = String.raw`'(?:\\.|[^'\\\n])*'?`;
const TRIPLE_QUOTED = String.raw`"""[\s\S]*?(?:"""|${END})|'{3}[\s\S]*?(?:'{3}|${END})`;
const SLASH_COMMENT = String.raw`\/\/.*|\/\*[\s\S]*?(?:\*\/|${END})`;
const TEMPLATE_STRING = "`[^`]*`?";
const REGEXP_LITERAL = String.raw`\/(?<=[(=,:] ?\/)[^\/\n]+\/`;
const JSX_TEXT = String.raw`>(?<=<\/?\w[^<>]{0,200}>)[^<>]*<`;
const SHELL_COMMENT = String.raw`(?<!\S)#.*`;
const HERE_DOCUMENT = String.raw`<<-? ?['"]?(?<word>\w+)[\s\S]*?(?:\n[^\S\n]*\k<word>\b|${END})`;
const SHELL_QUOTED = String.raw`\\.|"(?:\\[\s\S]|[^"\\])*"?|'[^']*'?`;
const OUTPUT_LINE = String.raw`^(?![ \t>]*\$ ).+`;

const SCANNERS: readonly (readonly [languages: ReadonlySet<string>, pattern: RegExp])[] = [
  [SHELL, scanner([SHELL_COMMENT, HERE_DOCUMENT, SHELL_QUOTED], FLAG)],
  [SHELL_SESSION, scanner([OUTPUT_LINE, SHELL_COMMENT, HERE_DOCUMENT, SHELL_QUOTED], FLAG)],
  [JSON_LIKE, scanner([SLASH_COMMENT, DOUBLE_QUOTED], MINUS)],
  [PYTHON, scanner(["#.*", TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED], MINUS)],
  [
    JAVASCRIPT,
    scanner([SLASH_COMMENT, TEMPLATE_STRING, REGEXP_LITERAL, JSX_TEXT, DOUBLE_QUOTED, SINGLE_QUOTED], MINUS),
  ],
];

function scanner(skipped: readonly string[], dashes: string): RegExp {
  return new RegExp(`${skipped.join("|")}|(?<quotes>${CURLY_STRING})|(?<dashes>${dashes})`, "gmu");
}

function straightened(quotedText: string): string {
  const quote = /^[‘’]/.test(quotedText) ? "'" : '"';
  return quote + quotedText.slice(1, -1) + quote;
}

/** Word processors make one long dash of the two hyphens before a word. */
function hyphenated(text: string): string {
  return text.replace(/^[–—](?=[a-z][a-z‐‑-]{3})/, "--").replace(/[‐‑–—−]/g, "-");
}
