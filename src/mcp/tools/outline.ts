import { z } from "zod";
import { DEEPEST_LEVEL } from "../../edit/heading-text.ts";
import { counted } from "../../engine/wording.ts";
import { isFolder } from "../../features/editing/folders.ts";
import { outlineFile } from "../../features/editing/read.ts";
import { openFile } from "../../workspace/changes/open.ts";
import type { ConfinedProject } from "../../workspace/confined-project.ts";
import { relativePath } from "../../workspace/paths.ts";
import * as fields from "../fields.ts";
import { listed, oneShortLine, repeatWithOffset } from "../replies/lists.ts";
import { withSkipped } from "../subjects.ts";
import { defineTool, READS, type Reply } from "../tool.ts";

export const outline = defineTool({
  name: "outline",
  description: "List a Markdown file's sections, with their lines and tokens, or a folder's Markdown files.",
  annotations: READS,
  input: { path: fields.name, depth: z.int().min(1).max(DEEPEST_LEVEL).optional(), offset: fields.offset },
  run({ path, depth, offset }, workspace) {
    const project = workspace.open();
    const place = workspace.boundary.require(path);
    if (isFolder(project, place)) return listFiles(project, place, offset);
    const { hash, tokens, sections } = outlineFile(openFile(project, path), depth);
    const rows = listed(sections, {
      offset,
      rowOf: ([line, endLine, cost, heading]) => ({ text: `${line}-${endLine} ${cost} ${oneShortLine(heading)}` }),
      onRest: (count, next) => `${count} more: repeat with offset=${next}, or a lower depth.`,
    });
    const columns = rows.length > 0 ? "lines tokens heading" : "No sections.";
    return { lines: [`hash=${hash} tokens=${tokens}`, columns, ...rows] };
  },
});

function listFiles(project: ConfinedProject, folder: string, offset: number | undefined): Reply {
  const found = project.discover([folder]);
  const rows = listed(found.files, {
    offset,
    rowOf: (file) => ({ text: oneShortLine(relativePath(project.cwd, file)) }),
    onRest: repeatWithOffset,
  });
  return withSkipped([`${counted(found.files.length, "file")}:`, ...rows], found.files.length, found);
}
