import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { UTF8 } from "../../document/encoding.ts";
import { enforceSize } from "../../document/limits.ts";
import { SourceText } from "../../document/source-text.ts";
import { Analysis, type Problem } from "../../engine/analysis.ts";
import type { Settings } from "../../engine/settings.ts";
import type { Surroundings } from "../../engine/surroundings.ts";
import type { History } from "../../workspace/adoption/history.ts";
import { openHistories } from "../../workspace/adoption/open.ts";
import type { OpenFile } from "../../workspace/changes/open.ts";
import { FileError } from "../../workspace/errors.ts";
import { realPathOf, unlessFailing } from "../../workspace/file-tree.ts";
import { readSaved, withoutBom } from "../../workspace/files.ts";
import { LinkIndex } from "../../workspace/links/link-index.ts";
import { memoised } from "../../workspace/memo.ts";
import { OTHER_FORMATS, relativePath } from "../../workspace/paths.ts";
import { Project } from "../../workspace/project.ts";
import { STDIN_NAME } from "../../workspace/run/run.ts";
import { BufferTree, type OpenBuffer } from "./buffer-tree.ts";
import { configFoldersOf, workingFolderOf } from "./working-folder.ts";

/** What an editor has open, at one moment. */
export interface Desk {
  /** Absolute. */
  readonly folders: readonly string[];
  readonly buffers: readonly OpenBuffer[];
}

/** A file as the editor has it: from its buffer, or else from the disk. */
export interface EditorFile extends OpenFile {
  readonly buffer: OpenBuffer | undefined;
}

/** One buffer within its project, as `check` would see it with every buffer saved. */
export class Page {
  /** Its analysis, unlike a neighbour's, has surroundings. */
  readonly file: EditorFile;
  /** The folder whose files may link to it. */
  readonly root: string;
  /** It gets no findings and no edits. */
  readonly isExcluded: boolean;
  private newProblems: readonly Problem[] | undefined;

  /** Throws for a bad config or baseline, and for a text past a limit. */
  static async open(desk: Desk, buffer: OpenBuffer): Promise<Page> {
    const project = new Project({ cwd: workingFolderOf(desk.folders, buffer.path), flags: {} });
    return new Page(project, new BufferTree(project.disk, desk.buffers), buffer, await openHistories(project, {}));
  }

  private constructor(
    readonly project: Project,
    readonly tree: BufferTree,
    readonly buffer: OpenBuffer,
    readonly histories: readonly History[],
  ) {
    const path = buffer.path ?? join(project.cwd, buffer.language === "mdx" ? `${STDIN_NAME}.mdx` : STDIN_NAME);
    const links = new LinkIndex(project, tree);
    this.root = links.rootFor(path);
    this.isExcluded =
      buffer.path !== undefined &&
      (OTHER_FORMATS.test(path) || [path, realPathOf(path)].some((name) => project.configs.isExcluded(name)));
    this.file = this.fileOf(path, buffer, buffer.path === undefined ? undefined : links);
  }

  /** What `check` reports. */
  get problems(): readonly Problem[] {
    if (this.isExcluded) return [];
    const { path, analysis } = this.file;
    this.newProblems ??= this.histories.reduce(
      (left, history) => history.newAmong(path, left, analysis.document.lines),
      analysis.problems,
    );
    return this.newProblems;
  }

  /** Another file of the project. Throws if it cannot be read. */
  readonly neighbour = memoised(
    (path: string): EditorFile =>
      realPathOf(path) === this.file.realPath ? this.file : this.fileOf(path, this.tree.bufferAt(path)),
  );

  /** Those in which a change may alter what has been found so far. */
  get foldersConsulted(): ReadonlySet<string> {
    const { runLayers, runSettings } = this.project.configs;
    return new Set([
      ...configFoldersOf([this.project.cwd], this.buffer.path),
      ...runLayers.map(({ folder }) => folder),
      ...(runSettings.baseline ? [dirname(runSettings.baseline)] : []),
      ...this.tree.foldersListed,
      ...[...this.tree.filesRead].map((path) => dirname(path)),
    ]);
  }

  /** The index knows the links of the files on disk, and so not those of a buffer that was never saved. */
  private surroundingsOf(path: string, settings: Settings, links: LinkIndex): Surroundings {
    const saved = links.surroundings(path, settings, true);
    const isLinkedFrom = (other: string | undefined, anchor: string): boolean => {
      if (other === undefined || existsSync(other)) return false;
      const anchorLinks = unlessFailing(() => links.anchorLinksOf(other, this.neighbour(other).analysis.document));
      return anchorLinks?.some((link) => links.leadsTo(link, path, anchor)) === true;
    };
    return {
      ...saved,
      isLinked: (anchor) =>
        saved.isLinked(anchor) || this.tree.buffers.some((other) => isLinkedFrom(other.path, anchor)),
    };
  }

  private fileOf(path: string, buffer: OpenBuffer | undefined, links?: LinkIndex): EditorFile {
    const settings = this.project.settingsFor(path);
    // An editor hides the BOM of a file that it loads, so positions in that file must not count it.
    const text = buffer?.text ?? withoutBom(readSaved(path, settings.limits, this.project.encodingOf(path)).text);
    const bytes = Buffer.from(text);
    enforceSize(bytes.length, settings.limits);
    if (text.includes("\0")) throw new FileError("it holds NUL bytes, so it is not text. Remove them.");
    return {
      name: relativePath(this.project.cwd, path),
      path,
      realPath: realPathOf(path),
      exists: existsSync(path),
      saved: { text, bytes, encoding: UTF8 },
      analysis: new Analysis(new SourceText(text), {
        ...settings,
        surroundings: links && this.surroundingsOf(path, settings, links),
      }),
      buffer,
    };
  }
}
