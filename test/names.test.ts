import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { connect } from "./support/client.ts";
import { realtimeFile, secondsOf } from "./support/realtime.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const NOW = "2027-02-01T07:55:00+01:00";
const time = (clock) => ({ time: secondsOf(`2027-02-01T${clock}:00+01:00`) });
const platform = (code) => ["Ahlbach", 50, 9, { parent_station: "AS", platform_code: code }];

const FEED = gtfs({
  stops: {
    AS: ["Ahlbach", 50, 9, { location_type: 1 }],
    A: platform(""),
    A4: platform("4"),
    A6: platform("6"),
    "StopPoint:OCEOUIGO-1": platform(""),
    B: ["Birkenau", 50.2, 9],
    C: ["Calden 02", 50.4, 9],
    D: ["Depot", 50.5, 9],
    E: ["Eck", 50, 9.3],
  },
  trips: [
    ["633B", 2, "StopPoint:OCEOUIGO-1 08:00, B 08:20", { trip_headsign: "7851" }],
    [
      "S5",
      2,
      "A 08:05, B 08:25, C 08:45, D 08:55 1 1",
      { trip_short_name: "S5 - 24531", trip_headsign: "via Birkenau" },
    ],
    ["ICE 28", 2, "A 08:07, B 08:27"],
    ["RB5", 714, "A 08:10, E 08:55"],
    ["230", 3, "A 08:12, E 08:40"],
    ["231", 712, "A 08:14, E 08:58"],
  ],
  calendar_dates: [
    { service_id: "first", date: 20270201, exception_type: 1 },
    { service_id: "second", date: 20270202, exception_type: 1 },
  ],
  stop_time_overrides: ["T2", "T3"].flatMap((trip_id) => [
    { trip_id, stop_sequence: 1, service_id: "first", stop_id: "A6" },
    { trip_id, stop_sequence: 1, service_id: "second", stop_id: "A4" },
  ]),
});

const LIVE = {
  tripUpdates: [
    { trip: { tripId: "T2" }, stopTimeUpdate: [{ stopId: "A", departure: { delay: 0 } }] },
    { trip: { tripId: "T3" }, stopTimeUpdate: [{ stopId: "A4", departure: { delay: 0 } }] },
    {
      trip: { tripId: "relief", routeId: "RB5", scheduleRelationship: "NEW" },
      stopTimeUpdate: [
        { stopId: "E", departure: time("09:00") },
        { stopId: "A", arrival: time("09:45") },
      ],
    },
  ],
};

let perron = null;
beforeAll(async () => {
  const dataDir = await addFeed("rail", FEED, { args: ["--realtime", realtimeFile(NOW, LIVE)] });
  perron = await connect({ dataDir, env: { PERRON_NOW: NOW } });
});
afterAll(() => perron.close());

const board = async (more) =>
  (await perron.ask("get_departures", { stop: "Ahlbach", ...more })).departures.filter(
    ({ in_minutes }) => in_minutes < 600,
  );
const lines = (rows) => rows.map(({ line }) => line);
const textOf = async (tool, args) => (await perron.call(tool, args)).content[0].text;
const check = (line, to, time) => ({ legs: [{ line, from: "Ahlbach", to, time }] });

test.each([
  ["OUIGO", "OUIGO", "7851", "08:00"],
  ["TGV 7851", "OUIGO", "7851", "08:00"],
  ["S5", "S5", "24531", "08:05"],
  ["24531", "S5", "24531", "08:05"],
  ["S 24531", "S5", "24531", "08:05"],
])("%j finds its train on a board, as a trip and in a check", async (asked, line, number, time) => {
  expect(await board({ line: asked })).toMatchObject([{ line, number }]);
  expect(await perron.ask("get_trip", { line: asked })).toMatchObject({ line, number });
  expect((await perron.ask("check_journey", check(asked, "Birkenau", time))).journey.legs).toMatchObject([
    { line, number },
  ]);
});

test("a ticket's number finds a train that has none in the timetable, by category and minute", async () => {
  const { journey, notes } = await perron.ask("check_journey", check("ICE 597", "Birkenau", "08:07"));
  expect(journey.legs).toMatchObject([{ line: "ICE 28" }]);
  expect(notes.join()).toContain("ICE 28");
  for (const [line, time] of [
    ["ICE 597", "08:09"],
    ["S 24533", "08:05"],
    ["S 3", "08:05"],
  ]) {
    expect(await textOf("check_journey", check(line, "Birkenau", time))).toMatch(/^NOT_FOUND/);
  }
});

test("a brand is shown in place of the route's code", async () => {
  const text = await textOf("get_departures", { stop: "Ahlbach" });
  expect(text).toContain('high-speed train OUIGO 7851 towards "Birkenau"');
  expect(text).not.toContain("633B");
});

test("a sign that is no destination gives way to the last stop to get off at, without its stand", async () => {
  expect(await board({ towards: "Calden" })).toMatchObject([{ line: "S5", towards: "Calden" }]);
});

test("platforms go by the day, and a live change shows against them", async () => {
  const platforms = async (more) =>
    (await perron.ask("get_departures", { stop: "Ahlbach", limit: 3, ...more })).departures.map((row) => [
      row.platform,
      row.planned_platform,
    ]);
  expect(await platforms()).toEqual([
    [undefined, undefined],
    ["6", undefined],
    ["4", "6"],
  ]);
  expect((await platforms({ time: "2027-02-02T07:55" }))[1]).toEqual(["4", undefined]);
  const { journeys } = await perron.ask("plan_journey", { from: "Ahlbach", to: "Calden 02" });
  expect(journeys[0].legs[0].from.platform).toBe("6");
});

test("replacement and school buses are said to be so", async () => {
  expect((await board({ modes: ["bus"] })).map(({ special }) => special)).toEqual(["replacement", undefined, "school"]);
  for (const [line, time, words] of [
    ["RB5", "08:10", "rail replacement bus RB5"],
    ["231", "08:14", "school bus 231"],
  ]) {
    expect(await textOf("get_departures", { stop: "Ahlbach", line })).toContain(words);
    expect(await textOf("get_trip", { line })).toContain(words);
    expect(await textOf("check_journey", check(line, "Eck", time))).toContain(words);
  }
  expect(await textOf("plan_journey", { from: "Ahlbach", to: "Eck", time: "08:13" })).toContain("with a school bus");
});

test.each([
  ["dvb", "monitor_departures", { stop_name: "Ahlbach" }, "rail replacement bus"],
  ["dvb", "get_route_details", { origin: "Ahlbach", destination: "Eck", time: "08:13" }, "school bus"],
  ["sbb", "getPlaceEvents", { placeId: "Ahlbach" }, '"special":"replacement"'],
  ["sbb", "findTrips", { origin: "Ahlbach", destination: "Eck", dateTime: "08:13" }, '"special":"school"'],
])("the %s profile says so in %s", async (profile, tool, args, words) => {
  const dataDir = await addFeed("rail", FEED);
  const other = await connect({ dataDir, args: ["--profile", profile], env: { PERRON_NOW: NOW } });
  onTestFinished(() => other.close());
  // From here on, the client holds the reply against the tool's output schema.
  await other.client.listTools();
  expect(JSON.stringify(await other.ask(tool, args))).toContain(words);
});

test("a search or a board for trains has the replacement bus, though an ordinary one is faster", async () => {
  const ride = async (from, to) =>
    (await perron.ask("plan_journey", { from, to, modes: ["regional"] })).journeys[0].legs;
  expect(await ride("Ahlbach", "Eck")).toMatchObject([{ line: "RB5", mode: "bus", special: "replacement" }]);
  expect(await ride("Eck", "Ahlbach")).toMatchObject([{ line: "RB5", special: "replacement" }]);
  expect(lines(await board({ modes: ["rail"] }))).toEqual(["OUIGO", "S5", "ICE 28", "RB5"]);
  expect(await board({ modes: ["tram"] })).toEqual([]);
});

test("a railway's plain bus is found among its trains, and called a replacement only under a train's name", async () => {
  const stops = { A: ["Ahlbach", 50, 9], B: ["Birkenau", 50.2, 9] };
  const trips = [
    ["Bus", 3, "A 08:00, B 08:40"],
    ["RE7", 2, "A 09:00, B 09:20", { trip_short_name: "Bus" }],
    ["RE7", 2, "A 10:00, B 10:20"],
  ];
  const other = await connect({ dataDir: await addFeed("rail", gtfs({ stops, trips })), env: { PERRON_NOW: NOW } });
  onTestFinished(() => other.close());
  const question = { from: "Ahlbach", to: "Birkenau", modes: ["regional"] };
  const { journeys } = await other.ask("plan_journey", question);
  expect(journeys.map(({ legs: [{ mode, special }] }) => [mode, special])).toEqual([
    ["bus", undefined],
    ["bus", "replacement"],
    ["regional", undefined],
  ]);
  expect((await other.call("plan_journey", { ...question, limit: 1 })).content[0].text).not.toMatch(/replacement/);
});
