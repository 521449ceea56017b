import { posix } from "node:path";
import { quoted } from "../../../engine/wording.ts";
import { circularImport, deadImport } from "../../../rules/instructions.ts";
import { memoised } from "../../../workspace/memo.ts";
import { folderOf } from "../items.ts";
import type { Import, Sources } from "../loading/sources.ts";
import { entryAt } from "../tree.ts";
import type { Fault } from "./fault.ts";
import type { ProjectFiles } from "./project-files.ts";

/** The files that one tool loads, by real path, with the fewest hops that lead to each. */
export type Reach = ReadonlyMap<string, number>;

export function reachOf(sources: Sources, starts: readonly string[], mostHops: number): Reach {
  const reach = new Map(starts.map((path) => [sources.real(path), 0]));
  for (const [path, hops] of reach) {
    if (hops === mostHops) continue;
    for (const { target } of sources.imports(path))
      if (target !== undefined && !reach.has(target)) reach.set(target, hops + 1);
  }
  return reach;
}

const DOCUMENT = /[^/]\.(?:md[cx]?|markdown|txt|rst)$/i;
const DATA = /[^/]\.(?:jsonc?|ya?ml|toml)$/;
const CODE =
  /[^/]\.(?:[cm]?[jt]sx?|py|rb|rs|go|java|kt|swift|php|cs|[ch](?:pp)?|sh|sql|prisma|graphql|proto|vue|s?css|html|xml|csv)$/;
/** In the home folder, a bundler's alias, a web address, or to be filled in. */
const NO_PROJECT_PATH = /^[~/]|[{}$%|:=@…]|\.{3}|(?:^|\/)path\/to\/|^(?:file(?:name)?|path)\.\w+$/;

const PACKAGE_COMMAND = /\b(?:npx|bunx|(?:npm|pnpm|yarn|bun) (?:i|install|add|dlx))(?: -[\w-]+)* @([\w-]+\/[\w.-]+)/g;

export class ImportCheck {
  constructor(
    private readonly sources: Sources,
    private readonly files: ProjectFiles,
  ) {}

  /** A package's name may end like a file's, as `@google/design.md` does. */
  private readonly packagesIn = memoised(
    (path: string) => new Set([...(this.sources.text(path) ?? "").matchAll(PACKAGE_COMMAND)].map(([, name]) => name)),
  );

  /** Of a tool that resolves an import from the file it stands in, and follows those of that file in turn. */
  faults(reach: Reach, tool: string, mostHops: number): Fault[] {
    const dead = [...reach.keys()].flatMap((path) =>
      this.sources.imports(path).flatMap((found) => {
        if (found.target === undefined) return this.missing(path, found);
        const message = `${tool} follows imports for ${mostHops} hops and this is one more, so ${quoted(found.path)} is not loaded`;
        return reach.has(found.target) ? [] : { rule: deadImport, path, at: withMark(found), message };
      }),
    );
    return [...dead, ...this.circles(reach)];
  }

  /** Cursor also finds a file by its name alone. */
  cursorFaults(path: string): Fault[] {
    return this.sources
      .imports(path)
      .filter((found) => found.target === undefined)
      .flatMap((found) =>
        this.missing(path, found, "").filter(() => !this.files.hasEnding(posix.normalize(found.path))),
      );
  }

  private missing(path: string, found: Import, base = folderOf(path)): Fault[] {
    const wanted = posix.join(found.path.startsWith("../") ? folderOf(path) : base, found.path).replace(/\/$/, "");
    const { tree } = this.sources;
    if (/^\.\.(?:$|\/)|^\.$/.test(wanted) || !this.isMeantAsImport(path, found, base)) return [];
    const kind = entryAt(tree, wanted)?.kind;
    if (kind === "file" || kind === "folder" || this.isPersonal(path, wanted)) return [];
    const fromRoot = posix.normalize(found.path);
    const hint =
      entryAt(tree, fromRoot)?.kind === "file"
        ? ` An import starts from its own file: write ${quoted(`@${posix.relative(`/${base}`, `/${fromRoot}`)}`)}.`
        : this.files.hintFor(wanted);
    const message = `${quoted(wanted)} does not exist, so this import loads nothing${hint && `.${hint}`}`;
    return [{ rule: deadImport, path, at: withMark(found), message }];
  }

  private isPersonal(path: string, wanted: string): boolean {
    return /\.local\.\w+$/.test(wanted) || this.files.isLeftOutBeside(wanted, path);
  }

  /** As against a mention, an npm package or a decorator. */
  private isMeantAsImport(origin: string, { path, start, end }: Import, base: string): boolean {
    const text = this.sources.text(origin) ?? "";
    const isArgument = /\s--?[\w-]+ @$/.test(text.slice(Math.max(0, start - 30), start));
    if (NO_PROJECT_PATH.test(path) || /^[(<[*]\S/.test(text.slice(end, end + 2).replace(/^\*[*\W]/, "")) || isArgument)
      return false;
    if (this.packagesIn(origin).has(path)) return false;
    if (/^\.\.?\//.test(path) || DOCUMENT.test(path)) return true;
    const kindOf = (name: string, from = base): unknown => entryAt(this.sources.tree, posix.join(from, name))?.kind;
    const [first = "", ...rest] = path.split("/");
    if (rest.length === 0) return DATA.test(path) || (/^[A-Z_]+$/.test(path) && kindOf(`${path}.md`) === "file");
    const startsInProject = kindOf(first) === "folder" || kindOf(first, "") === "folder";
    return startsInProject && (DATA.test(path) || CODE.test(path) || kindOf(`${path}.md`) === "file");
  }

  /** Each is reported once, at the import that closes it. */
  private circles(reach: Reach): Fault[] {
    const faults: Fault[] = [];
    const done = new Set<string>();
    const trail: string[] = [];
    const follow = (path: string): void => {
      if (done.has(path) || !reach.has(path)) return;
      done.add(path);
      trail.push(path);
      for (const found of this.sources.imports(path)) {
        if (found.target === undefined) continue;
        const from = trail.indexOf(found.target);
        if (from === -1) follow(found.target);
        else {
          const circle = [...trail.slice(from), found.target].join(" → ");
          const message = `This import closes a circle (${circle}), so it loads nothing`;
          faults.push({ rule: circularImport, path, at: withMark(found), message });
        }
      }
      trail.pop();
    };
    for (const path of reach.keys()) follow(path);
    return faults;
  }
}

function withMark({ start, end }: Import): Fault["at"] {
  return { start: start - 1, end };
}
