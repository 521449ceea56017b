import { createRequire } from "node:module";
import type { Script } from "node:vm";

// `import` would run every lazy getter of a built-in, such as `fs.promises`, which slows each start.
const requireBuiltin = createRequire(import.meta.url);
const { readFileSync } = requireBuiltin("node:fs") as typeof import("node:fs");
const { dirname, join } = requireBuiltin("node:path") as typeof import("node:path");
const { fileURLToPath } = requireBuiltin("node:url") as typeof import("node:url");
const { crc32 } = requireBuiltin("node:zlib") as typeof import("node:zlib");
const vm = requireBuiltin("node:vm") as typeof import("node:vm");

export const BYTECODE_EXTENSION = ".bytecode";

/** Every chunk that has been loaded, by its path. */
export const chunks = new Map<string, { readonly script: Script; readonly module: { exports: unknown } }>();

/**
 * Loads a CommonJS chunk with the bytecode that the build saved beside it, since compiling takes longer than checking
 * a file. V8 refuses the bytecode of another version of itself, and then compiles as usual.
 */
export function loadPrecompiled<T>(file: URL | string): T {
  const path = typeof file === "string" ? file : fileURLToPath(file);
  const known = chunks.get(path);
  if (known) return known.module.exports as T;
  const script = new ChecksummedScript(path, readFileSync(path));
  const module = { exports: {} };
  chunks.set(path, { script, module });
  const requireOther = createRequire(path);
  const require = (name: string): unknown =>
    name.startsWith("./") ? loadPrecompiled(join(dirname(path), name)) : requireOther(name);
  script.runInThisContext()(module.exports, require, module, path, dirname(path));
  return module.exports as T;
}

const CHECKSUM_BYTES = 4;

/**
 * Its bytecode ends in a checksum of itself and the source. V8 compares only the source's length, so it would run the
 * old code of a patched file, and it crashes on damaged bytecode.
 */
class ChecksummedScript extends vm.Script {
  constructor(
    path: string,
    private readonly code: Buffer,
  ) {
    const source = `(function (exports, require, module, __filename, __dirname) {${code.toString()}\n})`;
    super(source, { filename: path, ...savedBytecode(path, code) });
  }

  override createCachedData(): Buffer<ArrayBuffer> {
    const bytecode = super.createCachedData();
    return Buffer.concat([bytecode, checksumOf(this.code, bytecode)]);
  }
}

function checksumOf(code: Buffer, bytecode: Buffer): Buffer {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(bytecode, crc32(code)));
  return checksum;
}

function savedBytecode(path: string, code: Buffer): { cachedData?: Buffer } {
  try {
    const saved = readFileSync(path + BYTECODE_EXTENSION);
    const cachedData = saved.subarray(0, -CHECKSUM_BYTES);
    return checksumOf(code, cachedData).equals(saved.subarray(-CHECKSUM_BYTES)) ? { cachedData } : {};
  } catch {
    return {};
  }
}
