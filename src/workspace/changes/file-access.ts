import { fchmodSync, fchownSync, realpathSync, type Stats } from "node:fs";
import { createRequire } from "node:module";
import { memoised } from "../memo.ts";

/** What is used of `@napi-rs/xattr`, which is optional. */
interface ExtendedAttributes {
  listAttributesSync(path: string): string[];
  getAttributeSync(path: string, name: string): Buffer | null;
  setAttributeSync(path: string, name: string, value: Uint8Array): void;
  removeAttributeSync(path: string, name: string): void;
}

/** Only Linux keeps a file's ACL among its extended attributes. Elsewhere it cannot be read from here. */
const attributesOn = memoised((platform: string): ExtendedAttributes | undefined => {
  try {
    return platform === "linux" ? createRequire(import.meta.url)("@napi-rs/xattr") : undefined;
  } catch {
    return undefined;
  }
});

const ACL = "system.posix_acl_access";
/** An ACL is a version, then entries of a 16-bit tag, 16 bits of permissions and an id. */
const [ACL_HEADER_BYTES, ACL_ENTRY_BYTES] = [4, 8];
const [NAMED_USER, OWNING_GROUP, NAMED_GROUP] = [0x02, 0x04, 0x08];

/**
 * The mode that, with no ACL, lets in nobody whom the file shuts out. Under an ACL the group bits are only its mask,
 * and a user or group that it names may have less than the others.
 */
export function plainModeOf(path: string, { mode }: Stats): number {
  if (process.platform !== "linux") return mode;
  const attributes = attributesOn(process.platform);
  // There is no telling whether the group bits are a mask, so the group gets what everybody has.
  if (!attributes) return mode & (~0o070 | ((mode & 0o007) << 3));
  const acl = aclOf(attributes, path);
  if (!acl) return mode;
  const mask = (mode >> 3) & 0o7;
  let [group, others] = [mask, mode & 0o7];
  for (let at = ACL_HEADER_BYTES; at < acl.length; at += ACL_ENTRY_BYTES) {
    const [tag, allowed] = [acl.readUInt16LE(at), acl.readUInt16LE(at + 2) & mask];
    if (tag === NAMED_USER || tag === OWNING_GROUP) group &= allowed;
    if (tag === NAMED_USER || tag === NAMED_GROUP) others &= allowed;
  }
  return (mode & ~0o077) | (group << 3) | others;
}

function aclOf(attributes: ExtendedAttributes, path: string): Buffer | null {
  // The package does not follow a symbolic link.
  const real = realpathSync(path);
  try {
    return attributes.getAttributeSync(real, ACL);
  } catch {
    // A disk without extended attributes has no ACL.
    return null;
  }
}

export interface OpenFile {
  readonly path: string;
  readonly descriptor: number;
}

/**
 * Gives a private new file the owner, group, ACL, extended attributes and mode of the file at `original`, and says
 * whether all of that was done. The mode comes last, so that the new file is never open to more people than the old.
 */
export function copyAccess(original: string, { uid, gid, mode }: Stats, { path, descriptor }: OpenFile): boolean {
  const attributes = attributesOn(process.platform);
  if (!attributes) return false;
  try {
    fchownSync(descriptor, uid, gid);
    const names = attributes.listAttributesSync(original);
    // Such as the ACL that a folder hands down to each new file.
    for (const name of attributes.listAttributesSync(path))
      if (!names.includes(name)) attributes.removeAttributeSync(path, name);
    for (const name of names) {
      const value = attributes.getAttributeSync(original, name);
      if (!value) return false;
      if (!attributes.getAttributeSync(path, name)?.equals(value)) attributes.setAttributeSync(path, name, value);
    }
    fchmodSync(descriptor, mode & 0o7777);
    return true;
  } catch {
    // Only root may give a file away, or set some attributes.
    return false;
  }
}
