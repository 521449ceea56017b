import { rmSync } from "node:fs";
import { explainFailure, FileError } from "../errors.ts";
import { bytesOf, isChanged, type Revision } from "./revision.ts";
import { requireWritable, writeFile } from "./write.ts";

/** Writes all or none: each file is checked first, and if one still fails, those before it are put back. */
export function saveAll(revisions: readonly Revision[]): void {
  const changed = revisions.filter(isChanged);
  for (const revision of changed)
    if (revision.file.exists) blaming(revisions, revision, () => requireWritable(revision.file.path));

  const written: Revision[] = [];
  try {
    for (const revision of changed) {
      blaming(revisions, revision, () => save(revision));
      written.push(revision);
    }
  } catch (error) {
    const kept = written.filter((revision) => !putBack(revision)).map(({ file }) => file.name);
    if (kept.length === 0) throw error;
    throw new FileError(`${explainFailure(error)} The edit could not be taken back in ${kept.join(", ")}.`);
  }
}

/** Throws unless each file's encoding can hold its new text. */
export function requireEncodable(revisions: readonly Revision[]): void {
  for (const revision of revisions) blaming(revisions, revision, () => bytesOf(revision));
}

function blaming([edited]: readonly Revision[], revision: Revision, action: () => void): void {
  try {
    action();
  } catch (error) {
    if (revision === edited) throw error;
    throw new FileError(`${revision.file.name} links to it and cannot be written: ${explainFailure(error)}`);
  }
}

function putBack(revision: Revision): boolean {
  const { exists, path, saved } = revision.file;
  try {
    if (exists) writeFile(path, saved.bytes, bytesOf(revision));
    else rmSync(path);
    return true;
  } catch {
    return false;
  }
}

function save(revision: Revision): void {
  const { file } = revision;
  writeFile(file.path, bytesOf(revision), file.exists ? file.saved.bytes : "nothing");
}
