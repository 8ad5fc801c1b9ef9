import { BlockList, isIP } from "node:net";
import ipaddr from "ipaddr.js";

export interface Subnet {
  address: string;
  prefix: number;
}

const familyOf = (address: string) => (isIP(address) === 6 ? "ipv6" : "ipv4");

/**
 * Gives the function that says where a request comes from. Each proxy appends its own peer to X-Forwarded-For, so the
 * list is read from the right for as long as it is a trusted proxy that speaks: the rest is the caller's own word.
 */
export function addressReader(trustedProxies: readonly Subnet[]) {
  const proxies = new BlockList();
  for (const { address, prefix } of trustedProxies) proxies.addSubnet(address, prefix, familyOf(address));

  return (peer: string, forwardedFor: string | null): string => {
    const hops = forwardedFor?.split(",") ?? [];
    let address = plain(peer) ?? "unknown";
    while (hops.length > 0 && proxies.check(address, familyOf(address))) {
      const before = plain(hops.pop() ?? "");
      if (!before) break;
      address = before;
    }
    // One subscriber has a whole /64 to pick addresses from.
    return isIP(address) === 6 ? `${ipaddr.IPv6.networkAddressFromCIDR(`${address}/64`)}/64` : address;
  };
}

export function isLoopbackAddress(peer: string): boolean {
  const address = plain(peer);
  return address !== undefined && ipaddr.parse(address).range() === "loopback";
}

/** Without the port that some proxies add, without a zone, and IPv4 as such where it came wrapped in IPv6. */
function plain(text: string): string | undefined {
  if (isIP(text) === 4) return text;
  const address = text
    .trim()
    .replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2")
    .replace(/%.*/, "");
  // `ipaddr.isValid` would take a bare number for an address.
  return isIP(address) ? ipaddr.process(address).toString() : undefined;
}
