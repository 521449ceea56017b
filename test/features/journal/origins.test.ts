import { expect, it } from "vitest";
import { workspace } from "../../support/workspace.ts";

it("shortens a config's path with ~ only inside the home folder", () => {
  const config = "profile: portable\n";
  const space = workspace({
    "project/a.md": "# A\n",
    ".home/proofmark/config.yaml": config,
    ".home2/proofmark/config.yaml": config,
  });
  const sourceIn = (folder) =>
    space
      .json("status", { cwd: "project", env: { XDG_CONFIG_HOME: space.path(folder) } })
      .docSets[0].settings.find(({ key }) => key === "profile").from;
  expect(sourceIn(".home")).toBe("~/proofmark/config.yaml");
  expect(sourceIn(".home2")).toBe(space.path(".home2/proofmark/config.yaml"));
});
