import { type Edit, insert } from "../../../document/edit.ts";
import { oneLine } from "../../../document/one-line.ts";
import { frontMatterFields } from "../../front-matter.ts";
import { asLiteral } from "../../markdown.ts";
import type { StageContext } from "../stage.ts";

/** Starlight prints the front matter's title as the page's heading, and a renderer that builds no site does not. */
export function showTitle({ document, from, to }: StageContext): Edit[] {
  const { frontMatter } = document;
  const isNeeded = from.requiredFrontMatter?.includes("title") && to.all.every(({ links }) => links !== "routes");
  if (!isNeeded || frontMatter?.format !== "yaml" || document.nodes("heading").some(({ depth }) => depth === 1))
    return [];
  const title = frontMatterFields(document)?.title;
  if (typeof title !== "string" || title === "") return [];
  // Hashes at the end would be read as the heading's closing marker.
  const wording = asLiteral(oneLine(title)).replace(/(?<=^| )#+$/, "\\$&");
  const gap = document.text.startsWith("\n\n", frontMatter.end) ? "" : "\n";
  return [insert(frontMatter.end, `\n\n# ${wording}${gap}`)];
}
