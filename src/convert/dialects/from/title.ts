import { parse as parseYaml } from "yaml";
import { type Edit, insert } from "../../../document/edit.ts";
import type { StageContext } from "../stage.ts";

/** Starlight prints the front matter's title as the page's heading, and a renderer that builds no site does not. */
export function showTitle({ document, from, to }: StageContext): Edit[] {
  const { frontMatter } = document;
  const isNeeded = from.requiredFrontMatter?.includes("title") && to.all.every(({ links }) => links !== "routes");
  if (!isNeeded || frontMatter?.format !== "yaml" || document.nodes("heading").some(({ depth }) => depth === 1))
    return [];
  const title = titleIn(document.slice(frontMatter.body));
  const gap = document.text.startsWith("\n\n", frontMatter.end) ? "" : "\n";
  return title
    ? [insert(frontMatter.end, `\n\n# ${title.replace(/\s+/g, " ").replace(/[\\*_[\]<`]/g, "\\$&")}${gap}`)]
    : [];
}

function titleIn(yaml: string): string | undefined {
  try {
    const title: unknown = parseYaml(yaml, { logLevel: "error", uniqueKeys: false })?.title;
    return typeof title === "string" ? title : undefined;
  } catch {
    // Invalid front matter stays as it is.
    return undefined;
  }
}
