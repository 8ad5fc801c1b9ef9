import { expect, test } from "vitest";
import { column, importWith, stopTimes, WEEK } from "../../formats/gtfs/testing/gtfs.ts";

/** Trips named W… run at weekends, U… on working days, and others daily. */
async function links(trips, files = {}) {
  const ids = trips.map((trip) => trip.split(" ")[0]);
  const { feed } = await importWith({
    "calendar.txt": `${WEEK}\nT,1,1,1,1,1,1,1,20270104,20270131\nU,1,1,1,1,1,0,0,20270104,20270131\nW,0,0,0,0,0,1,1,20270104,20270131`,
    "trips.txt": ["route_id,service_id,trip_id,block_id", ...ids.map((id) => `R,${id[0]},${id},7`)].join("\n"),
    "stop_times.txt": stopTimes(...trips),
    ...files,
  });
  const { throughFrom, throughTo } = feed.timetable;
  const names = column(feed.trips.id);
  return Array.from(throughFrom, (from, at) => `${names[from]}>${names[throughTo[at]]}`).sort();
}

const FIRST = "T1 A 08:00 B 08:10";

test("links a trip to the next of its block on each day", async () => {
  expect(await links(["U2 B 08:15 C 08:30", FIRST, "W2 B 08:20 D 08:40"])).toEqual(["T1>U2", "T1>W2"]);
  expect(await links(["U1 A 08:00 B 08:10", "W2 B 08:20 D 08:40"])).toEqual([]);
});

test.each([
  ["starts elsewhere", ["T2 C 08:15 D 08:30"]],
  ["waits too long", ["T2 B 09:11 C 09:30"]],
  ["turns back", ["T2 B 08:15 A 08:30"]],
  ["overlaps a third", ["T2 B 08:15 C 08:30", "T3 D 08:20 A 08:50"]],
])("does not link a trip that %s", async (_, others) => {
  expect(await links([FIRST, ...others])).toEqual([]);
});

test("a bus waits less long than a train", async () => {
  const trips = [FIRST, "T2 B 08:30 C 08:50"];
  expect(await links(trips)).toEqual(["T1>T2"]);
  expect(await links(trips, { "routes.txt": "route_id,route_type\nR,3" })).toEqual([]);
});

test("transfers.txt adds and removes links", async () => {
  const stating = (type) => ({ "transfers.txt": `from_trip_id,to_trip_id,transfer_type\nT1,T2,${type}` });
  expect(await links([FIRST, "T2 B 08:15 A 08:30"], stating(4))).toEqual(["T1>T2"]);
  expect(await links([FIRST, "T2 B 08:15 C 08:30"], stating(5))).toEqual([]);
});
