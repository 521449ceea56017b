import { adjusted } from "./features.ts";
import { github } from "./github.ts";
import { variantOf } from "./target.ts";

export const npm = variantOf(github, {
  id: "npm",
  label: "npm",
  description: "A package's README on npmjs.com, which GitHub's API renders",
  evidence: { level: "documented", source: "npm's documentation" },
  features: adjusted(github.features, { refuses: ["dollar-math", "display-math", "github-math"] }),
  doubtful: ["dollar-math", "display-math", "github-math"],
  lowersFragmentsOn: undefined,
  links: "repository",
});
