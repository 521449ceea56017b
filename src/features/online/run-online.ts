import { bodiesOf } from "../../document/bodies.ts";
import type { Document } from "../../document/document.ts";
import { replace } from "../../document/edit.ts";
import type { Analysis, Problem } from "../../engine/analysis.ts";
import { guess } from "../../engine/fix.ts";
import { counted } from "../../engine/wording.ts";
import { deadLink, unverifiedLink, type WebLink, webLinksOf } from "../../rules/links/dead-link.ts";
import { GitHistory } from "../../workspace/adoption/git-history.ts";
import { isSystemError } from "../../workspace/errors.ts";
import type { Project } from "../../workspace/project.ts";
import type { WebCheck } from "../../workspace/run/examine.ts";
import { type RunOptions, type RunReport, runFiles } from "../../workspace/run/run.ts";
import { cachePath, LinkCache } from "./cache.ts";
import { type Outcome, verdictOf } from "./outcome.ts";
import type { SkipReason } from "./policy.ts";
import { type Environment, onlineSettings, SYSTEM } from "./settings.ts";
import { type Verification, type VerifyOptions, verify } from "./verify.ts";

interface OnlineOptions extends Pick<VerifyOptions, "onProgress"> {
  /** Asks again about the links that the cache knows. */
  readonly refreshes?: boolean | undefined;
  readonly environment?: Environment;
}

interface OnlineReport {
  readonly report: RunReport;
  /** What was asked about, and what was not. */
  readonly notes: readonly string[];
  readonly isOffline: boolean;
}

/** For each file, by its absolute path: the addresses that are worth a request, by their offsets. */
type WantedLinks = ReadonlyMap<string, ReadonlyMap<number, string>>;

const WEB_RULES: ReadonlySet<string> = new Set([deadLink.id, unverifiedLink.id]);
/** As in `https://user:password@host/`. */
const HAS_CREDENTIALS = /^[^/]*\/\/[^/?]*@/;

/** A check whose findings include web links: one run collects them, they are verified, and a second run reports. */
export async function runOnline(project: Project, options: RunOptions, online: OnlineOptions): Promise<OnlineReport> {
  const { refreshes, onProgress, environment = SYSTEM } = online;
  const settings = onlineSettings(project.configs.runLayers.flatMap(({ data }) => data.online ?? []));
  const wanted = await collectLinks(project, options);
  const addresses = new Set([...wanted.values()].flatMap((links) => [...links.values()]));

  const cache = new LinkCache(cachePath(), settings, environment.now);
  const verification = await verify(addresses, {
    settings,
    environment,
    onProgress,
    cache: { get: (url) => (refreshes ? undefined : cache.get(url)), set: (url, found) => cache.set(url, found) },
  });
  const { outcomes } = verification;
  const notes = [...describe(verification), ...save(cache)];

  const web: WebCheck = {
    verdictOn(address) {
      const outcome = outcomes.get(address);
      return outcome && verdictOf(outcome, HAS_CREDENTIALS.test(address));
    },
    // An address may be asked about for one link, and silenced at another.
    select: (path, problems) =>
      problems.filter(({ rule, start }) => !WEB_RULES.has(rule.id) || wanted.get(path)?.has(start)),
  };
  const report = await runFiles(project, { ...options, web });
  return { report, notes, isOffline: [...outcomes.values()].some(({ kind }) => kind === "offline") };
}

/**
 * Checks the files as if every web link were dead, and sees which would be reported. So whatever silences a finding (a
 * comment, a config or a baseline) also spares the request.
 */
async function collectLinks(project: Project, options: RunOptions): Promise<WantedLinks> {
  const files = new Map<string, ReadonlyMap<number, string>>();
  const git = options.histories?.find((history) => history instanceof GitHistory);
  const web: WebCheck = {
    verdictOn: () => ({ status: "dead", reason: "" }),
    select(path, problems, analysis) {
      const flagged = problems.filter(({ rule }) => rule.id === deadLink.id);
      const starts = new Set(onChangedLines(flagged, path, analysis, git).map(({ start }) => start));
      const links = analysis.views.flatMap(({ document }) => linksWithBodies(document));
      files.set(path, new Map(links.flatMap(({ start, address }) => (starts.has(start) ? [[start, address]] : []))));
      return [];
    },
  };
  await runFiles(project, { ...options, web });
  return files;
}

/** Git cannot say which links were dead before. So a link counts as new if a fix would be allowed to touch it. */
function onChangedLines(
  problems: readonly Problem[],
  path: string,
  analysis: Analysis,
  git: GitHistory | undefined,
): readonly Problem[] {
  if (!git || problems.length === 0) return problems;
  const { text } = analysis.source;
  const touches = problems.map((problem) => ({
    ...problem,
    fix: guess("Touch the address", replace(problem, text.slice(problem.start, problem.end))),
  }));
  return git.scopeFor(path, text).select(touches, analysis);
}

function linksWithBodies(document: Document): WebLink[] {
  const inBodies = bodiesOf(document).flatMap((body) =>
    linksWithBodies(body.document).map((link) => ({ ...link, ...body.toParent(link) })),
  );
  return [...webLinksOf(document), ...inBodies];
}

const SKIP_PHRASES: Readonly<Record<SkipReason, (count: number) => string>> = {
  placeholder: (count) => counted(count, "placeholder"),
  ignored: (count) => `${count} by online.ignore`,
  secret: (count) => `${count} with a secret`,
  private: (count) => `${count} on a private network, unless online.allow_hosts names the host`,
};

function describe({ outcomes, cached }: Verification): string[] {
  const all = [...outcomes.values()];
  const count = (test: (outcome: Outcome) => boolean): number => all.filter(test).length;
  const addresses = (number: number): string => counted(number, "web address", "web addresses");
  const offline = count(({ kind }) => kind === "offline");
  const checked = all.length - offline - count(({ kind }) => kind === "skipped");
  const skips = Object.entries(SKIP_PHRASES).flatMap(([reason, phrase]) => {
    const skipped = count((outcome) => outcome.kind === "skipped" && outcome.reason === reason);
    return skipped > 0 ? phrase(skipped) : [];
  });
  // Whoever has just restored a page would not see why it is still called dead.
  const remedy = cached.some(({ kind }) => kind === "dead") ? " (--no-cache asks again)" : "";
  const fromCache = cached.length > 0 ? `, ${cached.length} from the cache${remedy}` : "";
  const summary = `checked ${addresses(checked)}${fromCache}.${skips.length > 0 ? ` Skipped ${skips.join("; ")}.` : ""}`;
  if (offline === 0) return [summary];
  return [
    summary,
    `this machine seems to be offline, so ${addresses(offline)} could not be checked. Connect it and run again.`,
  ];
}

function save(cache: LinkCache): string[] {
  try {
    cache.save();
    return [];
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return [
      `${cache.path}: the link cache could not be written (${error.code}). Set XDG_CACHE_HOME to a writable folder.`,
    ];
  }
}
