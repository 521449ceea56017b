import type { Format } from "../format.ts";
import { ITEM_TYPES } from "../items.ts";
import { readIgnoreFile } from "./ignore-files.ts";
import { folderRule, readRules } from "./rule-files.ts";
import { readCommands, readSkills, SHARED_SKILLS } from "./skill-files.ts";

const IGNORE = ".codeiumignore";

export const windsurf: Format = {
  id: "windsurf",
  name: "Windsurf",
  supports: ITEM_TYPES,
  places: [".windsurfrules", ".windsurf", ".devin", IGNORE, SHARED_SKILLS],
  read(scan) {
    scan.add(".windsurfrules", (text) => folderRule(".windsurfrules", text));
    for (const path of [".windsurf/rules", ".devin/rules"]) {
      readRules(scan, {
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
    readSkills(scan, ".windsurf/skills");
    readCommands(scan, ".windsurf/workflows");
    readIgnoreFile(scan, IGNORE);
  },
};
