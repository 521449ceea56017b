// The two things that touch the network: sending a request, and looking up a name.

import type { LookupAddress } from "node:dns";
import http, { type IncomingHttpHeaders } from "node:http";
import https from "node:https";
import { isIP, type LookupFunction } from "node:net";
import manifest from "../../../package.json" with { type: "json" };
import type { Environment } from "./settings.ts";

export type Method = "HEAD" | "GET";

export interface Answer {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
}

/** Node's code for why no answer came. */
interface NoAnswer {
  readonly code: string;
}

const HEADERS = {
  "user-agent": `Mozilla/5.0 (compatible; proofmark/${manifest.version}; link check)`,
  // Some sites answer 404 to whoever does not ask for a page.
  accept: "text/html,*/*;q=0.8",
};
/** Cookies and security policies outgrow Node's 16 KB on real sites. */
const MAX_HEADER_BYTES = 128 * 1024;

/** Sends single requests. Unlike `fetch`, it connects to the very addresses that were vetted. */
export class Client {
  private readonly plain = new http.Agent({ keepAlive: true });
  private readonly secure = new https.Agent({ keepAlive: true });

  constructor(private readonly timeout: number) {}

  send(method: Method, url: URL, addresses: readonly LookupAddress[]): Promise<Answer | NoAnswer> {
    const [protocol, agent] = url.protocol === "https:" ? [https, this.secure] : [http, this.plain];
    return new Promise((resolve) => {
      const request = protocol.request(url, {
        method,
        agent,
        headers: HEADERS,
        maxHeaderSize: MAX_HEADER_BYTES,
        lookup: pinnedTo(addresses),
      });
      const deadline = setTimeout(() => {
        resolve({ code: "ETIMEDOUT" });
        request.destroy();
      }, this.timeout);
      const settle = (reply: Answer | NoAnswer): void => {
        clearTimeout(deadline);
        resolve(reply);
      };
      request.on("response", (response) => {
        settle({ status: response.statusCode ?? 0, headers: response.headers });
        // Hanging up is the only way to refuse a body.
        if (method === "GET") response.destroy();
        else response.resume();
      });
      request.on("error", ({ code = "EPROTO" }: NodeJS.ErrnoException) => settle({ code }));
      // A switch of protocols closes the request with neither a response nor an error.
      request.on("close", () => settle({ code: "ECONNRESET" }));
      request.end();
    });
  }

  close(): void {
    this.plain.destroy();
    this.secure.destroy();
  }
}

/** A second look-up could give another answer than the one that was found public. */
function pinnedTo(addresses: readonly LookupAddress[]): LookupFunction {
  const [{ address, family } = { address: "", family: 4 }] = addresses;
  // Deferred, since a connection that fails at once would otherwise do so before the request listens for errors.
  return (_host, { all }, callback) =>
    setImmediate(() => (all ? callback(null, [...addresses]) : callback(null, address, family)));
}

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
