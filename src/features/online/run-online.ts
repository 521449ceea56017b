import { counted } from "../../engine/wording.ts";
import { deadLink, unverifiedLink } from "../../rules/links/dead-link.ts";
import { isSystemError } from "../../workspace/errors.ts";
import type { Project } from "../../workspace/project.ts";
import { type RunOptions, type RunReport, run } from "../../workspace/run/run.ts";
import { cachePath, LinkCache } from "./cache.ts";
import { type Environment, SYSTEM } from "./environment.ts";
import { type Outcome, verdictOf } from "./outcome.ts";
import type { SkipReason } from "./policy.ts";
import { onlineSettings } from "./settings.ts";
import { survey } from "./survey.ts";
import { type Verification, type VerifyOptions, verify } from "./verify.ts";

export interface OnlineOptions extends Pick<VerifyOptions, "onProgress"> {
  /** Asks again about the links that the cache knows. */
  readonly refreshes?: boolean | undefined;
  readonly environment?: Environment;
}

export interface OnlineReport {
  readonly report: RunReport;
  /** What was asked about, and what was not. */
  readonly notes: readonly string[];
  readonly isOffline: boolean;
}

/** A check whose findings include web links. */
export async function runOnline(project: Project, options: RunOptions, online: OnlineOptions): Promise<OnlineReport> {
  const { refreshes, onProgress, environment = SYSTEM } = online;
  const settings = onlineSettings(project.configs.runLayers.flatMap(({ data }) => data.online ?? []));
  const wanted = survey(project, options);
  const cache = new LinkCache(cachePath(), settings, environment.now);
  const verification = await verify(new Set([...wanted.values()].flatMap((links) => [...links.values()])), {
    settings,
    environment,
    onProgress,
    cache: { get: (url) => (refreshes ? undefined : cache.get(url)), set: (url, found) => cache.set(url, found) },
  });
  const { outcomes } = verification;
  const notes = [...describe(verification), ...save(cache)];

  const report = run(project, {
    ...options,
    web: {
      verdictOn(address) {
        const outcome = outcomes.get(address);
        return outcome && verdictOf(outcome, /^[^/]*\/\/[^/?]*@/.test(address));
      },
      // An address may be asked about for one link, and silenced at another.
      select: (path, problems) =>
        problems.filter(({ rule, start }) => !WEB_RULES.has(rule.id) || wanted.get(path)?.has(start)),
    },
  });
  return { report, notes, isOffline: [...outcomes.values()].some(({ kind }) => kind === "offline") };
}

const WEB_RULES: ReadonlySet<string> = new Set([deadLink.id, unverifiedLink.id]);

const SKIPS: Readonly<Record<SkipReason, (count: number) => string>> = {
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
  const skips = Object.entries(SKIPS).flatMap(([reason, phrase]) => {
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
