import { counted } from "../../../engine/wording.ts";
import { codexSizeLimit } from "../../../rules/instructions.ts";
import { type CodexSettings, codexChain, describeBudget } from "../loading/codex.ts";
import { foldersDownTo, type Sources } from "../loading/sources.ts";
import type { Fault } from "./fault.ts";

/** Where Codex stops reading the file of `folder`, if it does. */
export function codexCutFaults(sources: Sources, settings: CodexSettings, folder: string): Fault[] {
  const file = codexChain(sources, settings, foldersDownTo(folder)).at(-1);
  if (file?.folder !== folder || file.lostBytes === 0) return [];
  const { path, kept, lostBytes, spentAbove } = file;
  const end = kept.length + (sources.text(path) ?? "").slice(kept.length).search(/\n|$/);
  const limit = `its limit of ${describeBudget(settings)}`;
  const share = spentAbove > 0 ? `, of which the files above use ${counted(spentAbove, "byte")}` : "";
  const message =
    spentAbove === settings.budget
      ? `Codex drops this whole file, since the files above it use up ${limit}`
      : `Codex stops reading here, at ${limit}${share}, and loses ${counted(lostBytes, "byte")}`;
  return [{ rule: codexSizeLimit, path: sources.real(path), at: { start: kept.length, end }, message }];
}
