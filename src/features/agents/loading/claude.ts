import { posix } from "node:path";
import { applyEdits, remove, replace } from "../../../document/edit.ts";
import { claude } from "../formats/claude.ts";
import { isRule, sourceOf } from "../items.ts";
import { type Context, type Importing, whyIn } from "./context.ts";
import { foldersDownTo, isProse, type Sources } from "./sources.ts";

const MEMORY_NAMES = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const LARGEST_MEMORY = 4 * 1024 * 1024;

export const CLAUDE_IMPORTS: Importing = { hops: 4, kept: withoutComments };

/** Front matter and block comments never reach the model. */
function withoutComments(sources: Sources, path: string): string | undefined {
  if (!isProse(path)) return sources.text(path);
  const document = sources.document(path);
  if (!document) return undefined;
  const comments = document.root.children
    .filter((node) => node.type === "html" && document.slice(node).trimStart().startsWith("<!--"))
    .map((node) => replace(node, document.slice(node).replace(/<!--.*?(?:-->|$)/gs, "")));
  return applyEdits(document.text, [...(document.frontMatter ? [remove(document.frontMatter)] : []), ...comments]);
}

function memoriesIn(sources: Sources, folder: string): string[] {
  return MEMORY_NAMES.map((name) => posix.join(folder, name)).filter((path) => sources.hasFile(path));
}

/** The nearest file for whose sake Claude Code passes over the AGENTS.md of `folder`. */
export function hiderOf(sources: Sources, folder: string): string | undefined {
  return foldersDownTo(folder)
    .reverse()
    .flatMap((above) => memoriesIn(sources, above))[0];
}

export function loadClaude(context: Context): void {
  const { sources, subject } = context;
  const items = context
    .discover(claude)
    .filter((item) => !isRule(item) || /(?:^|\/)\.claude\/rules\//.test(sourceOf(item)));
  const load = (path: string, folder: string): void => {
    if (Buffer.byteLength(sources.text(path) ?? "") > LARGEST_MEMORY) context.omit(path, "it is larger than 4 MiB");
    else context.loadFile(path, whyIn(folder), CLAUDE_IMPORTS);
  };
  for (const folder of subject.folders) {
    const [fallback, hider] = [posix.join(folder, "AGENTS.md"), hiderOf(sources, folder)];
    if (hider === undefined) load(fallback, folder);
    else context.omit(fallback, `hidden by ${hider}`);
    for (const path of memoriesIn(sources, folder)) load(path, folder);
    // These load at launch, before any file below the root is read.
    if (folder === "")
      context.apply(
        items.filter(({ type }) => type === "global-prompt"),
        CLAUDE_IMPORTS,
      );
  }
  context.apply(items, CLAUDE_IMPORTS);
}
