import { basename, dirname, extname } from "node:path";
import { type FragmentLink, fragmentLinksOf } from "../../edit/relink.ts";
import type { Project } from "../project.ts";
import { linksInto } from "./incoming-links.ts";
import type { OpenFile } from "./open.ts";

/** The links in `file`, such as `/docs/guide#build`, that may lead into `target`. Only the site's generator knows. */
export function routesInto(project: Project, file: OpenFile, target: OpenFile): FragmentLink[] {
  const followed = new Set(linksInto(project, file, target).map(({ start }) => start));
  const names = pageNames(target);
  return fragmentLinksOf(file.analysis.document).filter(
    ({ path, start }) => path.startsWith("/") && !followed.has(start) && names.has(stemOf(path)),
  );
}

/** What the last step of a route to the file may be. */
function pageNames({ path, analysis: { document } }: OpenFile): Set<string> {
  const stem = stemOf(path);
  const metadata = document.frontMatter ? document.slice(document.frontMatter) : "";
  const chosen = [...metadata.matchAll(/^(?:slug|permalink|url|id) *[:=] *["']?([^\s"']+)/gm)];
  return new Set([
    stem,
    ...(/^(?:_?index|readme)$/.test(stem) ? [stemOf(dirname(path)), ""] : []),
    ...chosen.map(([, route = ""]) => stemOf(route)),
  ]);
}

/** Without the number or date that orders a page. */
function stemOf(path: string): string {
  return basename(path, extname(path))
    .replace(/^(?:\d+[-_.])+/, "")
    .toLowerCase();
}
