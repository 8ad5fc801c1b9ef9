import type { LastingMemory } from "../adapters/store/lasting-memory.ts";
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
  /** Also with `PERRON_REMEMBER` off, to erase from. Undefined where there is none and none can be made. */
  memory(): Promise<LastingMemory | undefined>;
  rateLimiter(): Promise<RateLimiter>;
  /** Undefined where there is no Redis. */
  redisIsUp(): Promise<boolean | undefined>;
  close(): Promise<void>;
}

export function createStores(settings: Settings, clock: Clock, log: Log): Stores {
  const caches = settings.redisUrl ? inRedis(settings.redisUrl, settings, clock, log) : inMemory(clock);
  let opened: LastingMemory | undefined;
  const memory = once(async () => {
    opened = await (await import("./memory.ts")).openMemory(settings, clock, log);
    return opened;
  });
  return { ...caches, memory, close: async () => void (await Promise.all([caches.close(), opened?.close()])) };
}

type Caches = Omit<Stores, "memory">;

function inMemory(clock: Clock): Caches {
  const newCache = async () => (await import("../adapters/store/memory-cache.ts")).memoryCache(clock);
  return {
    cache: once(newCache),
    replies: once(newCache),
    rateLimiter: once(async () => (await import("../adapters/store/memory-rate-limiter.ts")).memoryRateLimiter(clock)),
    redisIsUp: async () => undefined,
    close: async () => {},
  };
}

function inRedis(url: string, { demo, booking: { dataKey } }: Settings, clock: Clock, log: Log): Caches {
  const prefix = demo ? "perron:demo:" : "perron:real:";
  const load = () => import("../adapters/store/redis.ts");
  let opened: Redis | undefined;
  const redis = once(async () => {
    opened = (await load()).openRedis({ url, prefix, log });
    return opened;
  });
  const newCache = async (pool: "values" | "replies") =>
    (await import("../adapters/store/redis-cache.ts")).redisCache(await redis(), clock, { dataKey, pool });
  return {
    cache: once(() => newCache("values")),
    replies: once(() => newCache("replies")),
    rateLimiter: once(async () => (await load()).redisRateLimiter(await redis(), clock)),
    redisIsUp: async () => (await redis()).isUp(),
    close: async () => opened?.close(),
  };
}
