import { connector } from "../../../http/client.ts";
import { vvoSource } from "../source.ts";

export const context = { signal: new AbortController().signal };

/** The source on the real HTTP client, without a cache. Its clock moves on with each look, so no budget runs out. */
export function connected(url, now) {
  let ticks = 0;
  const connect = connector({
    userAgent: "perron/test",
    cache: { get: async () => undefined, set: async () => {} },
    clock: () => now + 1000 * ticks++,
    log: { debug() {}, warn() {} },
  });
  return vvoSource({ connect, clock: () => now, url });
}
