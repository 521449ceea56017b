import type { Document } from "../document.ts";
import type { Line } from "../lines.ts";
import { spanOfLines } from "../lines.ts";
import { contentLines, paragraphsMatching } from "../prose.ts";
import { matchesOf, type Span } from "../span.ts";
import { isStatement } from "./prose-or-code.ts";

/** Code with no fence that is too short, or too unlike a program, to be found as one. */
export function bareListingsOf(document: Document): Span[] {
  return [
    ...yamlOf(document),
    ...diffsOf(document),
    ...snippetsOf(document),
    ...commandsOf(document),
    ...commentsOf(document),
  ];
}

/** Each run of lines that opens at a match of `opener` and goes on while `continues` holds. */
function runsOf(document: Document, opener: RegExp, continues: (text: string) => boolean): Line[][] {
  const { lines } = document;
  const runs: Line[][] = [];
  let end = document.contentStart;
  for (const { index } of matchesOf(document.masked, opener)) {
    if (index < end || document.isCode(lines.at(index).end - 1)) continue;
    const run = [lines.at(index)];
    for (
      let next = lines.get(lines.numberAt(index) + 1);
      next.text !== "" && continues(next.text);
      next = lines.get(next.number + 1)
    )
      run.push(next);
    end = (run.at(-1) as Line).end;
    runs.push(run);
  }
  return runs;
}

const KEY = String.raw`[a-z_][\w./-]*:`;
const OPENS_MAPPING = new RegExp(String.raw`^[^\S\n]*${KEY}[^\S\n]*$`, "gm");
const ENTRY = new RegExp(String.raw`^\s*(?:-\s+)?${KEY}(?:\s|$)`);
/** An item of one word, a comment, or the indented text of a block scalar. */
const OTHER_YAML = /^\s*(?:-\s+\S+\s*$|#)|^\s{2,}\S/;

/** A key in lower case with nothing behind it, over more keys or one-word items. */
function yamlOf(document: Document): Span[] {
  const isYaml = (text: string): boolean => ENTRY.test(text) || OTHER_YAML.test(text);
  return runsOf(document, OPENS_MAPPING, isYaml)
    .filter((run) => run.filter(({ text }) => ENTRY.test(text)).length >= 2 && run.length >= 3)
    .map(spanOfLines);
}

function diffsOf(document: Document): Span[] {
  const opener = /^(?:@@ -\d[\d,]* \+\d|diff --git |--- \S.*\n\+\+\+ \S)/gm;
  return runsOf(document, opener, (text) => /^(?:[-+ @\\]|index |diff )/.test(text)).map(spanOfLines);
}

/** A paragraph of statements. A list with drawn bullets may end each item in a semicolon too. */
function snippetsOf(document: Document): Span[] {
  return paragraphsMatching(document, /[;{)\]]$/gm).filter((paragraph) => {
    const texts = contentLines(document, paragraph).map(({ text }) => text);
    const statements = texts.filter(
      (text) => /^[\w*}#(]/.test(text) && /[=(]/.test(text) && !/^\*\*|^\d/.test(text) && isStatement(text),
    );
    return (
      statements.length > 0 &&
      statements.length * 2 >= texts.length &&
      !texts.some((text) => /`|\]\(|\p{Lo}|\p{L}{2,}(?: \p{L}{2,}){3}/u.test(text))
    );
  });
}

/** A line of a shell session, with the output under it. */
function commandsOf(document: Document): Span[] {
  return runsOf(
    document,
    /\$(?<=^[ \t>]{0,40}\$) [a-z./][^\n$]*$/gm,
    (text) => !/^\s*(?:[-*+•]|\d+\.) \p{Lu}/u.test(text),
  ).map(spanOfLines);
}

/** A comment whose lines open with stars. */
function commentsOf(document: Document): Span[] {
  return runsOf(document, /\/\*+(?<=^\s{0,40}\/\*+)[ \t]*$/gm, (text) => /^\s*\*/.test(text)).map(spanOfLines);
}
