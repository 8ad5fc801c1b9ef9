import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { MINUTE } from "../../model/time.ts";
import { amended } from "../../timetable/feed.ts";
import { feedsSource } from "../source.ts";
import { served, setUp } from "./testing/scratch-store.ts";
import { smallFeed, zipped } from "./testing/small-feed.ts";

const time = Date.parse("2027-06-01T05:00:00Z");
const context = { signal: new AbortController().signal };

test("a question reads nothing of a far feed but its words", async () => {
  const { store, zip, save } = setUp();
  await store.add(await zip("city.zip"));
  const farStops = "stop_id,stop_name,stop_lat,stop_lon\nA,Kamppi,60.1,24.9\nB,Pasila,60.2,24.9";
  await store.add(save("far.zip", await zipped({ ...smallFeed(), "stops.txt": farStops })));
  const {
    feeds: [city, far],
    ...rest
  } = await store.current();
  const used = new Set();
  const watched = new Proxy(amended(far.feed, {}), { get: (feed, field) => used.add(field) && feed[field] });
  const holdings = { ...rest, feeds: [{ ...far, feed: watched }, city] };
  const source = feedsSource({ catalogue: { current: async () => holdings }, clock: () => time });

  const find = async (query) => (await source.findPlaces({ ...query, limit: 1 }, context)).value[0].place;
  const [from, to] = [await find({ text: "Alpha" }), await find({ near: { lat: 51.1, lon: 13 }, radiusMetres: 5000 })];
  expect(await source.coverage(from, time)).toBe("timetable");
  const { value } = await source.plan({ from, to, time, arriveBy: false, count: 1 }, context);
  expect(value.journeys).not.toEqual([]);
  expect([...used].sort()).toEqual(["about", "extent", "words"]);
});

test("a question under way can still read a feed that an update has deleted", async () => {
  const { store, zip } = setUp();
  await store.add(await zip("city.zip"));
  const { feed } = (await store.current()).feeds[0];
  await store.add(await zip("city.zip", "Gamma"));
  expect(Buffer.from(feed.stops.name.bytes).toString()).toBe("AlphaBeta");
});

async function withLastPartDamaged(options) {
  const { store, zip, stored } = setUp(options);
  await store.add(await zip("city.zip"));
  const whole = fs.readFileSync(stored("compiled"));
  fs.writeFileSync(stored("compiled"), whole.with(-1, whole.at(-1) ^ 1));
  return { store, stored, isMended: () => fs.readFileSync(stored("compiled")).equals(whole) };
}

describe.skipIf(process.platform === "win32")("a part that proves damaged", () => {
  const unavailable = expect.objectContaining({ code: "SERVICE_UNAVAILABLE" });

  test("is never used, and is compiled anew", async () => {
    const { store, isMended } = await withLastPartDamaged();
    const { feed } = (await store.current()).feeds[0];
    expect(() => ({ ...feed })).toThrow(unavailable);
    expect(await served(store)).toEqual(["city Beta"]);
    expect(isMended()).toBe(true);
  });

  test("keeps the rest of its call from saying that a place is not covered", async () => {
    const { store } = await withLastPartDamaged();
    const ofCall = await store.current();
    const source = feedsSource({ catalogue: { current: async () => ofCall }, clock: () => time });
    await expect(source.findPlaces({ text: "Alpha", limit: 1 }, context)).rejects.toEqual(unavailable);

    // The caller goes on with the town of that name.
    const townAt = (lat) => ({ id: `geo:${lat},13`, name: "Town", kind: "locality", position: { lat, lon: 13 } });
    const [from, to] = [townAt(52), townAt(53)];
    await expect(source.plan({ from, to, time, arriveBy: false, count: 1 }, context)).rejects.toEqual(unavailable);
    expect(await served(store)).toEqual(["city Beta"]);
  });

  test("fails no later question if it cannot be mended", async () => {
    let now = time;
    const { store, stored } = await withLastPartDamaged({ clock: () => now });
    fs.writeFileSync(stored("gtfs.zip"), "no zip");
    const { feed } = (await store.current()).feeds[0];
    expect(() => ({ ...feed })).toThrow(unavailable);
    for (const minutes of [0, 2]) {
      now += minutes * MINUTE;
      expect(await store.current()).toMatchObject({ feeds: [], problems: [{ code: "feed_unreadable" }] });
    }
  });
});

test("a command checks all parts first", async () => {
  const { store, isMended } = await withLastPartDamaged();
  await store.ready();
  expect(isMended()).toBe(true);
});
