import { BlockList, isIP } from "node:net";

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
    return isIP(address) === 6 ? `${groupsOf(address).slice(0, 4).join(":")}::/64` : address;
  };
}

/** Without the port that some proxies add, without a zone, and IPv4 as such where it came wrapped in IPv6. */
function plain(text: string): string | undefined {
  const address = text
    .trim()
    .replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2")
    .replace(/%.*/, "");
  if (isIP(address) !== 6) return isIP(address) ? address : undefined;
  const groups = groupsOf(address);
  if (groups.slice(0, 6).join(":") !== "0:0:0:0:0:ffff") return address;
  const halves = groups.slice(6).map((group) => Number.parseInt(group, 16));
  return halves.flatMap((half) => [half >> 8, half & 255]).join(".");
}

/** All eight, in one spelling. */
function groupsOf(address: string): string[] {
  const sides = new URL(`http://[${address}]`).hostname.slice(1, -1).split("::");
  const [left = [], right = []] = sides.map((side) => side.split(":").filter(Boolean));
  return [...left, ...Array(8 - left.length - right.length).fill("0"), ...right];
}
