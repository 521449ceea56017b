import { excerptAround } from "../../edit/search.ts";
import { counted } from "../../engine/wording.ts";
import { searchFiles } from "../../features/editing/folders.ts";
import * as fields from "../fields.ts";
import { listed } from "../replies/lists.ts";
import { withSkipped } from "../subjects.ts";
import { defineTool, READS } from "../tool.ts";

export const search = defineTool({
  name: "search",
  description: "Find the Markdown lines that hold a text (literal, any case), each under its file and section.",
  annotations: READS,
  input: {
    query: fields.name.regex(/^[^\r\n]*$/, "Give text from one line"),
    paths: fields.paths.describe("Files, folders or globs; default all"),
    offset: fields.offset,
  },
  run({ query, paths = ["."], offset }, workspace) {
    const project = workspace.open();
    const found = project.discover(paths);
    const { matches, failures } = searchFiles(project, found, query);
    const rows = listed(matches, {
      offset,
      rowOf: ({ path, section, line, content }) => ({
        group: `${path} § ${section}`,
        text: `${line}: ${excerptAround(content, query)}`,
      }),
      onRest: (count, next) => `${count} more: repeat with offset=${next}, or narrow the paths.`,
    });
    const searched = found.files.length - (failures.length - found.failures.length);
    const summary = `${counted(matches.length, "match", "matches")} in ${counted(searched, "file")} searched.`;
    return withSkipped([summary, ...rows], searched, { ...found, failures });
  },
});
