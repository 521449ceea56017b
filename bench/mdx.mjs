// Converts every .md file under the given folders to MDX, compiles it with @mdx-js/mdx, and looks for lost words.
import { readFileSync } from "node:fs";
import { createProcessor } from "@mdx-js/mdx";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import { convert } from "../dist/index.js";
import { markdownIn, percent, report, requireArguments } from "./measure.mjs";

const BAR = 0.99;
/** An emoji's name gives way to the emoji, an alert's type to its label, and a heading's id to an anchor. */
const BECOMES_MARKUP = /:[\w+-]+:|^\[!\w+\]|\{#[\w-]+\}$/g;
const remarkPlugins = [remarkGfm, remarkFrontmatter];
const asMarkdown = createProcessor({ format: "md", remarkPlugins });
const asMdx = createProcessor({ remarkPlugins });

/** The words that a reader sees: not those that became JavaScript or a tag. */
function shownWords(node) {
  const isShown = node.type === "text" || node.type === "code" || node.type === "inlineCode";
  const text = isShown ? `${node.lang ?? ""} ${node.value.replace(BECOMES_MARKUP, " ")}` : "";
  return [...(text.match(/[\p{L}\p{N}]+/gu) ?? []), ...(node.children ?? []).flatMap(shownWords)];
}

/** A word that is `wanted` twice must be `present` twice. */
function missingFrom(present, wanted) {
  const counts = new Map();
  for (const word of present) counts.set(word, (counts.get(word) ?? 0) + 1);
  return wanted.filter((word) => {
    counts.set(word, (counts.get(word) ?? 0) - 1);
    return counts.get(word) < 0;
  });
}

function faultIn(text) {
  const { text: converted } = convert(text, { to: "mdx" });
  try {
    asMdx.processSync(converted);
  } catch (error) {
    return `does not compile: ${error.message} (line ${error.line})`;
  }
  const lost = missingFrom(shownWords(asMdx.parse(converted)), shownWords(asMarkdown.parse(text)));
  return lost.length > 0 ? `loses ${lost.slice(0, 8).join(", ")}` : undefined;
}

const files = requireArguments("node bench/mdx.mjs FOLDER...").flatMap(markdownIn);
const faults = files.flatMap((path) => {
  const fault = faultIn(readFileSync(path, "utf8"));
  return fault ? `${path} ${fault}` : [];
});
const passed = files.length - faults.length;
const share = passed / files.length;
report("to MDX with no word lost", share >= BAR, { files: files.length, passed, percent: percent(share) }, faults);
