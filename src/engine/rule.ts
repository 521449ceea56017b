import type { Anchors, SlugRule } from "../document/anchors.ts";
import type { Document } from "../document/document.ts";
import type { Span } from "../document/span.ts";
import type { Target } from "../targets/target.ts";
import type { Targets } from "../targets/targets.ts";
import type { Fix, FixKind, Stage } from "./fix.ts";
import type { Style } from "./style/style.ts";

export type Severity = "error" | "warning";

export type Cause =
  "block-boundary" | "indentation" | "unescaped-character" | "missing-extension" | "stripped-html" | "other";

export interface Report {
  readonly at: Span;
  /** What will happen and where, not which rule was broken. */
  readonly message: string;
  readonly fix?: Fix | undefined;
  /** In place of the rule's own. */
  readonly severity?: Severity;
  /** The markdownlint rule that finds the same, where the rule has several. */
  readonly counterpart?: string | undefined;
  /** Text that this fault garbles, in which other findings would be its echoes. */
  readonly garbles?: Span | undefined;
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

/** What lies around a document. Without it, links to other files are not checked. */
export interface Surroundings {
  /** `path` is written as in a link. */
  resolve(path: string): Resolution;
  /** Whether another file links to this anchor of the document. */
  isLinked(anchor: string): boolean;
  /** Only under `check --online`. It says nothing of an address that works, or was not asked about. */
  readonly verdictOn?: ((address: string) => WebVerdict | undefined) | undefined;
  /** Only under `agents check`: what one of its rules finds in the document. */
  readonly instructionFaults?: (rule: Rule) => readonly Report[];
  /** The site generator that builds the document. */
  readonly site?: Site | undefined;
  readonly published?: () => Published;
  /** The relative path of the file that a wiki link names. */
  readonly findNote?: (name: string) => string | undefined;
}

export interface RuleContext {
  readonly document: Document;
  /** The renderer that reads `document`, for messages and slugs. */
  readonly target: Target;
  /** Every renderer in which a fix must work. */
  readonly targets: Targets;
  readonly surroundings: Surroundings | undefined;
  readonly style: Style;
  /** Missing in the library, unless the caller brings a tokenizer. */
  readonly countTokens: ((text: string) => number) | undefined;
  report(report: Report): void;
}

export interface Example {
  readonly bad: string;
  /** What `fix --unsafe` makes of `bad`, or what the author should write if there is no fix. */
  readonly good: string;
  /** The example's file name, where it matters. */
  readonly path?: string;
  readonly target?: string;
  readonly style?: Partial<Style>;
  /** Other files of the project, by path. */
  readonly files?: Readonly<Record<string, string>>;
}

export interface Rule {
  readonly id: string;
  /** The ids of its counterparts in markdownlint and agent-md. */
  readonly aliases?: readonly string[];
  readonly severity: Severity;
  readonly cause: Cause;
  readonly fixes: readonly FixKind[];
  /** One line: what it finds. */
  readonly summary: string;
  readonly why: string;
  readonly examples: readonly [Example, ...Example[]];
  /**
   * `appearance`: the fault shows only on a rendered page, so a prompt is exempt.
   * `characters`: it holds however the text is parsed, so no other fault hides it.
   * `style`: it is a matter of house style, which is not held against the body of a callout.
   */
  readonly concerns?: "appearance" | "characters" | "style";
  /** When its fixes run, if not with most others. */
  readonly stage?: Stage;
  check(context: RuleContext): void;
}

export function defineRule(rule: Rule): Rule {
  return rule;
}
