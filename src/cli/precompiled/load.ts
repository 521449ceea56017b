import { createRequire } from "node:module";
import type { Script } from "node:vm";

// Imported as a module, a built-in evaluates all its lazy parts.
const requireBuiltin = createRequire(import.meta.url);
const { readFileSync } = requireBuiltin("node:fs") as typeof import("node:fs");
const { dirname, join } = requireBuiltin("node:path") as typeof import("node:path");
const { fileURLToPath } = requireBuiltin("node:url") as typeof import("node:url");
const vm = requireBuiltin("node:vm") as typeof import("node:vm");

export const CACHE_ENDING = ".bytecode";

/** By path: all that has been loaded. */
export const chunks = new Map<string, { readonly script: Script; readonly module: { exports: unknown } }>();

/**
 * Loads a CommonJS chunk with the bytecode that the build saved beside it, since compiling takes longer than checking
 * a file. V8 refuses the bytecode of another version of itself, and then compiles as usual.
 */
export function loadPrecompiled<T>(place: URL | string): T {
  const path = typeof place === "string" ? place : fileURLToPath(place);
  const known = chunks.get(path);
  if (known) return known.module.exports as T;
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(path, "utf8")}\n})`;
  const script = new vm.Script(source, { filename: path, ...bytecodeOf(path) });
  const module = { exports: {} };
  chunks.set(path, { script, module });
  const requireOther = createRequire(path);
  const require = (name: string): unknown =>
    name.startsWith("./") ? loadPrecompiled(join(dirname(path), name)) : requireOther(name);
  script.runInThisContext()(module.exports, require, module, path, dirname(path));
  return module.exports as T;
}

function bytecodeOf(path: string): { cachedData?: Buffer } {
  try {
    return { cachedData: readFileSync(path + CACHE_ENDING) };
  } catch {
    return {};
  }
}
