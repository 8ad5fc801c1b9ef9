import { afterAll, beforeAll, expect, test } from "vitest";
import { connect } from "./support/client.ts";
import { late, realtimeFile } from "./support/realtime.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const NOW = "2027-02-01T07:50:00+01:00";
const [RAIL, BUS] = [2, 3];
const numbered = (trip_short_name, trip_id) => ({ trip_short_name, ...(trip_id && { trip_id }) });
const NAMES =
  "Ahlbach Bergen Cella Dornau Eck Fenne Gabel Hainau Imsel Jolle Kamm Lohe Moor Nauen Oste Pohl Quern Rade Sande Treis Uder Velen Wehr Xanten Yach Zeitz";
const FEED = gtfs({
  stops: {
    ...Object.fromEntries(NAMES.split(" ").map((name, at) => [name[0], [name, 50 + at / 5, 9]])),
    Q4: ["Quern", 53.2, 9, { platform_code: "4" }],
  },
  trips: [
    ["IC", RAIL, "A 08:00, B 08:30, C 09:00", numbered("101")],
    ["IC", RAIL, "A 08:00, B 08:30, C 09:00", numbered("101", "cancelled")],
    ["IC", RAIL, "B 08:30, C 09:00", numbered("101")],
    ["IC", RAIL, "A 10:00, B 10:30, C 11:00", numbered("103")],
    ["7", BUS, "D 08:00, E 08:20"],
    ["7", BUS, "D 08:00, E 08:20", { trip_id: "late" }],
    ["IC", RAIL, "F 08:00, G 09:00", numbered("201", "half")],
    ["IC", RAIL, "F 08:00, G 09:00", numbered("251")],
    ["IC", RAIL, "G 10:00, H 11:00", numbered("205", "portion")],
    ["IC", RAIL, "F 09:00, G 10:00, H 11:00", numbered("205")],
    ["IC", RAIL, "H 08:00, I 09:00", numbered("301", "deleted")],
    ["IC", RAIL, "H 08:00, I 09:00", numbered("301")],
    ["TGV", RAIL, "K 11:00, L 12:00-12:10, M 13:00-13:10, N 14:00", numbered("8615", "front")],
    ["TGV", RAIL, "J 11:00, L 12:00-12:10, M 13:00-13:10, O 14:00", numbered("8715")],
    ["IC", RAIL, "Q 08:30, R 09:00", numbered("907", "stretch")],
    ["IC", RAIL, "P 08:00, Q 08:28-08:30, R 09:00", numbered("907", "whole")],
    ["IC", RAIL, "S 08:00, T 08:30, U 09:00, V 09:30", numbered("401")],
    ["IC", RAIL, "T 08:30, U 09:00", numbered("401", "middle")],
    ["IC", RAIL, "W 08:00, X 08:30-08:40, Y 09:00", numbered("403")],
    ["IC", RAIL, "X 08:40, Y 09:00", numbered("403", "second")],
    ["IC", RAIL, "W 08:00, X 08:30", numbered("403", "first")],
    ["EN", RAIL, "Z 23:00, V 24:30, W 25:30"],
    ["EN", RAIL, "V 00:30, W 01:30", { trip_id: "night" }],
  ],
  stop_time_overrides: [{ trip_id: "stretch", stop_sequence: 1, stop_id: "Q4" }],
});
const marked = (tripId, scheduleRelationship) => ({ trip: { tripId, scheduleRelationship } });

let perron = null;
beforeAll(async () => {
  const tripUpdates = [
    marked("cancelled", "CANCELED"),
    marked("half", "CANCELED"),
    marked("portion", "CANCELED"),
    marked("deleted", "DELETED"),
    late("middle", 10),
    late("second", 12),
    late("first", 20),
    { ...late("night", 25), trip: { tripId: "night", startDate: "20270202" } },
  ];
  const live = realtimeFile(NOW, { tripUpdates: [...tripUpdates, late("late", 15)] });
  perron = await connect({
    dataDir: await addFeed("rail", FEED, { args: ["--realtime", live] }),
    env: { PERRON_NOW: NOW },
  });
});
afterAll(() => perron.close());

const plan = async (from, to) =>
  (await perron.ask("plan_journey", { from: `rail:${from}`, to: `rail:${to}` })).journeys[0];
const board = async (stop) =>
  (await perron.ask("get_departures", { stop: `rail:${stop}` })).departures.filter(({ time }) =>
    time.startsWith("2027-02-01"),
  );

test.each(["A", "B"])("a train of which one copy is cancelled is not offered from %s", async (stop) => {
  expect((await plan(stop, "C")).legs).toMatchObject([{ number: "103" }]);
  expect(await board(stop)).toMatchObject([{ number: "101", status: "cancelled" }, { number: "103" }]);
});

test("the delay of one copy holds for the other", async () => {
  expect((await plan("D", "E")).legs).toMatchObject([{ to: { expected: expect.stringContaining("T08:35") } }]);
  expect(await board("D")).toMatchObject([{ status: "delayed" }]);
});

test.each([
  ["a stretch in the middle, and not before it", "S", "U", undefined, "09:10"],
  ["that stretch, also beyond it", "T", "V", "08:40", "09:40"],
  ["each of two stretches", "W", "Y", "08:20", "09:12"],
  ["a stretch with no number, on the next service day", "Z", "W", undefined, "01:55"],
])("the whole train has the delay of %s", async (_, from, to, leaves, arrives) => {
  const { expected_departure, expected_arrival } = await plan(from, to);
  expect([expected_departure?.slice(11, 16), expected_arrival?.slice(11, 16)]).toEqual([leaves, arrives]);
});

test("beyond the stretch, its delay is only inferred", async () => {
  expect([await board("T"), await board("U")]).toMatchObject([
    [expect.not.objectContaining({ notes: expect.anything() })],
    [{ status: "delayed", notes: [expect.stringContaining("delay is inferred")] }],
  ]);
});

test.each([
  ["the train that it was coupled to is cancelled", "F", "G", "251"],
  ["a portion that was to join it is cancelled", "G", "H", "205"],
  ["its copy is deleted", "H", "I", "301"],
])("a train runs although %s", async (_, from, to, number) => {
  expect((await plan(from, to)).legs).toMatchObject([{ number, from: { time: expect.stringContaining("02-01") } }]);
  expect(await board(from)).toContainEqual(expect.objectContaining({ number, status: "timetable" }));
});

test("a platform that only one copy has holds for both", async () => {
  expect(await board("Q")).toMatchObject([{ platform: "4" }]);
  expect((await plan("P", "Q")).legs).toMatchObject([{ to: { platform: "4" } }]);
});

test("a reported delay holds for both portions of a train, so the move between them is not missed", async () => {
  const { id } = await plan("K", "O");
  expect(await perron.ask("check_journey", { journey_id: id, delay_minutes: 30 })).toMatchObject({
    verdict: expect.not.stringMatching("missed"),
    journey: { legs: [{ number: "8615" }, { number: "8715" }] },
  });
});
