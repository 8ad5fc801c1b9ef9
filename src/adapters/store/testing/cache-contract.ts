import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { onBehalfOf } from "../../../lib/trace.ts";
import { HOUR } from "../../../model/time.ts";

/** Redis keeps its own time, so lifetimes are waited out. */
export const BRIEF = 100;
export const eventually = (check) => vi.waitFor(check, { timeout: 15_000 });

/** `open` gives two instances' views of one new, empty store. */
export function cacheContract(open) {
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

/** `open` gives a store with room for at most 3 MB of values, and as much of records. */
export function fairRoomContract(open) {
  const LARGE = "x".repeat(100_000);
  const names = Array.from({ length: 150 }, (_, index) => `large ${index}`);

  test("one caller's large searches push out only their own oldest", async () => {
    const store = await open();
    await onBehalfOf("quiet", () => store.set("journey", "kept", HOUR));
    await store.set("offer", LARGE, HOUR, "another");
    await onBehalfOf("greedy", async () => {
      await store.amendRecord("session", { open: true }, HOUR);
      for (const name of names) await store.set(name, LARGE, HOUR);
    });
    const found = await Promise.all(["journey", "offer", names[0], names.at(-1)].map((name) => store.get(name)));
    expect(found.map(Boolean)).toEqual([true, true, false, true]);
    expect(await store.record("session", HOUR)).toEqual({ open: true });

    for (const name of ["a", "b", "c"]) await store.set(name, LARGE, HOUR, "newcomer");
    expect((await Promise.all(["a", "b", "c", "journey"].map((name) => store.get(name)))).every(Boolean)).toBe(true);
  });

  test("one caller's many records push out only their own", async () => {
    const store = await open();
    await onBehalfOf("quiet", () => store.amendRecord("context", { wheelchair: true }, HOUR));
    for (const name of names) await onBehalfOf("greedy", () => store.amendRecord(name, { LARGE }, HOUR));
    expect(await store.record("context", HOUR)).toEqual({ wheelchair: true });
    expect(await store.record(names[0], HOUR)).toEqual({});
  });

  test("what was replaced or dropped takes no room", async () => {
    const store = await open();
    await store.set("first", "kept", HOUR, "ann");
    for (const name of names) {
      await store.set("again", LARGE, HOUR, "ann");
      await store.set(name, LARGE, HOUR, "bob");
      await store.dropValuesOf("bob");
    }
    expect([await store.get("first"), await store.get(names.at(-1))]).toEqual(["kept", undefined]);
  });
}

export function rateLimiterContract(open) {
  test("of many uses at once, exactly the limit pass, and the rest learn how long to wait", async () => {
    const rateLimiters = open();
    const limit = { uses: 5, windowMs: HOUR };
    const waits = await Promise.all(
      Array.from({ length: 20 }, (_, use) => rateLimiters[use % 2].take("caller", limit)),
    );
    expect(waits.filter((wait) => wait === 0)).toHaveLength(5);
    expect(waits.filter((wait) => wait > HOUR / 2 && wait <= HOUR)).toHaveLength(15);
    expect(await rateLimiters[0].take("another", limit)).toBe(0);
  });

  test("refused uses do not put off the next window", async () => {
    const [rateLimiter] = open();
    const take = () => rateLimiter.take("caller", { uses: 1, windowMs: 3 * BRIEF });
    expect((await Promise.all([take(), take()])).map(Boolean)).toEqual([false, true]);
    await eventually(async () => expect(await take()).toBe(0));
  });
}
