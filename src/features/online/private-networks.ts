import { BlockList, isIP } from "node:net";

function ranges(family: "ipv4" | "ipv6", subnets: readonly string[]): BlockList {
  const list = new BlockList();
  for (const subnet of subnets) {
    const [address = "", bits] = subnet.split("/");
    list.addSubnet(address, Number(bits), family);
  }
  return list;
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

/** Whether an IP address lies on the public internet. What cannot be read as one does not. */
export function isPublicAddress(address: string): boolean {
  if (isIP(address) === 4) return !PRIVATE_V4.check(address, "ipv4");
  return isIP(address) === 6 && GLOBAL_V6.check(address, "ipv6") && !PRIVATE_WITHIN_GLOBAL_V6.check(address, "ipv6");
}

const PRIVATE_NAME =
  /^[^.]*$|\.(?:localhost|localdomain|local|internal|intranet|private|corp|home|lan|svc|arpa|onion|alt)$/;

/** Whether a host is private on its face, before any look-up. */
export function isPrivateHost(host: string): boolean {
  return isIP(host) ? !isPublicAddress(host) : PRIVATE_NAME.test(host);
}

/** Without the brackets of an IPv6 address or the dot of the root. `URL` has already undone other spellings. */
export function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$|\.$/g, "");
}
