import { dirname } from "node:path";
import { github } from "../../targets/github.ts";
import { Targets } from "../../targets/targets.ts";
import type { Packages } from "./packages.ts";
import type { Sites } from "./sites.ts";

/** `byName` is what the file's name selects. It stands, except that a site may be built on MDX. */
export function detectTargets(path: string, byName: Targets, sites: Sites, packages: Packages): Targets {
  const built = sites.of(path)?.target;
  if (byName.origin === "inferred")
    return built && (built.id === byName.all[0].id || (built.readsMdx && byName.all[0].grammar === "mdx"))
      ? new Targets([built], "detected")
      : byName;
  if (built) return new Targets([built], "detected");
  const registries = packages.registriesOf(path);
  return registries.length > 0 ? new Targets([github, ...registries], "detected") : byName;
}

/** A target that the user names is the one that the site around the file has configured. */
export function asConfigured(named: Targets, path: string, sites: Sites): Targets {
  const around = sites.around(dirname(path));
  return named.mapped((target) => around.find((site) => site.target?.id === target.id)?.target ?? target);
}
