import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Element, Nodes, Root } from "hast";
import { attribute, isElement, text, textIn } from "../../../convert/hast.ts";
import type { LoseNode } from "../../../convert/loss.ts";
import { unknownName } from "../../../engine/option-error.ts";
import { quoted } from "../../../engine/wording.ts";
import { FileError } from "../../../workspace/errors.ts";
import type { PandocOptions } from "./programs.ts";
import { firstErrorOf, type ProgramResult, runProgram } from "./programs.ts";

/** Left alone, a long table, word or formula runs off the page, and cells are centred. */
const STYLE = String.raw`
#show figure: set block(breakable: true)
#set table(stroke: 0.4pt + luma(170))
#show table: set align(start)
#show table: set par(justify: false)
#show table: it => {
  let count = if type(it.columns) == array { it.columns.len() } else { 1 }
  set text(size: calc.max(0.45, calc.min(1, 6 / count)) * 1em)
  show regex("\S{" + str(calc.max(8, calc.div-euclid(66, calc.min(count, 6)))) + ",}"): word => word.text.clusters().join(box())
  it
}
#show regex("\S{40,}"): word => word.text.clusters().join(box())
#show math.equation.where(block: true): it => layout(room => {
  let ratio = room.width / calc.max(1pt, measure(it).width)
  if ratio < 1 { align(center, scale(ratio * 100%, reflow: true, box(width: room.width / ratio, it))) } else { it }
})
#show link: underline
#show quote.where(block: true): it => block(stroke: (left: 2pt + luma(170)), inset: (left: 1em, y: 0.3em), it.body)
`;

const PAPERS = { a3: "a3", a4: "a4", a5: "a5", letter: "us-letter", legal: "us-legal" };

/** Pandoc only writes the source. We run typst, so that it can read nothing outside the folder. */
export function typstArguments({ font, paper }: PandocOptions, folder: string): string[] {
  if (font !== undefined) requireFont(font, folder);
  writeFileSync(join(folder, "style.typ"), STYLE);
  return [
    ...["--to=typst", "--wrap=none", "--output=page.typ", "--include-in-header=style.typ"],
    ...(paper ? [`--variable=papersize:${PAPERS[paper]}`] : []),
    ...(font ? [`--variable=mainfont:${JSON.stringify(font).slice(1, -1)}`] : []),
  ];
}

function requireFont(font: string, folder: string): void {
  const fonts = runProgram("typst", ["fonts"], folder).stdout.trim().split(/\r?\n/);
  if (!fonts.some((name) => name.toLowerCase() === font.toLowerCase())) throw unknownName("font", font, fonts);
}

export function typeset(folder: string, images: ReadonlyMap<string, Element>): Uint8Array {
  const result = compile("page.typ", folder);
  if (result.succeeded) return readFileSync(join(folder, "page.pdf"));
  const [line = 0] = faultyLines(result);
  const source = readFileSync(join(folder, "page.typ"), "utf8").split("\n")[line - 1] ?? "";
  const image = images.get(/image-\d+\.\w+/.exec(result.stderr + source)?.[0] ?? "");
  const cause = firstErrorOf(result).replace(/^.*?error: /, "");
  throw new FileError(
    image
      ? `the image ${quoted(attribute(image, "src"))} cannot be typeset: ${cause}. Save it again, or remove it.`
      : `typst could not typeset ${quoted(source)}: ${cause}. Change that, or convert to docx.`,
  );
}

function compile(name: string, folder: string, ...args: string[]): ProgramResult {
  return runProgram("typst", ["compile", "--root=.", "--diagnostic-format=short", ...args, name], folder);
}

function faultyLines({ stderr }: ProgramResult, cause = ""): number[] {
  const errors = [...stderr.matchAll(/\.typ:(\d+):\d+: error: (.*)/g)];
  return errors.filter(([, , message]) => message?.includes(cause)).map(([, line]) => Number(line));
}

const VISIBLE_BEYOND_ASCII = /[^\p{ASCII}\p{Z}\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cs}]/gu;

/** typst prints a box for a character that no font has, and says so only for PDF/A. So each is tried in one. */
export function reportMissingGlyphs(tree: Root, headers: string, folder: string, lose: LoseNode): void {
  const characters = [...new Set((textIn(tree) + headers).match(VISIBLE_BEYOND_ASCII))];
  if (characters.length === 0) return;
  writeFileSync(join(folder, "glyphs.typ"), characters.map((one) => `#text("${one}")#parbreak()\n`).join(""));
  const lines = faultyLines(compile("glyphs.typ", folder, "--pdf-standard=a-2b"), "could not be displayed");
  const missing = new Set(lines.map((line) => characters[line - 1]));
  const byLine = new Map<number, Set<string>>();
  const search = (node: Nodes, lineAround: number): void => {
    const first = node.position?.start.line ?? lineAround;
    // A code block's text begins below its fence.
    if (isElement(node, "pre")) search(text(textIn(node)), first + 1);
    else if ("children" in node) for (const child of node.children) search(child, first);
    if (node.type !== "text") return;
    for (const [index, part] of node.value.split("\n").entries())
      for (const character of part.match(VISIBLE_BEYOND_ASCII) ?? [])
        if (missing.has(character)) byLine.set(first + index, (byLine.get(first + index) ?? new Set()).add(character));
  };
  for (const node of [text(headers), tree]) search(node, 1);
  for (const [line, found] of byLine) {
    const start = { line, column: 1 };
    const message = `No installed font has ${quoted([...found].join(""))}, so boxes are printed. Install one that does`;
    lose({ position: { start, end: start } }, message);
  }
}
