import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { connect } from "./support/client.ts";
import { late, realtimeFile } from "./support/realtime.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const NOW = "2027-02-01T07:50:00+01:00";
const [RAIL, BUS] = [2, 3];
const trip = (trip_id, calls, more = {}, type = RAIL) => [trip_id.toUpperCase(), type, calls, { trip_id, ...more }];
/** One vehicle's trips, with ids such as `a1` and `a2`, each with the stops `a1`, `a2` and so on in turn. */
const block = (name, ...times) =>
  times.map((pair, at) => {
    const [from, to] = pair.split(" ");
    return trip(`${name}${at + 1}`, `${name}${at + 1} ${from}, ${name}${at + 2} ${to}`, { block_id: name });
  });
const HALVES = ["08:00 08:30", "08:33 09:00"];
const ec = (trip_id, calls, trip_short_name) => ["EC", RAIL, calls, { trip_id, trip_short_name }];
const TRIPS = [
  ...["a", "c", "o", "p", "w", "x"].flatMap((name) => block(name, ...HALVES)),
  ...block("b", "08:00 08:30", "08:50 09:20"),
  ...block("d", ...HALVES, "09:05 09:30", "09:32 10:00"),
  ...block("v", ...HALVES, "09:05 09:30"),
  ec("e1", "e1 08:00, e2 09:00", "45"),
  ec("e2", "e2 09:02, e3 10:00-10:32, e4 11:00", "45"),
  ec("e3", "e4 11:05, e5 12:00", "45"),
  ec("e2 again", "e3 10:32, e4 11:00", "45"),
  ec("h1", "h1 08:00, h2 09:00", "47"),
  ec("h2", "h2 09:02, h3 10:00", "47"),
  trip("f1", "f1 08:00, f2 08:30-08:32, f3 09:00"),
  trip("f2", "f2 08:35, f4 09:05"),
  trip("g1", "g1 08:00, g3 08:30"),
  trip("g2", "g2 08:00, g3 08:28-08:35, g4 09:00"),
  trip("n1", "n1 23:00, n2 23:58"),
  trip("n2", "n2 00:03, n3 00:40"),
  trip("feeder", "q1 08:00, a2 08:35", {}, BUS),
  trip("onward", "a3 09:40, q2 10:00", {}, BUS),
];
const stopsOf = (trips) => {
  const ids = [...new Set(trips.flatMap(([, , calls]) => calls.split(", ").map((call) => call.split(" ")[0])))];
  return Object.fromEntries(ids.map((id) => [id, [`Halt ${id}`, 48 + id[1] / 5, 6 + (id.charCodeAt(0) - 97) / 3]]));
};
const inSeat = (from_trip_id, to_trip_id, stop) => {
  return { from_stop_id: stop, to_stop_id: stop, from_trip_id, to_trip_id, transfer_type: 4 };
};
const FEED = gtfs({
  stops: stopsOf(TRIPS),
  trips: TRIPS,
  transfers: [inSeat("f1", "f2", "f2"), inSeat("g1", "g2", "g3"), inSeat("n1", "n2", "n2")],
});
const ABROAD = [ec("rest", "e4 11:05, e5 12:00", "45")];
const DELAYS = { a1: 15, b1: 5, d1: 30, e1: 120, f1: 10, g1: 20, o1: 20, o2: 0, p1: 5, p2: 0, v1: 90, w1: 15, w2: 25 };

let perron = null;
beforeAll(async () => {
  const tripUpdates = [
    ...Object.entries({ ...DELAYS, feeder: 0, onward: 0, h1: 60, h2: 0 }).map(([id, minutes]) => late(id, minutes)),
    late("x1", 3.5),
    { ...late("n1", 20), trip: { tripId: "n1", startDate: "20270201" } },
    { ...late("c1", 20), trip: { tripId: "c1", scheduleRelationship: "CANCELED" } },
  ];
  const dataDir = await addFeed("rail", FEED, { args: ["--realtime", realtimeFile(NOW, { tripUpdates })] });
  await addFeed("abroad", gtfs({ stops: stopsOf(ABROAD), trips: ABROAD }), { dataDir });
  perron = await connect({ dataDir, env: { PERRON_NOW: NOW } });
});
afterAll(() => perron.close());

const at = (clock) => expect.stringContaining(`T${clock}`);
const INFERRED = expect.arrayContaining([expect.stringContaining("delay is inferred")]);
const plan = async (from, to, more) =>
  (await perron.ask("plan_journey", { from: `rail:${from}`, to: `rail:${to}`, sort: "arrival", ...more })).journeys[0];
const row = async (stop, more) => (await perron.ask("get_departures", { stop: `rail:${stop}`, ...more })).departures[0];
const check = (...legs) =>
  perron.ask("check_journey", {
    legs: legs.map(([line, from, to, time]) => ({ line, from: `rail:${from}`, to: `rail:${to}`, time })),
  });

describe.each([
  ["by its block", "a1", "a2", "a3", "08:45", "09:12"],
  ["as another service, however late", "v1", "v2", "v3", "10:00", "10:27"],
  ["as a portion", "f1", "f2", "f4", "08:40", "09:10"],
  ["joined to another", "g1", "g3", "g4", "08:50", "09:15"],
  ["on the next service day", "n1", "n2", "n3", "00:18", "00:55"],
  ["by an inferred join, however late, and less a long halt", "e1", "e2", "e5", "11:00", "13:23"],
  ["a few minutes after its own live data has it leave", "p1", "p2", "p3", "08:35", "09:02"],
])("a late vehicle that goes on %s", (_, from, join, to, leaves, arrives) => {
  test("is late in the plan, on the board, in the trip and in the check", async () => {
    const journey = await plan(from, to);
    expect(journey).toMatchObject({ transfers: 0, expected_arrival: at(arrives) });
    const [, leg] = journey.legs;
    expect(leg).toMatchObject({ stay_aboard: true, from: { expected: at(leaves) }, notes: INFERRED });
    expect(await row(join, { towards: `rail:${to}`, time: from === "n1" ? "23:00" : "now" })).toMatchObject({
      status: "delayed",
      expected: at(leaves),
      notes: INFERRED,
    });
    const { stops, notes } = await perron.ask("get_trip", { trip_id: leg.trip_id });
    expect([stops.at(-1).expected_arrival, notes]).toEqual([at(arrives), INFERRED]);
    expect(await perron.ask("check_journey", { journey_id: journey.id })).toMatchObject({
      verdict: "ok",
      journey: { expected_arrival: at(arrives) },
    });
  });
});

test.each([
  ["its stand absorbs the delay", "b2"],
  ["the trip before is cancelled", "c2"],
  ["the delay has passed through two services", "d4"],
  ["a large delay has passed through one", "v3"],
])("the next trip keeps to the timetable if %s", async (_, stop) => {
  const departure = await row(stop);
  expect([departure.status, departure.expected]).toEqual(["timetable", undefined]);
});

test("a delay shrinks from trip to trip", async () => {
  expect([await row("d2"), await row("d3")]).toMatchObject([{ expected: at("09:00") }, { expected: at("09:27") }]);
});

test("a copy of the next trip is late too, in its own feed and in another", async () => {
  expect(await plan("e3", "e4")).toMatchObject({ expected_departure: at("12:00") });
  expect(await plan("e4", "e5")).toMatchObject({ expected_departure: at("12:28"), legs: [{ notes: INFERRED }] });
});

test("the next trip's own live data wins", async () => {
  expect(await plan("w1", "w3")).toMatchObject({ transfers: 0, expected_arrival: at("09:25") });
  expect((await row("w2")).notes).toBeUndefined();
});

test("a trip that leaves well before its vehicle is there is another, and nobody stays aboard for it", async () => {
  expect(await row("o2")).toMatchObject({ status: "on_time" });
  expect(await plan("o1", "o3")).toBeUndefined();
  const { verdict, journey } = await check(["O1", "o1", "o3", "08:00"]);
  expect([verdict, journey.legs[1].stay_aboard]).toEqual(["missed", undefined]);
});

test("a check is not sure of a trip that the delay is too large to be carried into", async () => {
  expect(await check(["V1", "v1", "v4", "08:00"])).toMatchObject({ verdict: "unknown" });
});

test("a carried time makes nothing on time or ok", async () => {
  expect(await row("x2")).toMatchObject({ status: "timetable" });
  expect((await plan("x1", "x3")).arrival).toContain("02-01T");
  const late = ["A2", "a2", "a3", "08:33"];
  expect(await check(late)).toMatchObject({ verdict: "unknown", delay_minutes: 12 });
  expect(await check(late, ["ONWARD", "a3", "q2", "09:40"])).toMatchObject({ verdict: "unknown" });
  expect(await check(["FEEDER", "q1", "a2", "08:00"], late)).toMatchObject({ verdict: "tight" });
});

test("a train's stops do not run on into a part that leaves well before it is there", async () => {
  const { stops } = await perron.ask("get_trip", { trip_id: (await row("h1")).trip_id });
  expect(stops.map(({ name }) => name)).toEqual(["Halt h1", "Halt h2"]);
});
