import type { Report, Severity } from "../../../engine/rule.ts";
import { counted, grouped, quoted } from "../../../engine/wording.ts";
import { LONGEST_CLAUDE_LISTING, LONGEST_DESCRIPTION, LONGEST_NAME } from "../skill-limits.ts";
import type { Entries } from "./entries.ts";
import type { SkillRole } from "./inventory.ts";

const OUTCOME = "so a tool that keeps to the Agent Skills specification skips the skill";

/** Claude Code forgives these, and a loose skill may be meant for it alone. */
function severityFor(role: SkillRole): Severity {
  return role === "skill" ? "error" : "warning";
}

/** Nothing for a list or a map, which is a fault of the front matter. */
function textOf(entries: Entries, key: string): string | undefined {
  const value = entries.value(key) ?? "";
  return typeof value === "object" ? undefined : entries.text(key) && String(value).trim();
}

/** `folderName` is empty for a skill in the root, which is named when it is installed. */
export function nameFaults(entries: Entries, role: SkillRole, folderName: string): Report[] {
  const [name, at, severity] = [textOf(entries, "name"), entries.spanOf("name"), severityFor(role)];
  if (name === undefined || (name === "" && role === "claude-skill")) return [];
  if (name === "") return [{ at, severity, message: `The front matter has no name, ${OUTCOME}` }];
  const flaw = flawOf(name);
  if (flaw) return [{ at, message: `The name ${quoted(name)} ${flaw}, ${OUTCOME}` }];
  return folderName === "" || name === folderName
    ? []
    : [
        {
          at,
          severity,
          message: `The name ${quoted(name)} is not that of its folder, ${quoted(folderName)}, ${OUTCOME}`,
        },
      ];
}

function flawOf(name: string): string | undefined {
  if (/[^a-z\d-]/.test(name)) return "has characters other than a-z, 0-9 and hyphens";
  if (/^-|-$|--/.test(name)) return "has a hyphen at an end, or two in a row";
  return name.length > LONGEST_NAME ? `is longer than ${LONGEST_NAME} characters` : undefined;
}

export function descriptionFaults(entries: Entries, role: SkillRole): Report[] {
  const description = textOf(entries, "description");
  if (description === undefined) return [];
  const [at, severity, length] = [entries.spanOf("description"), severityFor(role), [...description].length];
  const listed = length + [...(textOf(entries, "when_to_use") ?? "")].length;
  const fault = (message: string): Report[] => [{ at, severity, message }];
  if (role === "claude-skill" && listed > LONGEST_CLAUDE_LISTING)
    return fault(
      `Claude Code cuts the description, with when_to_use, at ${counted(LONGEST_CLAUDE_LISTING, "character")}, and it has ${grouped(listed)}`,
    );
  if (length > LONGEST_DESCRIPTION)
    return fault(
      `The description has ${counted(length, "character")} where ${grouped(LONGEST_DESCRIPTION)} are allowed, ${OUTCOME}`,
    );
  return length === 0 && role !== "claude-skill" ? fault(`The front matter has no description, ${OUTCOME}`) : [];
}
