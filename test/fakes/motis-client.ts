import { connector } from "../../src/adapters/http/client.ts";
import { motisSource } from "../../src/adapters/sources/motis/source.ts";
import { memoryCache } from "../../src/adapters/store/memory-cache.ts";

const ignore = () => {};
const log = { debug: ignore, info: ignore, warn: ignore, error: ignore };

export const asking = { signal: new AbortController().signal, language: "de-AT" };

/** The source with its real HTTP client, for a fake's URL. */
export function motisAt(url) {
  const userAgent = "perron-test/1";
  const clock = Date.now;
  return motisSource({ connect: connector({ userAgent, cache: memoryCache(clock), clock, log }), clock, url });
}
