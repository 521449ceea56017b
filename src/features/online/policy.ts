import { BlockList, isIP } from "node:net";
import { domainToASCII } from "node:url";
import { findSecrets } from "../../engine/secrets/patterns.ts";
import type { OnlineSettings } from "./settings.ts";

export type SkipReason = "ignored" | "placeholder" | "private" | "secret";

/** `example.com`, `app.test` */
const RESERVED_HOST = /(?:^|\.)(?:example\.(?:com|net|org|edu)|example|test|invalid|tld)$/;
/** `your-site.com`, `api.mycompany.io` */
const PLACEHOLDER_HOST =
  /(?:^|\.)(?:your-[\w-]+|(?:your|my-?|our-?|some-?)(?:domain|company|site|website|server|host|org|app|project|instance)(?:-?name)?|x{3,})\./;

/** The ways of saying "put your own value here" in an address. */
const PLACEHOLDERS = [
  // /users/{id}, /<name>, /%7Bid%7D, /[slug]
  /[{}<>…]|%7B[\w.-]+%7D|%3C[\w.-]+%3E|\/\[[\w.-]+\]/i,
  // /$USER, /%s, /docs/*, //*.host
  /\$[A-Z_(]|%[sd](?![\da-f])|[/=]\*(?:$|[.&])|\/\/\*/,
  // /api/..., /users/:id. Not /compare/v1...v2, nor /wiki/Help:Contents.
  /[/=]\.{3}|\.{3}$|\/:[a-z_]\w*(?:$|[/?.])/i,
  // /your-name, ?key=xxxx, /path/to
  /[/=](?:your[-_]?(?:user|name|org|repo|project|account|company|team|id|key|token|api)[\w-]*|x{3,}|path\/to)(?:$|[/?&.])/i,
  // /OWNER, ?key=API_KEY
  /[/=](?:YOUR_\w+|OWNER|ORG|USER(?:NAME)?|REPO|[A-Z]+_(?:ID|NAME|KEY|TOKEN))(?:$|[/?&.])/,
  // github.com/user/repo
  /\/(?:user(?:name)?|owner|org)\/(?:repo|repository|project)(?:$|[/?.])/,
];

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
    if (PLACEHOLDERS.some((pattern) => pattern.test(written)) || !URL.canParse(written)) return "placeholder";
    const url = requestable(new URL(written));
    // A request could spend a token, or hand it to a log.
    return this.refusalOf(url) ?? (findSecrets(url.href).length > 0 ? "secret" : url);
  }

  /** Holds for every request, those that follow a redirect too. */
  refusalOf(url: URL): SkipReason | undefined {
    if (this.ignored.some((pattern) => pattern.test(url.href))) return "ignored";
    if (this.allowsPrivate(url)) return undefined;
    const host = hostOf(url);
    if (isPrivateHost(host)) return "private";
    return RESERVED_HOST.test(host) || PLACEHOLDER_HOST.test(host) ? "placeholder" : undefined;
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

const NOT_GLOBAL_V4 = [
  "0.0.0.0/8", // this machine
  "10.0.0.0/8",
  "100.64.0.0/10", // carrier NAT and overlay networks
  "127.0.0.0/8",
  "168.63.129.16/32", // Azure's platform address, which only looks public
  "169.254.0.0/16", // link-local, where cloud metadata is served
  "172.16.0.0/12",
  "192.0.0.0/24", // protocol assignments
  "192.0.2.0/24", // documentation
  "192.88.99.0/24", // 6to4 relays
  "192.168.0.0/16",
  "198.18.0.0/15", // benchmarks
  "198.51.100.0/24", // documentation
  "203.0.113.0/24", // documentation
  "224.0.0.0/3", // multicast, reserved and broadcast
];

/** An IPv6-only network reaches IPv4 through this prefix, and so it holds both kinds of address. */
const NAT64 = "64:ff9b::";

const PRIVATE_V4 = ranges("ipv4", NOT_GLOBAL_V4);
const GLOBAL_V6 = ranges("ipv6", ["2000::/3", `${NAT64}/96`]);
const PRIVATE_WITHIN_GLOBAL_V6 = ranges("ipv6", [
  "2001::/23", // protocol assignments, Teredo among them
  "2001:db8::/32", // documentation
  "2002::/16", // 6to4, which wraps any IPv4 address
  "3fff::/20", // documentation
  ...NOT_GLOBAL_V4.map((subnet) => NAT64 + subnet.replace(/\d+$/, (bits) => String(96 + Number(bits)))),
]);

function ranges(family: "ipv4" | "ipv6", subnets: readonly string[]): BlockList {
  const list = new BlockList();
  for (const subnet of subnets) {
    const [address = "", bits] = subnet.split("/");
    list.addSubnet(address, Number(bits), family);
  }
  return list;
}

/** Whether an IP address lies on the public internet. What cannot be read as one does not. */
export function isPublicAddress(address: string): boolean {
  if (isIP(address) === 4) return !PRIVATE_V4.check(address, "ipv4");
  return isIP(address) === 6 && GLOBAL_V6.check(address, "ipv6") && !PRIVATE_WITHIN_GLOBAL_V6.check(address, "ipv6");
}

/** A name without a dot, such as `jenkins`, or under a top-level domain that is not on the internet. */
const PRIVATE_NAME =
  /^[^.]*$|\.(?:localhost|localdomain|local|internal|intranet|private|corp|home|lan|svc|arpa|onion|alt)$/;

/** Whether a host is private on its face, before any look-up. */
function isPrivateHost(host: string): boolean {
  return isIP(host) ? !isPublicAddress(host) : PRIVATE_NAME.test(host);
}

/** Without the brackets of an IPv6 address or the dot of the root. `URL` has already undone other spellings. */
export function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$|\.$/g, "");
}
