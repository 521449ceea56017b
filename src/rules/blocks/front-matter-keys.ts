import { stringify as stringifyYaml } from "yaml";
import type { Document } from "../../document/document.ts";
import { setsKey } from "../../document/front-matter.ts";
import { linksOf, localAddress } from "../../document/links.ts";
import { plainText } from "../../document/tree.ts";
import { insertTag, respell } from "../../engine/exceptions.ts";
import { type Fix, repair } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import type { Targets } from "../../targets/targets.ts";

export function checkRequiredKeys({ document, targets, report }: RuleContext): void {
  const { frontMatter } = document;
  // Front matter that is out of place has its own finding.
  if (!frontMatter && /^\s*(?:---|\+\+\+)[ \t]*\n\w+ ?[:=]/.test(document.text)) return;
  const body = frontMatter ? document.slice(frontMatter.body) : "";
  for (const { label, requiredFrontMatter = [] } of targets.all) {
    for (const key of requiredFrontMatter) {
      if (setsKey(body, key)) continue;
      report({
        at: document.lines.get(1),
        message: `${label} fails to build a page whose front matter has no ${key}`,
        fix: key === "title" ? titleFromHeading(document, targets) : undefined,
      });
    }
  }
}

/** The renderer prints the title as the page's heading, so the heading goes unless a link or another target needs it. */
function titleFromHeading(document: Document, { all }: Targets): Fix | undefined {
  const { frontMatter, lines } = document;
  const heading = document.root.children.find(({ type }) => type !== "mdxjsEsm" && type !== "html");
  const title = heading?.type === "heading" && heading.depth === 1 ? plainText(heading).trim() : "";
  if (
    !heading ||
    title === "" ||
    frontMatter?.format === "toml" ||
    (frontMatter && document.slice(frontMatter.body).startsWith("{"))
  )
    return undefined;
  const entry = stringifyYaml({ title }, { lineWidth: 0 });
  const last = lines.numberAt(heading.end - 1);
  const removal = respell(
    lines.whole(lines.numberAt(heading.start), lines.get(last + 1).text === "" ? last + 1 : last),
    "",
  );
  const addition = frontMatter ? insertTag(frontMatter.body.start, entry) : insertTag(0, `---\n${entry}---\n\n`);
  const slug = all[0].slugRule()(title);
  const dropsHeading = all.length === 1 && !linksOf(document).some(({ url }) => localAddress(url)?.fragment === slug);
  const isPlain = heading.children.every(({ type }) => type === "text" || type === "inlineCode");
  return repair("Take the title from the first heading", dropsHeading && isPlain ? [addition, removal] : addition);
}
