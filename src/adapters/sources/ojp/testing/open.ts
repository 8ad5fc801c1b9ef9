import { connector } from "../../../http/client.ts";
import { ojpSource } from "../source.ts";

export const context = { signal: new AbortController().signal };

/** The source on a fake's loopback URLs, with a cache that keeps JSON as a shared one would. */
export function openOjp({ url, formationUrl = url }, now, key = "test-key") {
  const kept = new Map();
  const cache = {
    get: async (name) => kept.has(name) && JSON.parse(kept.get(name)),
    set: async (name, value) => kept.set(name, JSON.stringify(value)),
  };
  const clock = () => now;
  const connect = connector({ userAgent: "test", cache, clock, log: { debug() {}, warn() {} } });
  return ojpSource({ connect, clock, key, url, formation: { key, url: formationUrl } });
}
