import ignore from "ignore";
import { Fields } from "../../../rules/instructions/fields.ts";
import { MAX_CLAUDE_LISTING } from "../../../rules/instructions/skill-keys.ts";
import { countTokens } from "../../../workspace/tokens.ts";
import type { Format } from "../format.ts";
import { readSkills } from "../formats/shared/skills.ts";
import { trimmed } from "../front-matter.ts";
import { type Item, isIgnore, isRule, isSkill, type Skill, sourceOf } from "../items.ts";
import { discoverIn } from "../plugins.ts";
import { Reading } from "../reading.ts";
import { scopeOf } from "../scope.ts";
import type { Sources } from "./sources.ts";
import type { Subject } from "./subject.ts";

export interface Instruction {
  readonly path: string;
  readonly why: string;
  readonly importedBy?: string;
  /** In o200k, of what reaches the model. */
  readonly tokens: number;
}

/** What the model is told of, and may ask for. `tokens` counts its name and description. */
export interface Offer extends Instruction {
  readonly tokensWhenUsed: number;
}

export interface Omission {
  readonly path: string;
  readonly why: string;
}

/** How a tool treats `@path`. */
export interface Importing {
  readonly hops: number;
  /** What it keeps of a file, where that is not all. */
  readonly kept?: (sources: Sources, path: string) => string | undefined;
}

/** What one tool puts before its model for one path. */
export class Context {
  readonly loaded: Instruction[] = [];
  /** For a folder: rules for only some of its files. */
  readonly forSomeFiles: Instruction[] = [];
  readonly onRequest: Offer[] = [];
  readonly notLoaded: Omission[] = [];
  /** The ignore rule that keeps the path from the tool. */
  hiddenBy: { readonly path: string; readonly pattern: string } | undefined;
  private readonly seen = new Set<string>();
  /** By real path: a shorter route may yet load them. */
  private readonly omitted = new Map<string, Omission>();

  constructor(
    readonly sources: Sources,
    readonly subject: Subject,
  ) {}

  /** A whole file, if there is one, and then what it imports. */
  loadFile(path: string, why: string, importing?: Importing, hop = 0, importedBy?: string): void {
    if (!this.sources.hasFile(path) || this.seen.has(this.sources.real(path))) return;
    const text = importing?.kept ? importing.kept(this.sources, path) : this.sources.text(path);
    if (text === undefined) return;
    this.load(path, why, text, importedBy);
    if (!importing) return;
    for (const { target } of this.sources.imports(path)) {
      if (target === undefined) continue;
      if (!this.sources.mayBeText(target)) this.omit(target, `imported by ${path}, but no text`);
      else if (hop < importing.hops) this.loadFile(target, `imported by ${path}`, importing, hop + 1, path);
      else this.omit(target, `imported by ${path}, past the limit of ${importing.hops} hops`);
    }
  }

  load(path: string, why: string, text: string, importedBy?: string): void {
    const real = this.sources.real(path);
    this.seen.add(real);
    this.loaded.push({
      path,
      why: real === path ? why : `${why}; a link to ${real}`,
      ...(importedBy !== undefined && { importedBy }),
      tokens: countTokens(trimmed(text)),
    });
  }

  omit(path: string, why: string): void {
    if (this.sources.hasFile(path)) this.omitted.set(this.sources.real(path), { path, why });
  }

  /** What a format finds on the way to the subject. */
  discover(format: Format): Item[] {
    const { items, warnings } = discoverIn(this.sources.tree, format);
    this.sources.warnings.push(...warnings);
    return items;
  }

  /** Rules that are always on, then those whose globs match. Skills and ignore rules are noted too. */
  apply(items: readonly Item[], importing?: Importing): void {
    const rules = items.filter(isRule).map((rule) => ({ rule, path: sourceOf(rule), ...scopeOf(rule) }));
    for (const { rule, path, when, globs } of rules.sort((a, b) => a.when.localeCompare(b.when))) {
      const glob = this.subject.matchAmong(globs);
      const why = when === "always" ? "always" : glob && `matches ${glob}`;
      if (why && importing) this.loadFile(path, why, importing);
      else if (why && !this.seen.has(this.sources.real(path))) this.load(path, why, rule.content);
      else if (!why && this.subject.overlaps(globs))
        this.forSomeFiles.push({ path, why: `for ${globs.join(", ")}`, tokens: countTokens(rule.content) });
    }
    for (const skill of items.filter(isSkill)) this.offer(skill);
    for (const item of items.filter(isIgnore)) this.hide(sourceOf(item), item.patterns);
  }

  offerSkillsIn(...places: string[]): void {
    const reading = new Reading(this.sources.tree);
    for (const place of places) readSkills(reading, place);
    this.sources.warnings.push(...reading.warnings);
    this.apply(reading.items);
  }

  heedIgnoreFile(path: string): void {
    this.hide(path, this.sources.text(path)?.split("\n") ?? []);
  }

  /** Call it last. */
  settle(): void {
    for (const [real, omission] of this.omitted) if (!this.seen.has(real)) this.notLoaded.push(omission);
  }

  private offer(skill: Skill): void {
    const [path, { when, globs }] = [sourceOf(skill), scopeOf(skill)];
    if (skill.type === "manual-prompt" || when === "manual" || this.seen.has(this.sources.real(path))) return;
    if (globs.length > 0 && !this.subject.matchAmong(globs) && !this.subject.overlaps(globs)) return;
    this.seen.add(this.sources.real(path));
    const isClaudes = `/${path}`.includes("/.claude/");
    const description = isClaudes ? claudeListing(skill.description, skill) : skill.description;
    this.onRequest.push({
      path,
      why: path.endsWith("/SKILL.md") ? "skill" : "rule",
      tokens: countTokens(`${skill.name}: ${description}`),
      tokensWhenUsed: countTokens(skill.content),
    });
  }

  private hide(path: string, patterns: readonly string[]): void {
    const { ignored, rule } = ignore({ ignorecase: false, allowRelativePaths: true })
      .add(patterns)
      .test(this.subject.specimen);
    if (ignored) this.hiddenBy ??= { path, pattern: rule?.pattern ?? "" };
  }
}

/** Claude Code falls back on the first paragraph, and adds `when_to_use`. */
function claudeListing(description: string, { content, metadata }: Skill): string {
  const whenToUse = new Fields(metadata.frontMatter ?? "").text("when_to_use");
  return `${description || content.split("\n\n", 1)[0]} ${whenToUse}`.trim().slice(0, MAX_CLAUDE_LISTING);
}

export function whyIn(folder: string): string {
  return folder === "" ? "always" : `in ${folder}/`;
}
