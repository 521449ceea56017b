import type { Anchors, SlugRule } from "../document/anchors.ts";
import type { Span } from "../document/span.ts";

/** What lies around a document. Without it, links to other files are not checked. */
export interface Surroundings {
  /** `path` is written as in a link. */
  resolve(path: string): Resolution;
  /** Whether another file links to this anchor of the document. */
  isLinked(anchor: string): boolean;
  /** Only under `check --online`. It says nothing of an address that works, or was not asked about. */
  readonly verdictOn?: ((address: string) => WebVerdict | undefined) | undefined;
  /** Only under `agents check`. */
  readonly instructionFile?: InstructionFile | undefined;
  /** The site generator that builds the document. */
  readonly site?: Site | undefined;
  readonly published?: () => Published;
  /** The relative path of the file that a wiki link names. */
  readonly findNote?: (name: string) => string | undefined;
}

export type Resolution =
  | { readonly status: "found"; readonly anchors: (slugRule: SlugRule) => Anchors | undefined }
  /** A route of a site, or a place outside the project. */
  | { readonly status: "unknown" }
  | {
      readonly status: "missing";
      readonly nearest?: string;
      readonly differsOnlyInCase?: boolean;
      readonly isOutsideSite?: boolean;
    };

export interface Site {
  /** A plugin gives every page link definitions that are not in its text. */
  readonly sharesDefinitions?: boolean;
  /** Its slugs may not be the target's. */
  readonly hasOwnSlugs?: boolean;
}

/** Where a document's source is kept. */
export interface Published {
  readonly repository: { readonly host: "github" | "gitlab"; readonly name: string } | undefined;
  /** The document's folder within the repository; empty for its root. */
  readonly folder: string;
  /** What the `package.json` beside it says. */
  readonly npm: { readonly namesRepository: boolean; readonly namesDirectory: boolean } | undefined;
}

/** What is wrong with a web address. */
export interface WebVerdict {
  readonly status: "dead" | "unverified";
  readonly reason: string;
}

/** What coding agents do with a document. Here and below, paths start from the project's root, which is "". */
export interface InstructionFile {
  /** With every link followed. */
  readonly path: string;
  /** Through links, several tools may find one file. None finds a file that is only imported. */
  readonly uses: readonly Use[];
  /** Every `@word` in it that could be a path. */
  readonly imports: readonly Import[];
  /** Of each tool that loads it and follows imports from file to file. */
  readonly importGraphs: readonly ImportGraph[];
  /** It lies in `place`, such as `.cursor/rules`, under a name that is not loaded from there, and nothing refers to it. */
  readonly stray: { readonly place: string; readonly name: string } | undefined;
  readonly codexCuts: readonly CodexCut[];
  readonly hides: readonly HiddenFile[];
  readonly project: ProjectPaths;
}

export interface Use {
  /** As the tool finds it, which may be through a link. */
  readonly path: string;
  readonly role: Role;
  /** The folder that it holds for, and that its globs start from. Of a bundled file, its skill's. */
  readonly folder: string;
}

/** Who reads a file, and as what. */
export type Role =
  | "claude-memory"
  | "claude-rule"
  | "claude-command"
  | "cursor-rule"
  | "cursorrules"
  | "copilot-rule"
  | "windsurf-rule"
  | "cline-rule"
  | "agents-md"
  | "gemini-memory"
  | "prompt"
  /** Held to the Agent Skills specification. */
  | "skill"
  | "claude-skill"
  /** In a plugin or a collection, for any tool to install. */
  | "loose-skill"
  /** One of a skill's other files. */
  | "bundled";

/** The span is that of the path, without its `@`. */
export interface Import extends Span {
  readonly path: string;
  /** The file that it names, if the project has it. */
  readonly target: string | undefined;
}

export interface ImportGraph {
  readonly tool: string;
  readonly maxHops: number;
  /** Every file that the tool loads. */
  readonly files: ReadonlySet<string>;
  /** The files on each circle, by the import that closes it. */
  readonly circles: ReadonlyMap<Import, readonly string[]>;
}

/** Where Codex stops reading a file. The other numbers are bytes. */
export interface CodexCut {
  readonly offset: number;
  readonly lostBytes: number;
  readonly budget: number;
  /** What the files in the folders above have used of the budget. */
  readonly spentAbove: number;
}

/** An AGENTS.md that Claude Code passes over. */
export interface HiddenFile {
  readonly path: string;
  readonly text: string;
  /** The name under which Claude Code finds the file that hides it. */
  readonly hiddenBy: string;
  /** Claude Code's own files import it, link to it or hold its text. */
  readonly isLoadedAnyway: boolean;
}

/** The files of the project, for a rule to look up what a text names. */
export interface ProjectPaths {
  /** Resolves `.` and `..`, as `path.posix.join` does. */
  join(...paths: string[]): string;
  relative(folder: string, path: string): string;
  /** Nothing for a dead link, a pipe and the like. */
  kindOf(path: string): "file" | "folder" | undefined;
  namesIn(folder: string): readonly string[];
  /** Whether some file's path ends with these segments. */
  hasEnding(path: string): boolean;
  /** Git ignores `path` and not `owner`, the file that names it. So it may exist on another machine. */
  isUntracked(path: string, owner: string): boolean;
  /** `glob` starts from `folder`. Nothing if it is too costly to try. */
  matchesFile(glob: string, folder: string): boolean | undefined;
  /** Whether `glob` is for files that git ignores, as `dist/**` may be. */
  isForUntracked(glob: string, folder: string): boolean;
}
