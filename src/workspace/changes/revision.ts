import type { SourceText } from "../../document/source-text.ts";
import { settingsForEdit } from "../../edit/repair-scope.ts";
import { Analysis } from "../../engine/analysis.ts";
import { encodeOver } from "../encoding.ts";
import { OverlayTree } from "../file-tree.ts";
import { LinkIndex } from "../links/link-index.ts";
import type { Project } from "../project.ts";
import type { OpenFile } from "./open.ts";

/** A file, and the text that it is to have. */
export interface Revision {
  readonly file: OpenFile;
  readonly source: SourceText;
}

export function isChanged({ file, source }: Revision): boolean {
  return !file.exists || source.raw !== file.saved.text;
}

export function bytesOf({ file, source }: Revision): Uint8Array {
  return encodeOver(file.saved, source.raw);
}

/** The file as it will be once written. */
export function revised(revision: Revision): OpenFile {
  const { file, source } = revision;
  const saved = { bytes: bytesOf(revision), text: source.raw, encoding: file.saved.encoding };
  return { ...file, exists: true, saved, analysis: new Analysis(source, file.analysis.settings) };
}

/** Analyses files within the project as it would be with `revisions` written. */
export function analyserAfter(project: Project, revisions: readonly Revision[]): (revision: Revision) => Analysis {
  const tree = new OverlayTree(project.disk);
  for (const { file, source } of revisions) tree.set(file.path, source.raw);
  const links = new LinkIndex(project, tree);
  return ({ file: { path, analysis }, source }) =>
    new Analysis(source, {
      ...settingsForEdit(analysis.settings),
      surroundings: links.surroundings(path, analysis.settings, true),
    });
}
