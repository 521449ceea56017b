import { posix } from "node:path";
import { parseData } from "../../../workspace/data.ts";
import { FileError } from "../../../workspace/errors.ts";
import type { Format } from "../format.ts";
import { isRule, itemAt, RULE_TYPES } from "../items.ts";
import type { Reading } from "../reading.ts";
import { folderRule, followPointer, planFolderFiles } from "./shared/folder-files.ts";
import { readIgnoreFile } from "./shared/ignore-files.ts";
import { readSkills, SHARED_SKILLS } from "./shared/skills.ts";

const [NAME, COMMANDS, IGNORE] = ["GEMINI.md", ".gemini/commands", ".geminiignore"];
/** `!{git diff}` runs a command, and `@{a.md}` includes a file. */
const INJECTION = /[!@]\{[^{}\n]*\}/g;
const isContextFile = (path: string): boolean => posix.basename(path) === NAME;

export const gemini: Format = {
  id: "gemini",
  name: "Gemini CLI",
  supports: RULE_TYPES,
  soleRuleName: "GEMINI",
  places: [NAME, ".gemini", IGNORE, ".aiexclude", SHARED_SKILLS],
  read(reading) {
    for (const folder of reading.tree.folders) {
      const path = posix.join(folder, NAME);
      reading.add(path, (text) => {
        const { content, pointsTo } = followPointer(reading.tree, path, text);
        return folderRule(path, content, pointsTo);
      });
    }
    readSkills(reading, ".gemini/skills");
    for (const path of reading.filesUnder(COMMANDS, /\.toml$/)) readCommand(reading, path);
    readIgnoreFile(reading, IGNORE);
  },
  writer: {
    plan: (items, plan) => planFolderFiles(items.filter(isRule), NAME, plan),
    owns: isContextFile,
    importBase: (path) => (isContextFile(path) ? "file" : undefined),
  },
};

function readCommand(reading: Reading, path: string): void {
  reading.add(path, (text) => {
    const { prompt, description } = parseData(text, path);
    if (typeof prompt !== "string") throw new FileError('it is not TOML with a "prompt". Correct it.');
    const placeholders = [...new Set(prompt.match(INJECTION))];
    return itemAt(path, {
      type: "manual-prompt",
      // Gemini CLI calls `git/commit.toml` as /git:commit.
      promptName: path.slice(COMMANDS.length + 1, -".toml".length).replaceAll("/", "-"),
      content: prompt.replaceAll("{{args}}", () => "$ARGUMENTS"),
      metadata: {
        ...(typeof description === "string" && { description }),
        ...(placeholders.length > 0 && { placeholders }),
      },
    });
  });
}
