import type { Format } from "../format.ts";
import { ITEM_TYPES } from "../items.ts";
import { folderRule } from "./shared/folder-files.ts";
import { readIgnoreFile } from "./shared/ignore-files.ts";
import { readRules } from "./shared/rule-files.ts";
import { readCommands, readSkills } from "./shared/skills.ts";

const [RULES, IGNORE] = [".clinerules", ".clineignore"];

export const cline: Format = {
  id: "cline",
  name: "Cline",
  supports: ITEM_TYPES,
  places: [RULES, ".cline", IGNORE],
  read(reading) {
    // It is one file, or a folder of them.
    reading.add(RULES, (text) => folderRule(RULES, text));
    readRules(reading, {
      path: RULES,
      pattern: /\.(?:md|txt)$/,
      nests: false,
      except: ["workflows", "hooks", "skills"],
      activation(fields) {
        if (!fields.isList("paths")) return "always";
        return fields.globs("paths").length > 0 ? fields.globs("paths") : "manual";
      },
    });
    readCommands(reading, `${RULES}/workflows`);
    for (const place of [".cline/skills", `${RULES}/skills`]) readSkills(reading, place);
    readIgnoreFile(reading, IGNORE);
  },
};
