import { posix } from "node:path";
import { parse, TomlError } from "smol-toml";
import { SourceText } from "../../../document/source-text.ts";
import { counted } from "../../../engine/wording.ts";
import { describeBudget } from "../../../rules/instructions/codex-size-limit.ts";
import { FileError } from "../../../workspace/errors.ts";
import type { Context } from "./context.ts";
import type { Sources } from "./sources.ts";

const CONFIG = ".codex/config.toml";

export interface CodexSettings {
  /** Of these, a folder gives the first that it has. */
  readonly names: readonly string[];
  /** In bytes, for all the files of a chain. */
  readonly budget: number;
}

export interface CodexFile {
  readonly folder: string;
  readonly path: string;
  /** The folder's other files, which this one stands in for. */
  readonly replaced: readonly string[];
  /** The part that fits, with `\n` line ends. */
  readonly kept: string;
  readonly lostBytes: number;
  /** What the files above it have used of the budget. */
  readonly spentAbove: number;
}

export function codexSettings(sources: Sources): CodexSettings {
  const { project_doc_max_bytes: budget, project_doc_fallback_filenames: fallbacks } =
    sources.attempt(CONFIG, () => parseConfig(sources.text(CONFIG) ?? "")) ?? {};
  return {
    names: [
      ...new Set(["AGENTS.override.md", "AGENTS.md", ...(Array.isArray(fallbacks) ? fallbacks.map(String) : [])]),
    ],
    budget: typeof budget === "number" && budget >= 0 ? budget : 32 * 1024,
  };
}

function parseConfig(text: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new FileError(`line ${error.line} is not valid TOML, so Codex's defaults were assumed. Correct it.`);
  }
}

/** What Codex reads when it starts in the last of `folders`. It counts the bytes as they are saved. */
export function codexChain(
  sources: Sources,
  { names, budget }: CodexSettings,
  folders: readonly string[],
): CodexFile[] {
  let spent = 0;
  return folders.flatMap((folder) => {
    const [path, ...replaced] = names.map((name) => posix.join(folder, name)).filter((name) => sources.hasFile(name));
    const text = path === undefined ? undefined : sources.text(path);
    if (path === undefined || text === undefined) return [];
    const bytes = text.trim() === "" ? new Uint8Array() : sources.tree.bytes(path);
    const [spentAbove, room] = [spent, Math.min(bytes.length, budget - spent)];
    spent += room;
    // As a stream, so that a character which the cut splits is left out.
    const kept =
      room === bytes.length
        ? text
        : new SourceText(new TextDecoder().decode(bytes.subarray(0, room), { stream: true })).text;
    const lostBytes = text.slice(kept.length).trim() === "" ? 0 : bytes.length - room;
    return { folder, path, replaced, kept, lostBytes, spentAbove };
  });
}

export function loadCodex(context: Context): void {
  const settings = codexSettings(context.sources);
  const limit = `the limit of ${describeBudget(settings.budget)}`;
  for (const { folder, path, replaced, kept, lostBytes } of codexChain(
    context.sources,
    settings,
    context.subject.folders,
  )) {
    const why = folder === "" ? "always" : `when started in ${folder}/ or below`;
    const cut = `cut in line ${kept.split("\n").length} by ${limit}, which loses ${counted(lostBytes, "byte")}`;
    if (lostBytes > 0 && kept === "") context.omit(path, `dropped: the files above it use up ${limit}`);
    else context.load(path, lostBytes > 0 ? `${why}; ${cut}` : why, kept);
    for (const other of replaced) context.omit(other, `replaced by ${path}`);
  }
  context.offerSkillsIn(".agents/skills");
}
