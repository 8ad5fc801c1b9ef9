import { lookup } from "node:dns";
import { type IncomingMessage, request as overHttp } from "node:http";
import { request as overHttps } from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { pipeline } from "node:stream";
import { createUnzip } from "node:zlib";
import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
/** How a host with IPv6 alone reaches IPv4, whose address is in the last four bytes. */
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
/** In a public range, but on Azure it is the machine's own host. */
const AZURE_HOST = "168.63.129.16";

export function isPublicAddress(text: string): boolean {
  if (!isIP(text)) return false;
  const address = ipaddr.process(text);
  if (address.kind() === "ipv4") return address.range() === "unicast" && String(address) !== AZURE_HOST;
  if (address.match(NAT64)) return isPublicAddress(address.toByteArray().slice(-4).join("."));
  return address.range() === "unicast" && address.match(GLOBAL_IPV6);
}

interface Sending {
  method: string;
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
}

const notPublic = () => new Error("not a public address");

/**
 * A fetch that follows no redirect and connects only to addresses that `allows`. It judges the very addresses that the
 * socket gets, so a name cannot pass a check and then resolve to another. Node's own fetch has no hook for that.
 */
export function fetchWhere(allows: (address: string) => boolean) {
  const checkedLookup: LookupFunction = (name, options, answer) =>
    lookup(name, options, (error, found, family) => {
      if (error) return answer(error, found, family);
      const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address);
      answer(addresses.every(allows) ? null : notPublic(), found, family);
    });

  return async (link: string, { method, headers, body, signal }: Sending): Promise<Response> => {
    const url = new URL(link);
    const host = url.hostname.replace(/^\[|\]$/g, "");
    // An address is not looked up.
    if (isIP(host) && !allows(host)) throw notPublic();
    const request = url.protocol === "https:" ? overHttps : overHttp;
    // Without an agent, whose open connections were never checked.
    const options = { method, headers, signal, agent: false, lookup: checkedLookup };
    return responseOf(
      await new Promise((resolve, reject) => request(url, options, resolve).on("error", reject).end(body)),
    );
  };
}

export const publicFetch = fetchWhere(isPublicAddress);

const WITHOUT_BODY = [204, 205, 304];

function responseOf(reply: IncomingMessage): Response {
  const { statusCode: status = 0, headersDistinct } = reply;
  const headers = Object.entries(headersDistinct).map(([name, values]): [string, string] => [name, String(values)]);
  // A file store sends what it holds compressed as it is, though nobody asked for that.
  const isPacked = /gzip|deflate/i.test(reply.headers["content-encoding"] ?? "");
  const bytes = isPacked ? pipeline(reply, createUnzip(), () => {}) : reply;
  return new Response(WITHOUT_BODY.includes(status) ? null : bytes, { status, headers });
}
