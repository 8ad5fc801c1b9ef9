import { expect, test, vi } from "vitest";
import { serve } from "../../adapters/http/testing/loopback.ts";
import { DAY, HOUR } from "../../model/time.ts";
import { backdate, setUp } from "./testing/scratch-store.ts";
import { smallFeed, zipped } from "./testing/small-feed.ts";

// Each server looks once and stops, where it would sleep until its next look.
const sleeping = vi.hoisted(() => new WeakMap());
vi.mock("node:timers/promises", async (original) => {
  const { setTimeout } = await original();
  return {
    setTimeout: async (ms, _value, { signal }) => (ms < 60_000 ? setTimeout(ms) : sleeping.get(signal).abort()),
  };
});

function lookOnce(store, options) {
  const server = new AbortController();
  sleeping.set(server.signal, server);
  return store.refreshDaily({ log: { info() {}, warn() {} }, signal: server.signal, ...options });
}

test("a feed is tried once a day, through restarts, failures and several servers", async () => {
  const { store, open, zip, listFile } = setUp();
  await store.add(await zip("city.zip"));

  async function triesAfter(hours, update = (name) => store.update(name)) {
    backdate(listFile, hours * HOUR);
    const counted = vi.fn(update);
    await Promise.all([open(), open()].map((server) => lookOnce(server, { update: counted, filesToo: true })));
    return counted.mock.calls.length;
  }

  expect(await triesAfter(23)).toBe(0);
  expect(await triesAfter(1)).toBe(1);
  expect(await triesAfter(23)).toBe(0);
  expect(await triesAfter(1, () => Promise.reject(new Error("down")))).toBe(1);
  expect(await triesAfter(23)).toBe(0);
  expect(await triesAfter(1)).toBe(1);
});

test("by default only a feed from a URL is refreshed, and one that fails for a week is overdue until it succeeds", async () => {
  const { store, zip, listFile } = setUp();
  const publisher = { status: 200, body: await zipped(smallFeed()) };
  const base = await serve((_, response) => response.writeHead(publisher.status).end(publisher.body));
  await store.add(await zip("city.zip"));
  await store.add(`${base}/secret/rail.zip`);
  const { feeds } = await store.current();
  const update = vi.fn((name) => store.update(name));
  async function overdueAfter(days) {
    backdate(listFile, days * DAY);
    await lookOnce(store, { update });
    await store.current();
    return feeds.map((feed) => feed.overdue());
  }

  publisher.status = 503;
  expect(await overdueAfter(6)).toEqual([undefined, undefined]);
  expect(await overdueAfter(1)).toEqual([undefined, { days: 7, fault: expect.stringContaining("its URL answered") }]);
  publisher.status = 200;
  expect(await overdueAfter(1)).toEqual([undefined, undefined]);
  expect(update.mock.calls.map(([name]) => name)).toEqual(["rail", "rail", "rail"]);
});

test("a server deletes an edition that is over, but not because its clock was set ahead", async () => {
  const { open, zip, folders } = setUp();
  const at = (day) => open({ clock: () => Date.parse(day) });
  for (const [from, until] of [
    ["20200101", "20201231"],
    ["20210101", "20901231"],
    ["20910101", "20911231"],
  ]) {
    await at("2020-06-01").add(await zip("city.zip", "Beta", { from, until }));
  }
  expect(folders()).toHaveLength(3);
  await lookOnce(at("2091-06-01"));
  expect(folders()).toHaveLength(2);
});
