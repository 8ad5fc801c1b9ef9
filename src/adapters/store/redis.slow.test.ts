import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { describeWithRedis, startRedis } from "../../../test/support/redis.ts";
import { HOUR } from "../../model/time.ts";
import { StoreAway } from "../../ports/cache.ts";
import { openRedis, redisRateLimiter } from "./redis.ts";
import { redisCache } from "./redis-cache.ts";
import { BRIEF, cacheContract, eventually, fairRoomContract, rateLimiterContract } from "./testing/cache-contract.ts";

describeWithRedis("in Redis", () => {
  let server: Awaited<ReturnType<typeof startRedis>>;
  beforeAll(async () => {
    server = await startRedis();
  });
  afterAll(() => server?.close());

  function instance(prefix = `${crypto.randomUUID()}:`, url = server.url) {
    const log = { info: vi.fn(), error: vi.fn() };
    const redis = openRedis({ url, prefix, log });
    onTestFinished(redis.close);
    const isBack = () => eventually(async () => expect(await redis.isUp()).toBe(true));
    return { redis, log, isBack, cache: redisCache(redis, Date.now), rateLimiter: redisRateLimiter(redis, Date.now) };
  }
  const pair = (prefix = `${crypto.randomUUID()}:`) => [instance(prefix), instance(prefix)];

  cacheContract(() => pair().map(({ cache }) => cache));
  rateLimiterContract(() => pair().map(({ rateLimiter }) => rateLimiter));

  fairRoomContract(async () => {
    const small = await startRedis(["--maxmemory", "8mb", "--maxmemory-policy", "volatile-lru"]);
    onTestFinished(small.close);
    return instance("fair:", small.url).cache.shared;
  });

  test("it goes on making room when Redis has dropped any of the books", async () => {
    const small = await startRedis(["--maxmemory", "8mb"]);
    onTestFinished(small.close);
    const { redis, cache } = instance("books:", small.url);
    for (const book of ["entries", "expiries", "shares", "of:*"]) {
      await redis.ask((client) => client.flushall());
      for (let index = 0; index < 60; index++) {
        await cache.shared.set(`${index}`, "x".repeat(100_000), HOUR, `caller ${index % 2}`);
        if (index === 10) await redis.ask(async (client) => client.del(await client.keys(`books:2:values:${book}`)));
      }
      expect([await cache.shared.get("12"), (await cache.shared.get("59"))?.length], book).toEqual([
        undefined,
        100_000,
      ]);
    }
  });

  test("what 0.1.0 left in the clear is taken over, and only its data key then finds it", async () => {
    const { redis } = instance("old:", `${server.url}/4`);
    await redis.ask(async (client) => {
      await client.set("old:value:handle:1:j_1", '{"from":"Albertplatz"}', "PX", HOUR);
      await client.set("old:value:reply:2:x", '"Albertplatz"', "PX", HOUR);
      await client.hset("old:record:context:1:x", { home: '"Albertplatz"', wheelchair: "true" });
      await client.pexpire("old:record:context:1:x", HOUR);
    });
    const [keyed, other] = ["a key", "another"].map((dataKey) => redisCache(redis, Date.now, { dataKey }).shared);
    expect(await keyed.record("context:1:x", HOUR)).toEqual({ home: "Albertplatz", wheelchair: true });
    expect([await keyed.get("handle:1:j_1"), await other.get("handle:1:j_1")]).toEqual([
      { from: "Albertplatz" },
      undefined,
    ]);
    expect(await redis.ask((client) => client.keys("old:[^2]*"))).toEqual([]);
  });

  test("a service's reply is encrypted too", async () => {
    const { redis } = instance("replies:");
    const { shared } = redisCache(redis, Date.now, { pool: "replies" });
    await shared.set("reply", "Albertplatz", HOUR);
    const [key] = await redis.ask((client) => client.zrange("replies:2:replies:expiries", 0, -1));
    expect(await redis.ask((client) => client.get(key))).not.toContain("Albertplatz");
    expect(await shared.get("reply")).toBe("Albertplatz");
  });

  test("every key has the prefix and a lifetime, and none names a caller", async () => {
    const { redis, cache, rateLimiter } = instance("mine:", `${server.url}/3`);
    await cache.set("a", 1, HOUR, "192.0.2.7");
    await cache.shared.amendRecord("b", { a: 1 }, HOUR);
    await rateLimiter.take("192.0.2.7", { uses: 1, windowMs: HOUR });
    const keys = await redis.ask((client) => client.keys("*"));
    // Each of the two pools has four books.
    expect(keys).toEqual(Array(3 + 2 * 4).fill(expect.stringMatching(/^mine:[^.]+$/)));
    for (const key of keys) expect(await redis.ask((client) => client.pttl(key))).toBeGreaterThan(0);
    expect(await instance("other:", `${server.url}/3`).cache.get("a")).toBeUndefined();
  });

  test("values that are set together share a round trip", async () => {
    const { redis, cache } = instance();
    await cache.set("first", 0, HOUR);
    const writes = await redis.ask(async (client) => vi.spyOn(client.stream, "write"));
    await sleep(BRIEF);
    writes.mockClear();
    await Promise.all(Array.from({ length: 30 }, (_, row) => cache.set(`row ${row}`, row, HOUR)));
    expect(writes).toHaveBeenCalledTimes(1);
  });

  test("a database that is not there is not swapped for another", async () => {
    const { cache } = instance("stray:", `${server.url}/99`);
    await expect(cache.shared.set("key", 1, HOUR)).rejects.toThrow(StoreAway);
    expect(await instance("stray:").cache.get("key")).toBeUndefined();
  });

  test("a stall of this process is no outage", async () => {
    const { cache, isBack } = instance();
    await isBack();
    const writing = cache.shared.set("key", 1, HOUR);
    await new Promise(setImmediate);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1200);
    await expect(writing).resolves.toBeUndefined();
  });

  test.for([
    ["is stopped", "stop", "start"],
    ["hangs", "freeze", "thaw"],
  ])("while it %s, each instance goes on alone, and then they share again", async ([, fail, mend]) => {
    const [one, other] = pair();
    const limit = { uses: 2, windowMs: HOUR };
    await one.cache.set("before", 1, HOUR);
    await one.cache.shared.amendRecord("user", { wheelchair: true }, HOUR);
    await one.rateLimiter.take("caller", limit);
    await other.isBack();

    await server[fail]();
    onTestFinished(server[mend]);
    await one.cache.set("during", 2, HOUR);
    expect([await one.cache.get("before"), await one.cache.get("during")]).toEqual([1, 2]);
    expect(await other.cache.get("before")).toBeUndefined();
    await expect(one.cache.shared.record("user", HOUR)).rejects.toThrow(StoreAway);
    await expect(one.cache.shared.amendRecord("late", { a: 1 }, HOUR)).rejects.toThrow(StoreAway);
    const waits = [one, one, other].map(({ rateLimiter }) => rateLimiter.take("caller", limit));
    expect((await Promise.all(waits)).map(Boolean)).toEqual([false, true, false]);
    expect(await one.redis.isUp()).toBe(false);

    await server[mend]();
    await Promise.all([one.isBack(), other.isBack()]);
    await one.cache.set("after", 3, HOUR);
    expect([await other.cache.get("after"), await one.cache.get("during")]).toEqual([3, 2]);
    expect(await other.cache.shared.record("late", HOUR)).toEqual({});
    expect([one.log.error.mock.calls.length, one.log.info.mock.calls.length]).toEqual([1, 1]);
  });
});
