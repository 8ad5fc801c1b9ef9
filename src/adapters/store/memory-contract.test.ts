import { describe } from "vitest";
import { memoryCache } from "./memory-cache.ts";
import { memoryRateLimiter } from "./memory-rate-limiter.ts";
import { cacheContract, rateLimiterContract } from "./testing/cache-contract.ts";

describe("in memory", () => {
  cacheContract(() => Array(2).fill(memoryCache(Date.now)));
  rateLimiterContract(() => Array(2).fill(memoryRateLimiter(Date.now)));
});
