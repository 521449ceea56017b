import { posix } from "node:path";
import { withoutBom } from "../../../workspace/files.ts";
import type { Format } from "../format.ts";
import { isRule, RULE_TYPES } from "../items.ts";
import { PERSONAL_FILE } from "../reading.ts";
import { entryAt } from "../tree.ts";
import { folderRule, planFolderFiles } from "./shared/folder-files.ts";
import { SHARED_SKILLS } from "./shared/skills.ts";

const NAME = "AGENTS.md";

export const agentsmd: Format = {
  id: "agentsmd",
  name: NAME,
  supports: RULE_TYPES,
  soleRuleName: "AGENTSMD",
  places: [NAME, "AGENTS.override.md", SHARED_SKILLS, ".codex/skills"],
  read(reading) {
    const { tree } = reading;
    for (const folder of tree.folders) {
      const path = posix.join(folder, NAME);
      reading.leaveOut(posix.join(folder, "AGENTS.local.md"), PERSONAL_FILE);
      if (entryAt(tree, path)?.isLink) reading.leaveOut(path, "it is a link. Convert the file that it leads to.");
      // Its text is handed on untouched, line ends and all.
      else reading.add(path, () => folderRule(path, withoutBom(tree.text(path))));
    }
  },
  writer: {
    plan: (items, plan) => planFolderFiles(items.filter(isRule), NAME, plan),
    owns: () => true,
    importBase: () => undefined,
  },
};
