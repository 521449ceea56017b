import { posix } from "node:path";
import { applyEdits, type Edit, remove, replace } from "../../../document/edit.ts";
import { span } from "../../../document/span.ts";
import type { Format, Plan, PlannedFile } from "../format.ts";
import { trimmed } from "../front-matter.ts";
import { type Item, isIgnoredByGit, originOf } from "../items.ts";
import { folderOf } from "../paths.ts";
import { FILE_PREFIX, type Reference, referencesIn, resolveReference } from "../references.ts";
import { entryAt, type RootTree, readText } from "../tree.ts";

/** Files whose tool loads what an `@path` in them names. */
const EXPANDS_IMPORTS = /(?:^|\/)(?:(?:CLAUDE|GEMINI)\.md$|\.claude\/|\.cursorrules$)|\.mdc$/;
const MAX_HOPS = 5;

/** A text on its way from one file to another. */
interface Move {
  readonly text: string;
  readonly origin: string;
  readonly destination: string;
  readonly item: Item;
  /** How many imports were inlined on the way to it. */
  readonly hops: number;
}

/** Keeps the paths in an item's text leading to the same files from its new place. */
export class Relocator {
  /** Where each source goes. */
  private readonly moves = new Map<string, string>();

  constructor(
    private readonly plan: Plan,
    private readonly format: Format,
    private readonly source: RootTree,
    private readonly target: RootTree,
  ) {
    for (const { path, items, copyOf, isEdited } of plan.files) {
      if (isEdited) continue;
      for (const moved of copyOf ? [copyOf] : items.flatMap((item) => item.sourcePath ?? []))
        this.moves.set(moved, path);
      const [skillFile] = items;
      if (!copyOf && path.endsWith("/SKILL.md") && skillFile?.sourcePath?.endsWith("/SKILL.md"))
        this.moves.set(folderOf(skillFile.sourcePath), folderOf(path));
    }
  }

  contentOf(item: Item, file: PlannedFile): string {
    const origin = originOf(item);
    if (origin === undefined) return item.content;
    return this.moved({ text: trimmed(item.content), origin, destination: file.path, item, hops: 0 });
  }

  private moved(move: Move): string {
    return applyEdits(
      move.text,
      referencesIn(move.text).flatMap((reference) => this.editOf(reference, move) ?? []),
    );
  }

  private editOf(reference: Reference, move: Move): Edit | undefined {
    const { text, origin, destination } = move;
    const found = resolveReference(this.source, origin, reference);
    const isImport = reference.form === "import";
    if (found === undefined) {
      // What led nowhere, or was meant from the root, is left as it is, unless it would now import its own file.
      const importsItself =
        isImport && origin !== destination && posix.join(folderOf(destination), reference.path) === destination;
      return importsItself ? remove(span(reference.start - 1, reference.start)) : undefined;
    }
    const path = this.placeOf(found, origin);
    if (isImport && path === destination && found !== origin)
      return replace(span(reference.start - 1, reference.end), this.inlined(found, move));

    const importBase = this.format.writer?.importBase(destination);
    if (path === found && !this.moves.has(found) && !entryAt(this.target, path))
      this.plan.warn(
        "orphan-path-ref",
        move.item,
        `it refers to ${path}, which is not in the target's root. Copy that too.`,
      );
    if (isImport && !importBase && EXPANDS_IMPORTS.test(origin))
      this.plan.warn(
        "scope-changed",
        move.item,
        `${this.format.name} does not load what @${reference.path} names in ${destination}, so the agent must open it itself.`,
      );
    if (reference.form === "mdc" && destination.endsWith(".mdc"))
      return path === found ? undefined : replace(reference, `mdc:${asLink(path)}`);
    const base = isImport && importBase === "root" ? "" : folderOf(destination);
    const isAlreadyRight =
      reference.form !== "mdc" && posix.join(base, reference.path).replace(/\/$/, "") === (path || ".");
    return isAlreadyRight ? undefined : respelled(reference, base, path, text);
  }

  /** What replaces an import of the destination itself: the imported text, or a bare name if that is there already. */
  private inlined(imported: string, move: Move): string {
    if (this.moves.has(imported) || move.hops === MAX_HOPS || !this.mayInline(imported, move.item))
      return posix.basename(move.destination);
    return this.moved({
      ...move,
      text: trimmed(readText(this.source, imported)),
      origin: imported,
      hops: move.hops + 1,
    });
  }

  /** Not if the output, which is as open as the item, would show a private or ignored file to more people. */
  private mayInline(path: string, item: Item): boolean {
    const { source } = this;
    const readers = (item.metadata?.mode ?? 0o666) & 0o044;
    const isAsOpen =
      source.real(path) !== undefined &&
      (source.mode(path) & readers) === readers &&
      (isIgnoredByGit(item) || source.ignoredSources([path]).size === 0);
    if (!isAsOpen)
      this.plan.warn(
        "skipped",
        item,
        `the text of ${path}, which it imports, is left out: that file is private, kept out of git, or outside the root.`,
      );
    return isAsOpen;
  }

  /** A path in a skill's folder moves with it. */
  private placeOf(found: string, origin: string): string {
    const skill = folderOf(origin);
    const isBundled = this.moves.has(skill) && found.startsWith(`${skill}/`);
    return this.moves.get(found) ?? (isBundled ? this.moves.get(skill) + found.slice(skill.length) : found);
  }
}

function respelled(reference: Reference, base: string, path: string, text: string): Edit {
  const { form, path: old, start, end } = reference;
  const route = (posix.relative(`/${base}`, `/${path}`) || ".") + (old.endsWith("/") ? "/" : "");
  if (form === "import") return replace(reference, route.replaceAll(" ", "\\ "));
  if (form !== "file") return replace(reference, text[start - 1] === "<" ? route : asLink(route));
  // `#file:` has no escape for these, and Copilot takes a link for the same.
  return /[\s#]/.test(route)
    ? replace(span(start - FILE_PREFIX.length, end), `[${old}](${asLink(route)})`)
    : replace(reference, route);
}

function asLink(path: string): string {
  return path.replace(/[\s()<>%#?"]/g, (character) =>
    /[()]/.test(character) ? `%${character.charCodeAt(0).toString(16)}` : encodeURIComponent(character),
  );
}
