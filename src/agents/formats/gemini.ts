import { posix } from "node:path";
import type { Format } from "../format.ts";
import { isRule, RULE_TYPES } from "../items.ts";
import { folderRule, followPointer, planFolderFiles } from "./shared/folder-files.ts";

const NAME = "GEMINI.md";

export const gemini: Format = {
  id: "gemini",
  name: "Gemini CLI",
  supports: RULE_TYPES,
  soleRuleName: "GEMINI",
  read(reading) {
    for (const folder of reading.tree.folders) {
      const path = posix.join(folder, NAME);
      reading.add(path, (text) => {
        const { content, pointsTo } = followPointer(reading.tree, path, text);
        return folderRule(path, content, pointsTo);
      });
    }
  },
  writer: {
    plan: (items, plan) => planFolderFiles(items.filter(isRule), NAME, plan),
    owns: () => true,
    importBase: () => "file",
  },
};
