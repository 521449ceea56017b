import { createHash } from "node:crypto";

/** The SHA-256 in hex, or its first `digits`. */
export function digestOf(content: string | Uint8Array, digits?: number): string {
  return createHash("sha256").update(content).digest("hex").slice(0, digits);
}
