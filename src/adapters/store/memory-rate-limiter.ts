import { LRUCache } from "lru-cache";
import type { Clock, Instant } from "../../model/time.ts";
import type { RateLimiter } from "../../ports/rate-limiter.ts";

/** A flood of callers pushes out the quietest, and costs no more memory. */
const MAX_KEYS = 200_000;

export function memoryRateLimiter(clock: Clock): RateLimiter {
  const windows = new LRUCache<string, { used: number; ends: Instant }>({
    maxSize: MAX_KEYS,
    sizeCalculation: () => 1,
  });
  return {
    async take(key, { uses, windowMs }) {
      const now = clock();
      const open = windows.get(key);
      const window = open && now < open.ends ? open : { used: 0, ends: now + windowMs };
      windows.set(key, window);
      return ++window.used <= uses ? 0 : window.ends - now;
    },
  };
}
