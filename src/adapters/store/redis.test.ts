import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { describeWithRedis, startRedis } from "../../../test/support/redis.ts";
import { HOUR } from "../../model/time.ts";
import { StoreAway } from "../../ports/cache.ts";
import { memoryCache } from "./memory-cache.ts";
import { memoryRateLimiter } from "./memory-rate-limiter.ts";
import { openRedis, redisCache, redisRateLimiter } from "./redis.ts";

/** Redis keeps its own time, so lifetimes are waited out. */
const BRIEF = 100;
const eventually = (check) => vi.waitFor(check, { timeout: 15_000 });

/** `open` gives two instances' views of one new, empty store. */
function cacheContract(open) {
  test("a value is seen by all, as a copy, until its lifetime is over", async () => {
    const [one, other] = open();
    const value = { stops: ["Zürich HB"], live: false, platform: null };
    await Promise.all([one.set("long", value, HOUR + 0.5), one.set("brief", 1, BRIEF), one.set("over", 1, -5)]);
    await one.set("false", false, HOUR);
    value.stops.push("Bern");
    await sleep(2 * BRIEF);
    for (const cache of [one, other, other.shared]) {
      const values = await Promise.all(["long", "false", "brief", "over", "never"].map((key) => cache.get(key)));
      expect(values).toEqual([{ ...value, stops: ["Zürich HB"] }, false, undefined, undefined, undefined]);
    }
  });

  test("a value is the one that was written last", async () => {
    const [one, other] = open();
    await one.set("key", "old", HOUR);
    await other.shared.set("key", "new", HOUR);
    expect([await one.get("key"), await one.shared.get("key")]).toEqual(["new", "new"]);
  });

  test("a record is amended field by field, by several at once, and dropped", async () => {
    const [{ shared: one }, { shared: other }] = open();
    await one.amendRecord("user", { home: { id: "A" }, work: "B", bike: true }, HOUR);
    await Promise.all([
      one.amendRecord("user", { work: null, bike: undefined }, HOUR),
      other.amendRecord("user", { passes: [] }, HOUR),
      other.amendRecord("user", {}, HOUR),
      other.set("user", "a value of the same name", HOUR),
    ]);
    expect(await other.record("user", HOUR)).toEqual({ home: { id: "A" }, work: null, bike: true, passes: [] });
    await other.dropRecord("user");
    expect(await one.record("user", HOUR)).toEqual({});
  });

  test("a record lasts from its last use", async () => {
    const [{ shared }] = open();
    await Promise.all([shared.amendRecord("read", { a: 1 }, BRIEF), shared.record("read", HOUR)]);
    await shared.amendRecord("left", { a: 1 }, BRIEF);
    await sleep(2 * BRIEF);
    expect([await shared.record("read", HOUR), await shared.record("left", HOUR)]).toEqual([{ a: 1 }, {}]);
  });
}

function rateLimiterContract(open) {
  test("of many uses at once, exactly the limit pass, and the rest learn how long to wait", async () => {
    const tallies = open();
    const limit = { uses: 5, windowMs: HOUR };
    const waits = await Promise.all(Array.from({ length: 20 }, (_, use) => tallies[use % 2].take("caller", limit)));
    expect(waits.filter((wait) => wait === 0)).toHaveLength(5);
    expect(waits.filter((wait) => wait > HOUR / 2 && wait <= HOUR)).toHaveLength(15);
    expect(await tallies[0].take("another", limit)).toBe(0);
  });

  test("refused uses do not put off the next window", async () => {
    const [rateLimiter] = open();
    const take = () => rateLimiter.take("caller", { uses: 1, windowMs: 3 * BRIEF });
    expect((await Promise.all([take(), take()])).map(Boolean)).toEqual([false, true]);
    await eventually(async () => expect(await take()).toBe(0));
  });
}

describe("in memory", () => {
  cacheContract(() => Array(2).fill(memoryCache(Date.now)));
  rateLimiterContract(() => Array(2).fill(memoryRateLimiter(Date.now)));
});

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

  test("every key has the prefix and a lifetime, and none names a caller", async () => {
    const { redis, cache, rateLimiter } = instance("mine:", `${server.url}/3`);
    await cache.set("a", 1, HOUR);
    await cache.shared.amendRecord("b", { a: 1 }, HOUR);
    await rateLimiter.take("192.0.2.7", { uses: 1, windowMs: HOUR });
    const keys = await redis.ask((client) => client.keys("*"));
    expect(keys).toEqual(Array(3).fill(expect.stringMatching(/^mine:[^.]+$/)));
    for (const key of keys) expect(await redis.ask((client) => client.pttl(key))).toBeGreaterThan(0);
    expect(await instance("other:", `${server.url}/3`).cache.get("a")).toBeUndefined();
  });

  test("values that are set together share a round trip", async () => {
    const { redis, cache } = instance();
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
