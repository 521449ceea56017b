import { isFailure, type Root, type Warning } from "../plugin.ts";
import { entryAt, RootTree } from "../tree.ts";
import type { WorkPath } from "./context.ts";
import { Context } from "./context.ts";
import { Sources } from "./sources.ts";
import type { Tool } from "./tools.ts";

export interface ToolLoad extends Pick<Context, "loaded" | "forSomeFiles" | "onRequest" | "notLoaded"> {
  readonly tool: string;
  readonly name: string;
  /** Of all that is loaded, and of the descriptions of what is on request. */
  readonly tokens: number;
  readonly hiddenBy: NonNullable<Context["hiddenBy"]> | null;
}

/** Only the folders on the way to one path, so that no other is walked. */
class TreeAlongPath extends RootTree {
  constructor(
    root: Root,
    private readonly workPath: WorkPath,
  ) {
    super(root);
  }

  override get folders(): readonly string[] {
    return this.workPath.folders;
  }
}

/** What each tool loads for `workPath`, in order. */
export function explainLoading(
  root: Root,
  workPath: WorkPath,
  tools: readonly Tool[],
): { tools: ToolLoad[]; warnings: Warning[] } {
  const sources = new Sources(new TreeAlongPath(root, workPath));
  const loads = tools.map(({ id, name, load }): ToolLoad => {
    const context = new Context(sources, workPath);
    load(context);
    const { loaded, forSomeFiles, onRequest, notLoaded, hiddenBy = null } = context;
    const tokens = [...loaded, ...onRequest].reduce((sum, part) => sum + part.tokens, 0);
    return { tool: id, name, tokens, hiddenBy, loaded, forSomeFiles, onRequest, notLoaded };
  });
  return { tools: loads, warnings: unreadFiles(sources) };
}

/** Once for each file. Discovery's other warnings are about conversion. */
function unreadFiles({ warnings, tree }: Sources): Warning[] {
  const isDeadLink = ({ sources = [] }: Warning): boolean =>
    sources.some((path) => entryAt(tree, path)?.kind === "other");
  const unread = warnings.filter(
    (found) => isFailure(found) || isDeadLink(found) || found.code === "boundary-crossing",
  );
  return [...new Map(unread.map((found) => [found.sources?.[0], found])).values()];
}
