import type { Format } from "../format.ts";
import { ITEM_TYPES } from "../items.ts";
import { readIgnoreFile } from "./ignore-files.ts";
import { folderRule, readRules } from "./rule-files.ts";
import { readCommands, readSkills } from "./skill-files.ts";

const [RULES, IGNORE] = [".clinerules", ".clineignore"];

export const cline: Format = {
  id: "cline",
  name: "Cline",
  supports: ITEM_TYPES,
  places: [RULES, ".cline", IGNORE],
  read(scan) {
    // It is one file, or a folder of them.
    scan.add(RULES, (text) => folderRule(RULES, text));
    readRules(scan, {
      path: RULES,
      pattern: /\.(?:md|txt)$/,
      nests: false,
      except: ["workflows", "hooks", "skills"],
      activation(fields) {
        if (!fields.isList("paths")) return "always";
        return fields.globs("paths").length > 0 ? fields.globs("paths") : "manual";
      },
    });
    readCommands(scan, `${RULES}/workflows`);
    for (const place of [".cline/skills", `${RULES}/skills`]) readSkills(scan, place);
    readIgnoreFile(scan, IGNORE);
  },
};
