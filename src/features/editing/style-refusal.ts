import type { PlacedFinding } from "../../edit/lint.ts";
import { profileNamed } from "../../text/options.ts";
import type { Project } from "../../workspace/project.ts";

/** The profile of the file at `path`, if some of the errors are errors only by its choice of style. */
export function profileBehind(project: Project, path: string, findings: readonly PlacedFinding[]): string | undefined {
  const { flags, defaultProfile } = project.options;
  const name = flags.profile ?? project.configs.settingsFor(path).options.profile ?? defaultProfile;
  const always = profileNamed("recommended").rules;
  const added = new Set(profileNamed(name).rules.flatMap((rule) => (always.includes(rule) ? [] : rule.id)));
  return findings.some(({ rule, severity }) => severity === "error" && added.has(rule)) ? name : undefined;
}
