import { resolve } from "node:path";
import { enforceSize } from "../../document/limits.ts";
import { SourceText } from "../../document/source-text.ts";
import { Analysis } from "../../engine/analysis.ts";
import { type OpenFile, openFile } from "../../workspace/changes/open.ts";
import { decode } from "../../workspace/encoding.ts";
import type { Project } from "../../workspace/project.ts";
import { STDIN_NAME } from "../../workspace/run/run.ts";
import { readStdin } from "../standard-input.ts";

/** For the verbs that only read: a file, or standard input for `-`. */
export async function openInput(project: Project, name: string): Promise<OpenFile> {
  if (name !== "-") return openFile(project, name);
  const path = resolve(project.cwd, STDIN_NAME);
  const settings = project.settingsFor(path);
  const bytes = await readStdin(settings.limits);
  enforceSize(bytes.length, settings.limits);
  const saved = decode(bytes, project.encodingOf(path));
  const analysis = new Analysis(new SourceText(saved.text), settings);
  return { name, path, realPath: path, exists: false, saved, analysis };
}
