import { basename, dirname, extname } from "node:path";
import { type Span, span } from "../../document/span.ts";
import { unlessFailing } from "../../workspace/file-tree.ts";
import { pagesBehind } from "../../workspace/links/link-paths.ts";
import { isMarkdownName } from "../../workspace/paths.ts";
import { anchorPlace } from "./anchor-place.ts";
import type { EditorFile, Page } from "./page.ts";
import { pointerAt } from "./pointer.ts";

export interface Destination {
  /** The link that leads there. */
  readonly origin: Span;
  readonly path: string;
  /** Without it, the link leads to the top of the file. */
  readonly place?: { readonly file: EditorFile; readonly at: Span };
}

/** Where the link, reference or footnote at `offset` leads. */
export function destinationAt(page: Page, offset: number): Destination | undefined {
  const { file: from } = page;
  const pointer = pointerAt(from.analysis.document, offset);
  if (!pointer) return undefined;
  const origin = span(pointer.start, pointer.end);
  if ("definition" in pointer) return { origin, path: from.path, place: { file: from, at: pointer.definition } };

  const { path: written, fragment } = pointer.address;
  const path = linkedPath(page, from, written);
  if (path === undefined) return undefined;
  const isPage = written === "" || isMarkdownName(path);
  const file = fragment && isPage ? unlessFailing(() => page.neighbour(path)) : undefined;
  // The page is shown by the renderer of the file that links to it.
  const at = file && fragment && anchorPlace(file.analysis.document, from.analysis.settings.targets.all, fragment);
  if (file && at) return { origin, path, place: { file, at } };
  return written === "" ? undefined : { origin, path };
}

/** The file that a link's path, written in `from`, opens. */
function linkedPath({ project, tree }: Page, from: EditorFile, written: string): string | undefined {
  if (written === "") return from.path;
  if (from.buffer && from.buffer.path === undefined) return undefined;
  const pages = pagesBehind(project, tree, from, written, [extname(from.path), ".md", ".mdx"]);
  return pages.find((path) => tree.list(dirname(path))?.has(basename(path)));
}
