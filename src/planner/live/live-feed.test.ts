import bindings from "gtfs-realtime-bindings";
import { expect, test, vi } from "vitest";
import { importWith } from "../../formats/gtfs/testing/gtfs.ts";
import { inWords } from "../../mcp/testing/in-words.ts";
import { WordedError } from "../../model/worded-error.ts";
import { liveFeed } from "./live-feed.ts";

const START = Date.parse("2027-01-04T08:00:00+01:00");
const { feed } = await importWith({});

function message(made, header = {}) {
  const updates = ["T1", "ghost"].map((tripId) => ({ id: tripId, tripUpdate: { trip: { tripId }, delay: 60 } }));
  const content = { header: { gtfsRealtimeVersion: "2.0", timestamp: made / 1000, ...header }, entity: updates };
  return bindings.transit_realtime.FeedMessage.encode(content).finish();
}

function listening(read) {
  const channel = { read: vi.fn(read) };
  const time = { now: START };
  return { channel, time, live: liveFeed({ name: "rail", feed, realtime: [channel] }, () => time.now) };
}

test("reads only when asked, once for all who ask within 30 seconds", async () => {
  const { channel, time, live } = listening(async () => message(START));
  expect(live.status().live).toEqual({ state: "not_asked_yet" });
  expect(channel.read).toHaveBeenCalledTimes(0);

  const [first] = await Promise.all([live.now(), live.now(), live.now()]);
  time.now += 29_000;
  await live.now();
  expect(channel.read).toHaveBeenCalledTimes(1);
  expect(live.status().live).toEqual({ state: "fresh", updated: START, trips: 1, unknownTrips: 1, alerts: 0 });

  time.now += 1000;
  expect((await live.now()).snapshot).toBe(first.snapshot);
  expect(channel.read).toHaveBeenCalledTimes(2);
});

test.each([
  ["old", async () => message(START - 11 * 60_000), "is 11 minutes old and is not used", "stale"],
  ["from the future", async () => message(START + 3 * 3600_000), "3 hours ahead of the clock", "stale"],
  [
    "an error page",
    async () => Buffer.from("<html>Bad gateway</html>"),
    "not a whole GTFS-Realtime message",
    "failing",
  ],
  ["empty", async () => Buffer.alloc(0), "not a whole GTFS-Realtime message", "failing"],
  ["cut off", async () => message(START).subarray(0, -3), "not a whole GTFS-Realtime message", "failing"],
  ["differential", async () => message(START, { incrementality: 1 }), "differences", "failing"],
  [
    "unreachable",
    () => Promise.reject(new WordedError("SERVICE_UNAVAILABLE", "it is down")),
    "(it is down)",
    "failing",
  ],
])("data that is %s gives the timetable and a note", async (_, read, note, state) => {
  const { live } = listening(read);
  expect(inWords(await live.now())).toMatchObject({ snapshot: undefined, notes: [expect.stringContaining(note)] });
  expect(live.status()).toMatchObject({ live: { state }, problems: (await live.now()).notes });
});

test("the last good data stands in for a failed read, with its age, until it is too old", async () => {
  const { channel, time, live } = listening(async () => message(START));
  await live.now();
  channel.read.mockRejectedValue(new WordedError("SERVICE_UNAVAILABLE", "it is down"));
  time.now += 3 * 60_000;
  expect(inWords(await live.now())).toMatchObject({
    snapshot: { unknown: 1 },
    notes: [expect.stringContaining("3 minutes old")],
  });
  time.now += 8 * 60_000;
  expect((await live.now()).snapshot).toBeUndefined();
});
