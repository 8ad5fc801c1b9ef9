import { expect, test } from "vitest";
import { memoryCache } from "./memory-cache.ts";

test("keeps a copy of a value for its lifetime", async () => {
  let now = 0;
  const cache = memoryCache(() => now);
  const value = { stops: ["A"] };
  await cache.set("key", value, 1000);
  value.stops.push("B");
  now = 999;
  expect(await cache.get("key")).toEqual({ stops: ["A"] });
  now = 1000;
  expect(await cache.get("key")).toBeUndefined();
});

test("when full, drops what was used least recently", async () => {
  const cache = memoryCache(() => 0);
  const large = "x".repeat(25 * 1024 * 1024);
  await cache.set("used", large, 1000);
  await cache.set("idle", large, 1000);
  await cache.get("used");
  await cache.set("new", large, 1000);
  expect((await cache.get("idle"))?.length).toBeUndefined();
  expect((await cache.get("used"))?.length).toBe(large.length);
});

test("a record outlasts a flood of values", async () => {
  const { shared } = memoryCache(() => 0);
  await shared.amendRecord("user", { home: "A" }, 1000);
  for (const key of ["a", "b", "c", "d"]) await shared.set(key, "x".repeat(25 * 1024 * 1024), 1000);
  expect(await shared.record("user", 1000)).toEqual({ home: "A" });
});

test("what has expired makes room before what has not, whoever takes most", async () => {
  let now = 0;
  const cache = memoryCache(() => now, { values: 10_000, records: 0 });
  await cache.set("live", "x".repeat(5000), 1000, "ann");
  await cache.set("over", "x".repeat(3000), 10, "bob");
  now = 10;
  await cache.set("new", "x".repeat(3000), 1000, "cem");
  expect(await cache.get("live")).toHaveLength(5000);
});
