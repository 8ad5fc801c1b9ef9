import type { Redis } from "../adapters/store/redis.ts";
import { once } from "../lib/once.ts";
import type { Clock } from "../model/time.ts";
import type { Cache } from "../ports/cache.ts";
import type { Log } from "../ports/log.ts";
import type { RateLimiter } from "../ports/rate-limiter.ts";
import type { Settings } from "./settings.ts";

/** What instances share, short of orders. */
export interface Stores {
  /** Handles, offers, sessions and context. */
  cache(): Promise<Cache>;
  /** The services' replies, apart, so that a flood of them pushes out nobody's journey. */
  replies(): Promise<Cache>;
  rateLimiter(): Promise<RateLimiter>;
  /** Undefined where there is no Redis. */
  redisIsUp(): Promise<boolean | undefined>;
  close(): Promise<void>;
}

export function createStores({ redisUrl, demo }: Settings, clock: Clock, log: Log): Stores {
  return redisUrl ? inRedis(redisUrl, demo ? "perron:demo:" : "perron:real:", clock, log) : inMemory(clock);
}

function inMemory(clock: Clock): Stores {
  const newCache = async () => (await import("../adapters/store/memory-cache.ts")).memoryCache(clock);
  return {
    cache: once(newCache),
    replies: once(newCache),
    rateLimiter: once(async () => (await import("../adapters/store/memory-rate-limiter.ts")).memoryRateLimiter(clock)),
    redisIsUp: async () => undefined,
    close: async () => {},
  };
}

function inRedis(url: string, prefix: string, clock: Clock, log: Log): Stores {
  const load = () => import("../adapters/store/redis.ts");
  let opened: Redis | undefined;
  const redis = once(async () => {
    opened = (await load()).openRedis({ url, prefix, log });
    return opened;
  });
  const newCache = async () => (await load()).redisCache(await redis(), clock);
  return {
    cache: once(newCache),
    replies: once(newCache),
    rateLimiter: once(async () => (await load()).redisRateLimiter(await redis(), clock)),
    redisIsUp: async () => (await redis()).isUp(),
    close: async () => opened?.close(),
  };
}
