import { createRequire } from "node:module";
import type { Script } from "node:vm";

// Imported as a module, a built-in evaluates all its lazy parts.
const requireBuiltin = createRequire(import.meta.url);
const { readFileSync } = requireBuiltin("node:fs") as typeof import("node:fs");
const { dirname, join } = requireBuiltin("node:path") as typeof import("node:path");
const { fileURLToPath } = requireBuiltin("node:url") as typeof import("node:url");
const { crc32 } = requireBuiltin("node:zlib") as typeof import("node:zlib");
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
  const script = new SealedScript(path, readFileSync(path));
  const module = { exports: {} };
  chunks.set(path, { script, module });
  const requireOther = createRequire(path);
  const require = (name: string): unknown =>
    name.startsWith("./") ? loadPrecompiled(join(dirname(path), name)) : requireOther(name);
  script.runInThisContext()(module.exports, require, module, path, dirname(path));
  return module.exports as T;
}

const SEAL_BYTES = 4;

/**
 * Its bytecode ends in a checksum of itself and the source. V8 compares only the source's length, so it would run the
 * old code of a patched file, and it crashes on damaged bytecode.
 */
class SealedScript extends vm.Script {
  constructor(
    path: string,
    private readonly code: Buffer,
  ) {
    const source = `(function (exports, require, module, __filename, __dirname) {${code.toString()}\n})`;
    super(source, { filename: path, ...bytecodeOf(path, code) });
  }

  override createCachedData(): Buffer<ArrayBuffer> {
    const bytecode = super.createCachedData();
    return Buffer.concat([bytecode, sealOf(this.code, bytecode)]);
  }
}

function sealOf(code: Buffer, bytecode: Buffer): Buffer {
  const seal = Buffer.alloc(SEAL_BYTES);
  seal.writeUInt32LE(crc32(bytecode, crc32(code)));
  return seal;
}

function bytecodeOf(path: string, code: Buffer): { cachedData?: Buffer } {
  try {
    const saved = readFileSync(path + CACHE_ENDING);
    const cachedData = saved.subarray(0, -SEAL_BYTES);
    return sealOf(code, cachedData).equals(saved.subarray(-SEAL_BYTES)) ? { cachedData } : {};
  } catch {
    return {};
  }
}
