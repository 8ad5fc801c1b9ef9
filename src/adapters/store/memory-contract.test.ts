import { describe } from "vitest";
import { memoryCache } from "./memory-cache.ts";
import { memoryRateLimiter } from "./memory-rate-limiter.ts";
import { cacheContract, fairRoomContract, rateLimiterContract } from "./testing/cache-contract.ts";

describe("in memory", () => {
  cacheContract(() => Array(2).fill(memoryCache(Date.now)));
  fairRoomContract(() => memoryCache(Date.now, { values: 3e6, records: 3e6 }).shared);
  rateLimiterContract(() => Array(2).fill(memoryRateLimiter(Date.now)));
});
