import type { LookupAddress } from "node:dns";
import { isIP } from "node:net";
import type { Environment } from "./settings.ts";

/** `offline`: no name resolves, so nothing is known of this one. `failed`: only its own name servers failed. */
type LookupFailure = "no-such-host" | "offline" | "failed";

type Resolution = readonly LookupAddress[] | LookupFailure;

/** A name that always exists, to test whether look-ups work at all. It is never contacted. */
export const CONTROL_NAME = "a.root-servers.net";

/** Looks each host up once, and tells a host that is gone from a machine that is offline. */
export class Resolver {
  private readonly known = new Map<string, Promise<Resolution>>();
  private control: Promise<boolean> | undefined;
  private hasResolvedAny = false;
  private hasFailedControl = false;

  constructor(private readonly environment: Pick<Environment, "lookup">) {}

  /** Callers then stop asking, since each further look-up could take its whole timeout. */
  get isOffline(): boolean {
    return this.hasFailedControl && !this.hasResolvedAny;
  }

  resolve(host: string): Promise<Resolution> {
    if (isIP(host)) return Promise.resolve([{ address: host, family: isIP(host) }]);
    const resolution = this.known.get(host) ?? this.lookUp(host);
    this.known.set(host, resolution);
    return resolution;
  }

  private async lookUp(host: string): Promise<Resolution> {
    try {
      const addresses = await this.environment.lookup(host);
      this.hasResolvedAny = true;
      return addresses;
    } catch (error) {
      // Offline, macOS and Windows say of every name that it does not exist.
      const isWorking = await this.isWorking();
      if (isWorking && (error as NodeJS.ErrnoException).code === "ENOTFOUND") return "no-such-host";
      if (this.isOffline) return "offline";
      this.known.delete(host);
      return "failed";
    }
  }

  /** Asked anew after each failure, since the network may go away during a run. */
  private async isWorking(): Promise<boolean> {
    this.control ??= this.environment.lookup(CONTROL_NAME).then(
      () => true,
      () => false,
    );
    const isWorking = await this.control;
    this.control = undefined;
    this.hasFailedControl = !isWorking;
    return isWorking;
  }
}
