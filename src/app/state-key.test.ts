import { expect, test } from "vitest";
import { memoryCache } from "../adapters/store/memory-cache.ts";
import { stateKeyFrom } from "./state-key.ts";

const instanceOn = (shared) => ({ shared, own: memoryCache(Date.now).own });

test("instances with no data key sign alike if they share a cache, and only then", async () => {
  const [redis, another] = [memoryCache(Date.now).shared, memoryCache(Date.now).shared];
  const first = await stateKeyFrom(undefined, instanceOn(redis));
  expect(await stateKeyFrom(undefined, instanceOn(redis))).toEqual(first);
  expect(await stateKeyFrom(undefined, instanceOn(another))).not.toEqual(first);
});
