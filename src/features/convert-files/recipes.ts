import { dirname, resolve } from "node:path";
import { unknownName } from "../../engine/option-error.ts";
import { quoted } from "../../engine/wording.ts";
import { Boundary } from "../../workspace/boundary.ts";
import { UsageError } from "../../workspace/errors.ts";
import type { Project } from "../../workspace/project.ts";
import type { Request } from "./job.ts";

const PATH_KEYS = ["out_dir", "reference_doc"];

/** The flags on top of a recipe of the working folder's config. */
export function withRecipe(project: Project, name: string | undefined, flags: Request): Request {
  if (name === undefined) return flags;
  const recipes = new Map(
    project.configs.runLayers.flatMap(({ data, folder }) =>
      Object.entries(data.recipes ?? {}).map(([key, recipe]) => [key, { recipe, folder }] as const),
    ),
  );
  const found = recipes.get(name);
  if (recipes.size === 0)
    throw new UsageError(`there is no recipe ${quoted(name)}. Add it under "recipes" in .proofmark.yaml.`);
  if (!found) throw unknownName("recipe", name, [...recipes.keys()]);

  const namesPlace = flags.output !== undefined || flags.outDir !== undefined || flags.write === true;
  const outDir = found.recipe?.out_dir;
  if (!namesPlace && outDir && !isInProject(project, resolve(found.folder, outDir)))
    throw new UsageError(
      `the out_dir of the recipe ${quoted(name)}, ${quoted(outDir)}, leads out of the project or into .git. Change it, or name the folder with --out-dir.`,
    );
  const fromRecipe = Object.entries(found.recipe ?? {})
    .filter(([key, value]) => value !== null && !(namesPlace && key === "out_dir"))
    .map(([key, value]) => [
      key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
      PATH_KEYS.includes(key) ? resolve(found.folder, value) : value,
    ]);
  return Object.fromEntries([...fromRecipe, ...Object.entries(flags).filter(([, value]) => value !== undefined)]);
}

/** A config may come with a stranger's repository. One that the user named brings its own project. */
function isInProject(project: Project, path: string): boolean {
  const { configPath } = project.options;
  const folder = configPath && dirname(resolve(project.cwd, configPath));
  const roots = [project.root, ...(folder ? [project.rootOf(folder) ?? folder] : [])];
  return roots.some((root) => new Boundary(root).holds(path));
}
