import type { LinkCache } from "./cache.ts";
import type { Outcome } from "./outcome.ts";
import { Policy } from "./policy.ts";
import { Prober } from "./prober.ts";
import type { Environment, OnlineSettings } from "./settings.ts";

export interface VerifyOptions {
  readonly settings: OnlineSettings;
  readonly environment: Environment;
  readonly cache: Pick<LinkCache, "get" | "set">;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

export interface Verification {
  /** By address, as written. */
  readonly outcomes: ReadonlyMap<string, Outcome>;
  /** Those of the outcomes that the cache gave. */
  readonly cached: readonly Outcome[];
}

/** From this many silent hosts, and none that answers, this machine counts as offline. One or two may be down themselves. */
const MIN_SILENT_HOSTS = 3;

/** Finds out what becomes of each address: by the policy, else from the cache, else by asking. */
export async function verify(addresses: ReadonlySet<string>, options: VerifyOptions): Promise<Verification> {
  const { settings, environment, cache, onProgress } = options;
  const policy = new Policy(settings);
  const prober = new Prober(settings, policy, environment);
  const outcomes = new Map<string, Outcome>();
  const cached: Outcome[] = [];

  async function outcomeOf(address: string): Promise<Outcome> {
    const url = policy.admit(address);
    if (typeof url === "string") return { kind: "skipped", reason: url };
    const known = cache.get(url);
    if (known) {
      cached.push(known);
      return known;
    }
    const outcome = await prober.probe(url);
    if (outcome.kind === "alive" || outcome.kind === "dead") cache.set(url, outcome);
    return outcome;
  }

  try {
    await Promise.all(
      [...addresses].map(async (address) => {
        outcomes.set(address, await outcomeOf(address));
        onProgress?.(outcomes.size, addresses.size);
      }),
    );
  } finally {
    prober.close();
  }

  // Behind a firewall names resolve, and then nothing answers.
  const answers = [...prober.contacted.values()];
  if (answers.length >= MIN_SILENT_HOSTS && !answers.includes(true)) {
    for (const [address, { kind }] of outcomes) if (kind === "silent") outcomes.set(address, { kind: "offline" });
  }
  return { outcomes, cached };
}
