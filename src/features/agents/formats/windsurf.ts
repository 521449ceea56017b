import type { Format } from "../format.ts";
import { ITEM_TYPES } from "../items.ts";
import { folderRule } from "./shared/folder-files.ts";
import { readIgnoreFile } from "./shared/ignore-files.ts";
import { readRules } from "./shared/rule-files.ts";
import { readCommands, readSkills, SHARED_SKILLS } from "./shared/skills.ts";

const IGNORE = ".codeiumignore";

export const windsurf: Format = {
  id: "windsurf",
  name: "Windsurf",
  supports: ITEM_TYPES,
  places: [".windsurfrules", ".windsurf", ".devin", IGNORE, SHARED_SKILLS],
  read(reading) {
    reading.add(".windsurfrules", (text) => folderRule(".windsurfrules", text));
    for (const path of [".windsurf/rules", ".devin/rules"]) {
      readRules(reading, {
        path,
        pattern: /\.md$/,
        nests: true,
        activation(fields) {
          const [trigger, globs] = [fields.text("trigger").replace(/(?<!\s)\s+#.*/, ""), fields.globs("globs")];
          if (trigger === "always_on") return "always";
          if (trigger === "model_decision") return "on-request";
          // Where the trigger is missing or unknown, the narrowest reading is the safe one.
          return trigger !== "manual" && globs.length > 0 ? globs : "manual";
        },
      });
    }
    readSkills(reading, ".windsurf/skills");
    readCommands(reading, ".windsurf/workflows");
    readIgnoreFile(reading, IGNORE);
  },
};
