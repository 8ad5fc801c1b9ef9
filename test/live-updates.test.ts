import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { connect } from "./support/client.ts";
import { late, realtimeFile, secondsOf } from "./support/realtime.ts";
import { FAST_FORWARD, fastForward } from "./support/subscriber.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const at = (clock) => `2027-02-01T${clock}:00+01:00`;
const NOW = at("08:00");
const time = (clock) => ({ time: secondsOf(at(clock)) });
const clock = (iso) => iso?.slice(11, 16);
const NAMES = ["Aach", "Bach", "Celle", "Dorf", "Eck", "Furt", "Gau", "Hof", "Ilm", "Jena", "Kamp", "Lahr"];

const FEED = gtfs({
  stops: Object.fromEntries(NAMES.map((name, n) => [name[0], [name, 48 + n / 10, 9, { wheelchair_boarding: 1 }]])),
  trips: [
    ["RE 1", 106, "A 08:10, B 08:30, C 08:50", { trip_id: "retimed" }],
    ["RE 2", 106, "A 08:20, B 08:40, D 09:00", { trip_id: "diverted", trip_short_name: "4712" }],
    ["RE 3", 106, "E 07:45, F 08:15", { trip_id: "silent" }],
    ["RE 4", 106, "F 09:30, G 09:50", { trip_id: "onward" }],
    ["RE 5", 106, "E 08:40, H 09:10", { trip_id: "mismatched" }],
    ["6", 0, "I 08:10, J 08:30", { trip_id: "old car", wheelchair_accessible: 1 }],
    ["6", 0, "I 08:20, J 08:40", { trip_id: "low floor", wheelchair_accessible: 1 }],
    ["7", 0, "J 08:20, K 08:40", { trip_id: "lent car", wheelchair_accessible: 2, trip_headsign: "Kamp" }],
    ["8", 3, "K 08:10, L 08:12", { trip_id: "early" }],
  ],
});

const replacement = (tripId, calls) => ({
  trip: { tripId, scheduleRelationship: "REPLACEMENT" },
  stopTimeUpdate: Object.entries(calls).map(([stopId, when]) => ({ stopId, departure: time(when) })),
});
const LIVE = {
  tripUpdates: [
    replacement("retimed", { A: "08:17", B: "08:37", C: "08:57" }),
    replacement("diverted", { A: "08:25", C: "08:55", D: "09:15" }),
    { ...late("silent", 40), timestamp: secondsOf(at("07:30")) },
    late("onward", 0),
    late("mismatched", -60),
    late("old car", 1),
    {
      ...late("lent car", 0),
      vehicle: { wheelchairAccessible: "WHEELCHAIR_ACCESSIBLE" },
      tripProperties: { tripHeadsign: "Kamp Messe" },
    },
    { trip: { tripId: "early" }, stopTimeUpdate: [{ stopId: "L", arrival: { delay: -300 } }] },
  ],
};
const POSITIONS = {
  vehicles: [{ trip: { tripId: "old car" }, vehicle: { wheelchairAccessible: "WHEELCHAIR_INACCESSIBLE" } }],
};
/** Makes a message large enough to be read in a thread. */
const BALLAST = [{ headerText: { translation: [{ text: "x".repeat(600_000) }] } }];

async function serverOn(files, env) {
  const dataDir = await addFeed("rail", FEED, { args: files.flatMap((file) => ["--realtime", file]) });
  return connect({ dataDir, env: { PERRON_NOW: NOW, ...env } });
}

describe.each([
  ["a small message", []],
  ["a large one", BALLAST],
])("by %s", (_, alerts) => {
  let perron: Awaited<ReturnType<typeof connect>>;
  beforeAll(async () => {
    perron = await serverOn([realtimeFile(NOW, { ...LIVE, alerts }), realtimeFile(NOW, POSITIONS)]);
  });
  afterAll(() => perron?.close());

  const board = async (stop) =>
    (await perron.ask("get_departures", { stop })).departures.filter((row) => row.time.startsWith("2027-02-01"));
  const plan = async (from, to, more) => (await perron.ask("plan_journey", { from, to, ...more })).journeys[0];

  test("a replaced trip is there once, late against the timetable", async () => {
    expect((await board("Aach")).map((row) => [row.line, clock(row.time), clock(row.expected), row.status])).toEqual([
      ["RE 1", "08:10", "08:17", "delayed"],
      ["RE 2", "08:20", "08:25", "delayed"],
    ]);
    const { number, stops } = await perron.ask("get_trip", { line: "RE 2" });
    expect([number, ...stops.map((stop) => stop.cancelled ?? stop.name)]).toEqual([
      "4712",
      "Aach",
      true,
      "Celle",
      "Dorf",
    ]);
    expect(clock((await plan("Celle", "Dorf")).expected_arrival)).toBe("09:15");
  });

  test("a train last reported late stays on its board, says so, and makes no change safe", async () => {
    const notes = [expect.stringMatching(/Not live.*07:30.*delay/)];
    const [row] = await board("Eck");
    expect(row).toMatchObject({ line: "RE 3", expected: at("08:25"), notes });
    expect(await perron.ask("get_trip", { trip_id: row.trip_id })).toMatchObject({ notes });
    const check = await perron.ask("check_journey", { journey_id: (await plan("Eck", "Gau")).id });
    expect(check.verdict).toBe("unknown");
    expect(check.journey.legs.map((leg) => leg.notes)).toEqual([notes, undefined]);
  });

  test("a train that is said to be an hour early keeps its time, and says so", async () => {
    const told = { status: "timetable", notes: [expect.stringContaining("60 min early")] };
    expect((await board("Eck"))[1]).toMatchObject(told);
    expect((await plan("Eck", "Hof")).legs).toMatchObject([told]);
  });

  test("today's vehicle decides who can get on, and what its sign says", async () => {
    const rideOf = async (...question) => (await plan(...question)).legs[0];
    expect(await rideOf("Ilm", "Jena")).toMatchObject({ wheelchair: "no", from: { expected: at("08:11") } });
    expect((await rideOf("Ilm", "Jena", { wheelchair: true })).from.time).toBe(at("08:20"));
    expect(await rideOf("Jena", "Kamp", { wheelchair: true })).toMatchObject({
      wheelchair: "yes",
      towards: "Kamp Messe",
    });
  });

  test("a bus that is early at its end has left as early, in every reply", async () => {
    const journey = await plan("Kamp", "Lahr");
    const check = await perron.ask("check_journey", { journey_id: journey.id });
    const { stops } = await perron.ask("get_trip", { line: "8" });
    const [row] = await board("Kamp");
    const times = [
      journey.expected_departure,
      check.journey.expected_departure,
      stops[0].expected_departure,
      row.expected,
    ];
    expect(times.map(clock)).toEqual(["08:05", "08:05", "08:05", "08:05"]);
  });
});

test("ids from before a trip was replaced follow it", async () => {
  const file = realtimeFile(NOW, {});
  const perron = await serverOn([file], FAST_FORWARD);
  onTestFinished(perron.close);
  const journeys = [];
  for (const to of ["Celle", "Dorf"])
    journeys.push((await perron.ask("plan_journey", { from: "Aach", to })).journeys[0]);
  realtimeFile(NOW, LIVE, file);
  await (await fastForward(perron))();

  const arrivals = [];
  for (const { id, legs } of journeys) {
    const { journey } = await perron.ask("check_journey", { journey_id: id });
    const { stops } = await perron.ask("get_trip", { trip_id: legs[0].trip_id });
    arrivals.push(journey.expected_arrival, stops.at(-1).expected_arrival);
  }
  expect(arrivals.map(clock)).toEqual(["08:57", "08:57", "09:15", "09:15"]);
});
