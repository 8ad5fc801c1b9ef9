import { createHash } from "node:crypto";
import type { Clock } from "../../model/time.ts";
import { unlessAway } from "../../ports/cache.ts";
import type { RateLimiter } from "../../ports/rate-limiter.ts";
import { memoryRateLimiter } from "./memory-rate-limiter.ts";
import type { Redis } from "./redis.ts";

const TAKE = `local used = redis.call('INCR', KEYS[1])
  if used == 1 then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
  if used <= tonumber(ARGV[1]) then return 0 end
  return math.max(1, redis.call('PTTL', KEYS[1]))`;

/** Each instance also counts by itself all along, so that losing Redis gives nobody a fresh allowance there. */
export function redisRateLimiter({ ask, prefix }: Redis, clock: Clock): RateLimiter {
  const own = memoryRateLimiter(clock);
  return {
    async take(key, limit) {
      // A key may be a caller's address.
      const counter = `${prefix}tally:1:${createHash("sha256").update(key).digest("base64url")}`;
      const [ownWait, sharedWait] = await Promise.all([
        own.take(key, limit),
        ask((redis) => redis.eval(TAKE, 1, counter, limit.uses, limit.windowMs) as Promise<number>).catch(unlessAway),
      ]);
      return sharedWait ?? ownWait;
    },
  };
}
