import type { Root } from "hast";
import { GITHUB_ID_PREFIX } from "../../document/anchors.ts";
import { github } from "../../targets/github.ts";
import { fragmentOf } from "../addresses.ts";
import { attribute, elementsIn, HEADINGS, textIn } from "../hast.ts";

/** Gives headings GitHub's ids, and makes every link within the page name an id exactly as it stands. */
export function assignIds(tree: Root, prefix: string): void {
  const elements = elementsIn(tree);
  const slug = github.slugRule();
  const taken = new Set<string>();
  for (const node of elements) {
    // A footnote's id comes percent-encoded, like the link to it.
    if (/^fn(?:ref)?-.*%/.test(attribute(node, "id"))) node.properties.id = fragmentOf(`#${attribute(node, "id")}`);
    for (const name of ["id", "name"]) if (node.properties[name]) taken.add(attribute(node, name));
  }
  for (const heading of elements.filter(({ tagName, properties }) => HEADINGS.includes(tagName) && !properties.id)) {
    const id = slug(textIn(heading));
    if (id === "" || taken.has(id)) continue;
    heading.properties.id = id;
    taken.add(id);
  }
  for (const node of elements) {
    const fragment = fragmentOf(attribute(node, "href"));
    // GitHub forgives both capitals and its own prefix.
    const id =
      fragment &&
      [fragment, fragment.toLowerCase(), fragment.replace(GITHUB_ID_PREFIX, "")].find((id) => taken.has(id));
    if (id) node.properties.href = `#${(prefix + id).replace(/[%\s]/g, encodeURIComponent)}`;
    for (const name of ["id", "name", "ariaDescribedBy"])
      if (node.properties[name]) node.properties[name] = prefix + attribute(node, name);
  }
}
