import bindings from "gtfs-realtime-bindings";
import { expect, test } from "vitest";
import { importWith } from "../../formats/gtfs/testing/gtfs.ts";
import { lookupFor } from "../../formats/gtfs-realtime/lookup.ts";
import { DAY } from "../../model/time.ts";
import { readMessage } from "./reading.ts";

const NOW = Date.parse("2027-01-04T08:00:00+01:00");
const { feed } = await importWith({});
const editions = [{ feed, lookup: () => lookupFor(feed) }];

function runsIn(tripUpdates, now, recollection) {
  const entity = tripUpdates.map((tripUpdate, id) => ({ id: String(id), tripUpdate }));
  const header = { gtfsRealtimeVersion: "2.0", timestamp: now / 1000 };
  const bytes = bindings.transit_realtime.FeedMessage.encode({ header, entity }).finish();
  return readMessage(bytes, editions, now, recollection).readings[0].runs;
}

const late = (startDate, delay) => ({ trip: { tripId: "T1", startDate }, delay });

test("of a new message, only what has changed is worked out, and what it leaves out is forgotten", () => {
  const recollection = {};
  const before = runsIn([late("20270104", 60), late("20270105", 60)], NOW, recollection);
  const updates = [late("20270104", 60), late("20270105", 300)];
  const after = runsIn(updates, NOW + 30_000, recollection);
  expect(after[0]).toBe(before[0]);
  expect(after[1]).not.toEqual(before[1]);
  expect(after).toEqual(runsIn(updates, NOW + 30_000));

  expect(runsIn([], NOW + 60_000, recollection)).toEqual([]);
  expect(recollection.last.size).toBe(0);
});

test("an update that is repeated unchanged grows old all the same", () => {
  const recollection = {};
  const update = { ...late("20270104", 60), timestamp: NOW / 1000 };
  const [fresh, old] = [NOW, NOW + 11 * 60_000].map((now) => runsIn([update], now, recollection)[0]);
  expect([fresh.doubt, old.doubt.kind]).toEqual([undefined, "outdated"]);
});

test("an update that names no day means the next day's run when it is repeated then", () => {
  const recollection = {};
  const [today, tomorrow] = [NOW, NOW + DAY].map((now) => runsIn([late(undefined, 60)], now, recollection)[0]);
  expect(tomorrow.day).toBe(today.day + 1);
});
