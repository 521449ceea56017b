import { defineRule, type Report, type Severity } from "../../engine/rule.ts";
import type { Use } from "../../engine/surroundings.ts";
import { counted, quoted, withThousands } from "../../engine/wording.ts";
import { readFrontMatter } from "./agent-front-matter.ts";
import type { LocatedFields } from "./fields.ts";
import { checkFile, isSkillFile, splitPath } from "./instruction-file.ts";

/** In characters, by the Agent Skills specification. */
export const MAX_SKILL_NAME = 64;
const MAX_DESCRIPTION = 1024;
/** Where Claude Code cuts a description together with its `when_to_use`. */
export const MAX_CLAUDE_LISTING = 1536;

const SKILL = ".agents/skills/pdf-forms/SKILL.md";
const SKILL_HEAD = "---\nname: pdf-forms\ndescription: Fills PDF forms.\n---\n";

const OUTCOME = "so a tool that keeps to the Agent Skills specification skips the skill";

export const skillName = defineRule({
  id: "skill-name",
  severity: "error",
  cause: "other",
  fixes: [],
  summary: "A skill's name that the Agent Skills specification refuses",
  why: "A name has 1 to 64 of a-z, 0-9 and single inner hyphens, and is that of the skill's folder. Tools that keep to the specification skip any other skill. Claude Code needs no name.",
  examples: [{ path: SKILL, bad: SKILL_HEAD.replace("pdf-forms", "PDF Forms"), good: SKILL_HEAD }],
  check: checkEachSkill(nameFault),
});

export const skillDescription = defineRule({
  id: "skill-description",
  severity: "error",
  cause: "other",
  fixes: [],
  summary: "A skill's description that is missing or too long",
  why: "It is all that the model sees when it chooses a skill. The Agent Skills specification asks for 1 to 1,024 characters. Claude Code needs none, and cuts it, with `when_to_use`, at 1,536.",
  examples: [{ path: SKILL, bad: "---\nname: pdf-forms\n---\n", good: SKILL_HEAD }],
  check: checkEachSkill(descriptionFault),
});

function checkEachSkill(find: (fields: LocatedFields, skill: Use) => Report | undefined): ReturnType<typeof checkFile> {
  return checkFile((document, { uses }) =>
    uses.filter(isSkillFile).flatMap((skill) => {
      const reading = readFrontMatter(document, skill.role);
      return reading && !reading.unreadable ? (find(reading.fields, skill) ?? []) : [];
    }),
  );
}

function nameFault(fields: LocatedFields, skill: Use): Report | undefined {
  const [name, at, severity] = [textOf(fields, "name"), fields.spanOf("name"), severityFor(skill)];
  if (name === undefined || (name === "" && skill.role === "claude-skill")) return undefined;
  if (name === "") return { at, severity, message: `The front matter has no name, ${OUTCOME}` };
  const flaw = flawOf(name);
  if (flaw) return { at, message: `The name ${quoted(name)} ${flaw}, ${OUTCOME}` };
  // A skill in the root gets its folder only when it is installed.
  const folderName = splitPath(splitPath(skill.path).folder).name;
  if (folderName === "" || name === folderName) return undefined;
  const message = `The name ${quoted(name)} is not that of its folder, ${quoted(folderName)}, ${OUTCOME}`;
  return { at, severity, message };
}

function flawOf(name: string): string | undefined {
  if (/[^a-z\d-]/.test(name)) return "has characters other than a-z, 0-9 and hyphens";
  if (/^-|-$|--/.test(name)) return "has a hyphen at an end, or two in a row";
  return name.length > MAX_SKILL_NAME ? `is longer than ${MAX_SKILL_NAME} characters` : undefined;
}

function descriptionFault(fields: LocatedFields, skill: Use): Report | undefined {
  const description = textOf(fields, "description");
  if (description === undefined) return undefined;
  const fault = (message: string): Report => ({
    at: fields.spanOf("description"),
    severity: severityFor(skill),
    message,
  });
  const isForClaude = skill.role === "claude-skill";
  const { length } = [...description];
  const listed = length + [...(textOf(fields, "when_to_use") ?? "")].length;
  if (isForClaude && listed > MAX_CLAUDE_LISTING)
    return fault(
      `Claude Code cuts the description, with when_to_use, at ${counted(MAX_CLAUDE_LISTING, "character")}, and it has ${withThousands(listed)}`,
    );
  if (length > MAX_DESCRIPTION)
    return fault(
      `The description has ${counted(length, "character")} where ${withThousands(MAX_DESCRIPTION)} are allowed, ${OUTCOME}`,
    );
  return length === 0 && !isForClaude ? fault(`The front matter has no description, ${OUTCOME}`) : undefined;
}

/** Nothing for a list or a map, which `agent-front-matter` reports. */
function textOf(fields: LocatedFields, key: string): string | undefined {
  const value = fields.value(key) ?? "";
  return typeof value === "object" ? undefined : fields.text(key) && String(value).trim();
}

/** Claude Code forgives these faults, and a loose skill may be meant for it alone. */
function severityFor({ role }: Use): Severity {
  return role === "skill" ? "error" : "warning";
}
