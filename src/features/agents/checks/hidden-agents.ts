import { posix } from "node:path";
import { linksOf, localAddress } from "../../../document/links.ts";
import { counted } from "../../../engine/wording.ts";
import { hiddenAgentsMd } from "../../../rules/instructions.ts";
import { addTo } from "../../../workspace/groups.ts";
import { folderOf } from "../items.ts";
import { hiderOf } from "../loading/claude.ts";
import { isProse, type Sources } from "../loading/sources.ts";
import { type Fault, firstLineOf } from "./fault.ts";
import type { Reach } from "./imports.ts";
import type { InstructionFile } from "./inventory.ts";

/** An AGENTS.md that names CLAUDE.md and is no longer than this only points there. */
const LONGEST_POINTER = 300;
const MOST_NAMED = 3;

/** One for each of Claude's files that hides any. `reach` is all that Claude Code loads. */
export function hiddenAgentsFaults(sources: Sources, agentsFiles: readonly InstructionFile[], reach: Reach): Fault[] {
  const loaded = [...reach.keys()].filter(isProse);
  const linked = new Set(loaded.flatMap((path) => linkedFrom(sources, path)));
  const byHider = new Map<string, string[]>();
  for (const { path, folder } of agentsFiles) {
    const [hider, real, text] = [hiderOf(sources, folder), sources.real(path), sources.text(path)?.trim()];
    if (hider === undefined || !text || reach.has(real) || linked.has(real)) continue;
    const isPointer = text.length <= LONGEST_POINTER && text.includes("CLAUDE.md");
    const isConverted = reach.has(posix.join(".claude/rules", folder, "AGENTSMD.md"));
    if (isPointer || isConverted || loaded.some((other) => sources.text(other)?.includes(text))) continue;
    addTo(byHider, hider, path);
  }
  return [...byHider].map(([hider, hidden]) => {
    const path = sources.real(hider);
    const others = hidden.length > MOST_NAMED ? ` and ${counted(hidden.length - MOST_NAMED, "other")}` : "";
    const isBeside = hidden.length === 1 && folderOf(hider).replace(/\/?\.claude$/, "") === folderOf(hidden.join());
    const remedy = isBeside
      ? `Import it with "@${posix.relative(`/${folderOf(path)}`, `/${hidden.join()}`)}"`
      : `Import ${hidden.length > 1 ? "each" : "it"} with "@AGENTS.md" in a CLAUDE.md beside it`;
    const message = `Because of this file, Claude Code does not load ${hidden.slice(0, MOST_NAMED).join(", ")}${others}. ${remedy}`;
    return { rule: hiddenAgentsMd, path, at: firstLineOf(sources.text(path) ?? ""), message };
  });
}

function linkedFrom(sources: Sources, path: string): string[] {
  const document = sources.text(path)?.includes("AGENTS.md") ? sources.document(path) : undefined;
  return (document ? linksOf(document) : []).flatMap(({ url }) => {
    const written = localAddress(url)?.path;
    return written ? sources.real(posix.join(written.startsWith("/") ? "." : folderOf(path), written)) : [];
  });
}
