import { domainToASCII } from "node:url";
import { findSecrets } from "../../engine/secrets/patterns.ts";
import { isExampleHost, isTemplated } from "./placeholders.ts";
import { hostOf, isPrivateHost } from "./private-networks.ts";
import type { OnlineSettings } from "./settings.ts";

export type SkipReason = "ignored" | "placeholder" | "private" | "secret";

/** Decides which addresses may be requested, from their text alone. */
export class Policy {
  private readonly ignored: readonly RegExp[];
  private readonly allowed: readonly RegExp[];

  constructor({ ignore, allowHosts }: Pick<OnlineSettings, "ignore" | "allowHosts">) {
    this.ignored = ignore.map(ignorePattern);
    this.allowed = allowHosts.map(allowPattern);
  }

  /** The address that a document's link leads to, or why it is not followed. */
  admit(written: string): URL | SkipReason {
    if (isTemplated(written) || !URL.canParse(written)) return "placeholder";
    const url = requestable(new URL(written));
    // A request could spend a token, or hand it to a log.
    return this.refusalOf(url) ?? (findSecrets(url.href).length > 0 ? "secret" : url);
  }

  /** Holds for every request, those that follow a redirect too. */
  refusalOf(url: URL): SkipReason | undefined {
    if (this.ignored.some((pattern) => pattern.test(url.href))) return "ignored";
    if (this.allowsPrivate(url)) return undefined;
    if (isPrivateHost(hostOf(url))) return "private";
    return isExampleHost(hostOf(url)) ? "placeholder" : undefined;
  }

  allowsPrivate({ hostname, port, protocol }: URL): boolean {
    const authority = `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
    return this.allowed.some((pattern) => pattern.test(authority));
  }
}

/** Without credentials and fragment. */
export function requestable(url: URL): URL {
  return Object.assign(new URL(url), { username: "", password: "", hash: "" });
}

function allowPattern(host: string): RegExp {
  return new RegExp(`^${wildcards(asciiHost(host), "[^:]*")}(?::\\d+)?$`, "i");
}

/** A host covers its subdomains, and a path all that starts with it. */
function ignorePattern(entry: string): RegExp {
  const [, scheme, host = "", rest = ""] = /^(?:([^/]*):\/\/)?([^/]*)(.*)$/s.exec(entry) ?? [];
  const origin = `${wildcards(scheme ?? "*", "\\w*")}://(?:[^/]*\\.)?${wildcards(asciiHost(host), "[^/]*")}(?::\\d+)?`;
  // Spelt as in a request, with escapes. A fragment is not sent, and ends the address.
  const { pathname, search, hash } = new URL(`http://host${rest}`);
  return new RegExp(`^${origin}${wildcards(pathname + search, ".*")}${hash && "$"}`, "i");
}

function asciiHost(host: string): string {
  return host.replace(/[^.:]+/g, (label) => (/\P{ASCII}/u.test(label) ? domainToASCII(label) || label : label));
}

function wildcards(text: string, anything: string): string {
  return text.replace(/[^\w/]/g, (character) => (character === "*" ? anything : `\\${character}`));
}
