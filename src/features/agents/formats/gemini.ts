import { posix } from "node:path";
import { parseData } from "../../../workspace/data.ts";
import { FileError } from "../../../workspace/errors.ts";
import type { Format, Scan } from "../format.ts";
import { isRule, itemAt, RULE_TYPES } from "../items.ts";
import { readIgnoreFile } from "./ignore-files.ts";
import { folderRule, followPointer, planFolderFiles } from "./rule-files.ts";
import { readSkills, SHARED_SKILLS } from "./skill-files.ts";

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
  read(scan) {
    for (const folder of scan.tree.folders) {
      const path = posix.join(folder, NAME);
      scan.add(path, (text) => {
        const { content, pointsTo } = followPointer(scan.tree, path, text);
        return folderRule(path, content, pointsTo);
      });
    }
    readSkills(scan, ".gemini/skills");
    for (const path of scan.filesUnder(COMMANDS, /\.toml$/)) readCommand(scan, path);
    readIgnoreFile(scan, IGNORE);
  },
  writer: {
    plan: (items, plan) => planFolderFiles(items.filter(isRule), NAME, plan),
    owns: isContextFile,
    importBase: (path) => (isContextFile(path) ? "file" : undefined),
  },
};

function readCommand(scan: Scan, path: string): void {
  scan.add(path, (text) => {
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
