import type { LocationLink, Position, PrepareRenameResult } from "vscode-languageserver";
import { oneLine } from "../document/one-line.ts";
import { redactSecrets } from "../engine/secrets/patterns.ts";
import { destinationAt } from "./buffers/destination.ts";
import type { Page } from "./buffers/page.ts";
import { renamedWords } from "./buffers/rename.ts";
import { identify } from "./documents.ts";
import { offsetOf, rangeOf, TOP_OF_FILE } from "./positions.ts";

export function definitionAt(page: Page, position: Position): LocationLink | undefined {
  const { analysis } = page.file;
  const destination = destinationAt(page, offsetOf(analysis, position));
  if (!destination) return undefined;
  const { origin, path, place } = destination;
  const range = place ? rangeOf(place.file.analysis, place.at) : TOP_OF_FILE;
  return {
    originSelectionRange: rangeOf(analysis, origin),
    targetUri: identify(place?.file ?? { path, buffer: page.tree.bufferAt(path) }).uri,
    targetRange: range,
    targetSelectionRange: range,
  };
}

export function prepareRename(page: Page, position: Position): PrepareRenameResult | null {
  const { analysis } = page.file;
  const words = renamedWords(page, offsetOf(analysis, position));
  if (!words) return null;
  const range = rangeOf(analysis, words);
  const placeholder = oneLine(analysis.document.slice(words));
  // Given a range alone, the client takes the words from its own buffer.
  return redactSecrets(placeholder) === placeholder ? { range, placeholder } : range;
}
