import { posix } from "node:path";
import { withoutBom } from "../../../workspace/files.ts";
import type { Format } from "../format.ts";
import { PERSONAL_FILE } from "../format.ts";
import { isRule, RULE_TYPES } from "../items.ts";
import { entryAt } from "../tree.ts";
import { folderRule, planFolderFiles } from "./rule-files.ts";
import { SHARED_SKILLS } from "./skill-files.ts";

const NAME = "AGENTS.md";

export const agentsmd: Format = {
  id: "agentsmd",
  name: NAME,
  supports: RULE_TYPES,
  soleRuleName: "AGENTSMD",
  places: [NAME, "AGENTS.override.md", SHARED_SKILLS, ".codex/skills"],
  read(scan) {
    const { tree } = scan;
    for (const folder of tree.folders) {
      const path = posix.join(folder, NAME);
      scan.leaveOut(posix.join(folder, "AGENTS.local.md"), PERSONAL_FILE);
      if (entryAt(tree, path)?.isLink) scan.leaveOut(path, "it is a link. Convert the file that it leads to.");
      // Its text is handed on untouched, line ends and all.
      else scan.add(path, () => folderRule(path, withoutBom(tree.text(path))));
    }
  },
  writer: {
    plan: (items, plan) => planFolderFiles(items.filter(isRule), NAME, plan),
    owns: () => true,
    importBase: () => undefined,
  },
};
