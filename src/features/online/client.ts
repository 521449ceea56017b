import type { LookupAddress } from "node:dns";
import http, { type IncomingHttpHeaders } from "node:http";
import https from "node:https";
import type { LookupFunction } from "node:net";
import manifest from "../../../package.json" with { type: "json" };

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
