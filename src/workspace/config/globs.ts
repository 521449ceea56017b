import picomatch from "picomatch";
import { isInside, relativePath } from "../paths.ts";

/**
 * Tests absolute paths against a config's globs, as .gitignore would: a glob without a slash matches at any depth,
 * a folder stands for all in it, `!` takes files back, and the last match wins.
 */
export function globMatcher(globs: string | readonly string[], folder: string): (path: string) => boolean {
  const verdictOn = globVerdicts(globs, folder);
  return (path) => verdictOn(path) === true;
}

/** The same, but false only for a path that is taken back, and nothing for one that no glob matches. */
export function globVerdicts(globs: string | readonly string[], folder: string): (path: string) => boolean | undefined {
  const tests = [globs].flat().map((written) => {
    const glob = written
      .replace(/^!/, "")
      .replace(/\\(?=[\w*])/g, "/")
      .replace(/(?<!\/)\/+$/, "");
    const pattern = glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`;
    return {
      isNegated: written.startsWith("!"),
      matches: picomatch([pattern || "**", `${pattern}/**`], { dot: true }),
    };
  });
  return (path) => {
    if (tests.length === 0 || !isInside(folder, path)) return undefined;
    const route = relativePath(folder, path);
    const last = tests.findLast(({ matches }) => matches(route));
    return last && !last.isNegated;
  };
}
