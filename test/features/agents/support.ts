import { readdirSync } from "node:fs";
import { AgentsEngine } from "../../../src/features/agents/index.ts";
import { workspace } from "../../support/workspace.ts";

export const engine = new AgentsEngine();

export function project(files) {
  const space = workspace(files);
  return {
    ...space,
    convert: (source, target, options) => engine.convert({ source, target, root: space.root, ...options }),
    items: async (id) => (await engine.discover(id, space.root)).items,
    files: (folder = ".") =>
      readdirSync(space.path(folder), { recursive: true, withFileTypes: true })
        .filter((entry) => !entry.isDirectory())
        .map((entry) => `${entry.parentPath}/${entry.name}`.slice(space.root.length + 1))
        .filter((path) => !path.startsWith(".git/"))
        .sort(),
  };
}

export const codes = ({ warnings }) => warnings.map(({ code }) => code);

export const mdc = (head, body = "Body.") => `---\n${head}\n---\n\n${body}\n`;
