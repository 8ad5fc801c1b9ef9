import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { fakeMotis } from "./fakes/motis.ts";
import { makeWorld } from "./fakes/world.ts";
import { connect } from "./support/client.ts";
import { late, realtimeFile, secondsOf } from "./support/realtime.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

/* The service has an RE 1 from Ahorntal to Cäcilienhöhe on the hour, a bus 61 at ten past, and a tram 7 from Birkenau. */

const NOW = "2027-02-01T07:50:00+01:00";
const [LAT, LON] = [49.5, 10];
const STOPS = {
  A: ["Ahorntal", LAT, LON],
  B: ["Birkenau", LAT + 0.02, LON],
  C: ["Cäcilienhöhe", LAT + 0.04, LON],
  D: ["Dornbach", LAT + 0.06, LON],
};
const ENDS = { from: "Ahorntal", to: "Cäcilienhöhe" };
const [TRAM, REGIONAL, BUS] = [0, 106, 3];

const hourly = (line, type, calls) =>
  Array.from({ length: 24 }, (_, hour) => [
    line,
    type,
    calls.replaceAll("h:", `${String(hour).padStart(2, "0")}:`),
    { trip_id: `${line} ${hour}`, ...(type === REGIONAL && { trip_short_name: 4100 + hour }) },
  ]);
const TRAINS = hourly("RE 1", REGIONAL, "A h:00, B h:20-h:21, C h:40");
const SHUTTLE = ["X9", BUS, "A 08:30, C 09:05"];

const cancelled = (tripId) => ({ trip: { tripId, scheduleRelationship: "CANCELED" } });
const STRIKE = {
  informedEntity: [{ routeId: "RE 1" }],
  activePeriod: [{ start: secondsOf("2027-02-01T03:00+01:00"), end: secondsOf("2027-02-08T03:00+01:00") }],
  effect: "NO_SERVICE",
  headerText: { translation: [{ text: "Strike" }] },
};
const namesStrike = (note) => /"RE 1" at .* is cancelled.*"Strike"/.test(note);
const SANDBOX = { PERRON_SELLERS: "sandbox", PERRON_PAYMENTS: "sandbox" };

async function start({
  trips = [...TRAINS, SHUTTLE],
  stops = STOPS,
  live = [],
  alerts = [],
  env = {},
  revision = 2026,
  change = (_) => {},
} = {}) {
  const world = makeWorld({ lat: LAT, lon: LON, ids: ["1", "2", "3", "4"] });
  change(world);
  const motis = await fakeMotis(world);
  const args = live ? ["--realtime", realtimeFile(NOW, { tripUpdates: live, alerts })] : [];
  const dataDir = await addFeed("rail", gtfs({ stops, trips }), { args });
  const urls = { PERRON_MOTIS_URL: motis.url, PERRON_VVO_URL: motis.url };
  const perron = await connect({ dataDir, revision, env: { PERRON_NOW: NOW, PERRON_SOURCES: "", ...urls, ...env } });
  return { ...perron, motis, close: () => Promise.all([perron.close(), motis.close()]) };
}

async function started(options) {
  const perron = await start(options);
  onTestFinished(perron.close);
  return perron;
}

const told = ({ line, time, expected, status }) =>
  [line, time.slice(11, 16), status === "cancelled" ? status : expected?.slice(11, 16)].filter(Boolean).join(" ");
const rows = ({ departures }) => departures.map(told);
const ways = (journeys) =>
  journeys.map(({ legs }) => legs.flatMap((leg) => (leg.line ? told({ ...leg, ...leg.from }) : [])).join(", "));
const credited = ({ sources }) => sources.map(({ name }) => name).sort();

describe("a railway's feed beside a service", () => {
  let perron = null;
  beforeAll(async () => {
    perron = await start();
  });
  afterAll(() => perron.close());

  async function paged(tool, question, read, pages) {
    const found = [];
    for (let page = 0, asked = question; page < pages; page++) {
      const reply = await perron.ask(tool, asked);
      found.push(...read(reply));
      asked = { cursor: reply.cursor };
    }
    return found;
  }
  const ALL = ["RE 1 08:00", "61 08:10", "X9 08:30", "RE 1 09:00", "61 09:10", "RE 1 10:00"];

  test.each([1, 2, 6])("journeys and rows of both come once, in pages of %i", async (limit) => {
    expect(await paged("plan_journey", { ...ENDS, limit }, ({ journeys }) => ways(journeys), 6 / limit)).toEqual(ALL);
    expect(await paged("get_departures", { stop: "Ahorntal", limit }, rows, 6 / limit)).toEqual(ALL);
  });

  test("so they do by arrival", async () => {
    const { journeys } = await perron.ask("plan_journey", { ...ENDS, arrive_by: "09:45" });
    expect(ways(journeys)).toEqual(ALL.slice(1, 4));
    const board = await perron.ask("get_departures", { stop: "Cäcilienhöhe", arrivals: true, time: "8:30", limit: 4 });
    expect(rows(board)).toEqual(["RE 1 08:40", "61 08:55", "X9 09:05", "RE 1 09:40"]);
  });

  test("both are credited, and every id leads on", async () => {
    const reply = await perron.ask("plan_journey", ENDS);
    expect(credited(reply)).toEqual(["MOTIS", "rail"]);
    for (const { id, legs } of reply.journeys) {
      expect(ways([(await perron.ask("check_journey", { journey_id: id })).journey])).toEqual(ways([{ legs }]));
      expect((await perron.ask("get_trip", { trip_id: legs[0].trip_id })).line).toBe(legs[0].line);
    }
  });

  test("what only the service gets to is in reach, and no station twice", async () => {
    const { places } = await perron.ask("find_reachable", { origins: ["Ahorntal"] });
    expect(places.map(({ name }) => name).sort()).toEqual(["Birkenau", "Cäcilienhöhe", "Dornbach"]);
  });

  test("a via may be left by the service's tram", async () => {
    const { journeys } = await perron.ask("plan_journey", { ...ENDS, to: "Dornbach", via: "Birkenau", limit: 1 });
    expect(ways(journeys)).toEqual(["RE 1 08:00, 7 08:28"]);
  });

  test("the stops around a place are those of both", async () => {
    const { places } = await perron.ask("find_places", { near: `${LAT + 0.039},${LON}`, radius_m: 2500 });
    expect(places.map(({ name }) => name)).toEqual(["Cäcilienhöhe", "Birkenau", "Dornbach"]);
  });

  test("a delay that the traveller reports holds for the service's copy of the train too", async () => {
    const legs = [
      { line: "RE 1", from: "Ahorntal", to: "Birkenau", time: "08:00" },
      { line: "7", from: "Birkenau", to: "Dornbach", time: "08:28" },
    ];
    const { verdict, alternatives } = await perron.ask("check_journey", { legs, delay_minutes: 15 });
    expect(verdict).toBe("missed");
    expect(ways(alternatives).join()).toMatch(/7 09:28/);
    expect(ways(alternatives).join()).not.toMatch(/7 08:28/);
  });
});

describe.each([
  ["by default", ""],
  ["after the service", "motis,feeds"],
])("the feed's live data, %s", (_, PERRON_SOURCES) => {
  let perron = null;
  beforeAll(async () => {
    perron = await start({ trips: TRAINS, live: [cancelled("RE 1 8"), late("RE 1 9", 5)], env: { PERRON_SOURCES } });
  });
  afterAll(() => perron.close());

  test("keeps a cancelled train out of a plan, and moves a late one", async () => {
    const { journeys } = await perron.ask("plan_journey", ENDS);
    expect(ways(journeys)).toEqual(["61 08:10", "RE 1 09:00 09:05", "61 09:10"]);
    expect((await perron.ask("check_journey", { journey_id: journeys[1].id })).delay_minutes).toBe(5);
    const inTime = await perron.ask("plan_journey", { ...ENDS, arrive_by: "09:42" });
    expect(ways(inTime.journeys)).toEqual(["61 08:10"]);
  });

  test("shows on the board and in the trip", async () => {
    const board = await perron.ask("get_departures", { stop: "Ahorntal", limit: 3 });
    expect(rows(board)).toEqual(["RE 1 08:00 cancelled", "61 08:10", "RE 1 09:00 09:05"]);
    expect((await perron.ask("get_trip", { trip_id: board.departures[0].trip_id })).status).toBe("cancelled");
  });

  test("has the service's bus for plan B, and not the train again", async () => {
    const reply = await perron.ask("check_journey", { legs: [{ line: "RE 1", ...ENDS, time: "08:00" }] });
    expect(reply.verdict).toBe("cancelled");
    expect(ways(reply.alternatives)[0]).toBe("61 08:10");
  });
});

describe.each([
  ["by default", ""],
  ["after the service", "motis,feeds"],
])("a strike that only the feed knows of, %s", (_, PERRON_SOURCES) => {
  let perron = null;
  beforeAll(async () => {
    perron = await start({ trips: TRAINS, alerts: [STRIKE], env: { PERRON_SOURCES, ...SANDBOX } });
  });
  afterAll(() => perron.close());

  test("leaves the service's bus in a plan and in offers, and is named once", async () => {
    for (const tool of ["plan_journey", "get_offers"]) {
      const { journeys, notes } = await perron.ask(tool, ENDS);
      expect(ways(journeys), tool).toEqual(["61 08:10", "61 09:10", "61 10:10"]);
      expect(notes.filter(namesStrike), tool).toHaveLength(1);
    }
  });

  test("is named where nothing is left", async () => {
    const { journeys, notes } = await perron.ask("plan_journey", { ...ENDS, to: "Birkenau" });
    expect([journeys, notes.filter(namesStrike).length]).toEqual([[], 1]);
  });

  test("cancels the train on the board, in its trip and in a check", async () => {
    const board = await perron.ask("get_departures", { stop: "Ahorntal", limit: 2 });
    expect(rows(board)).toEqual(["RE 1 08:00 cancelled", "61 08:10"]);
    expect(board.alerts.map(({ title }) => title)).toEqual(["Strike"]);
    expect((await perron.ask("get_trip", { trip_id: board.departures[0].trip_id })).status).toBe("cancelled");
    const { verdict, journey } = await perron.ask("check_journey", {
      legs: [{ line: "RE 1", ...ENDS, time: "08:00" }],
    });
    expect(verdict).toBe("cancelled");
    await expect(perron.ask("get_offers", { journey_id: journey.id })).rejects.toThrow("cancelled");
  });
});

test("a strike is named when the service has left its trains out by itself", async () => {
  const change = ({ runs }) => runs.map((run) => Object.assign(run, { cancelled: run.line === "RE 1" }));
  const perron = await started({ trips: TRAINS, alerts: [STRIKE], change });
  const { journeys, notes } = await perron.ask("plan_journey", { ...ENDS, limit: 1 });
  expect([ways(journeys), notes.filter(namesStrike).length]).toEqual([["61 08:10"], 1]);
});

test("a feed that ends at its border speaks for its own part of a train, and its delay goes on", async () => {
  const trips = hourly("RE 1", REGIONAL, "A h:00, B h:20");
  const perron = await started({ trips, live: [cancelled("RE 1 8"), late("RE 1 9", 25)] });
  const { journeys } = await perron.ask("plan_journey", { ...ENDS, modes: ["rail"], limit: 1 });
  expect(journeys.map(({ expected_arrival }) => expected_arrival.slice(11, 16))).toEqual(["10:05"]);
  const beyond = await perron.ask("plan_journey", { ...ENDS, from: "Birkenau", limit: 1 });
  expect(ways(beyond.journeys)).toEqual(["RE 1 08:21"]);
});

test("offers and a subscribed board have the service's traffic too", async () => {
  const perron = await started({ trips: TRAINS.slice(12), env: SANDBOX, revision: 2025 });
  await perron.client.subscribeResource({ uri: "perron://departures/Ahorntal" });
  expect(perron.motis.requests.map(({ path }) => path)).toContain("/api/v6/stoptimes");
  expect(ways((await perron.ask("get_offers", ENDS)).journeys)).toContain("RE 1 08:00");
});

test("a train that the service knows to be cancelled does not come back from the feed", async () => {
  const perron = await started({ change: (world) => Object.assign(world.run("regional-8"), { cancelled: true }) });
  expect(ways((await perron.ask("plan_journey", ENDS)).journeys)).toEqual(["61 08:10", "X9 08:30", "RE 1 09:00"]);
  expect(rows(await perron.ask("get_departures", { stop: "Ahorntal", limit: 2 }))).toEqual([
    "RE 1 08:00 cancelled",
    "61 08:10",
  ]);
});

test("a timetable that answers where a live service has nothing says so", async () => {
  const change = ({ runs }) => runs.map((run) => Object.assign(run, { cancelled: true }));
  const perron = await started({ trips: TRAINS, live: null, change });
  const { journeys, notes } = await perron.ask("plan_journey", { ...ENDS, limit: 1 });
  expect([ways(journeys), notes]).toEqual([["RE 1 08:00"], [expect.stringContaining("motis had nothing")]]);
});

test("the board at an address has no rows from the feed's station down the road", async () => {
  const stops = { ...STOPS, C: ["Cäcilienhöhe", LAT + 0.03, LON] };
  const perron = await started({ stops, trips: [["X9", BUS, "C 08:05, A 08:30"]] });
  const board = await perron.ask("get_departures", { stop: `${LAT + 0.02},${LON}`, limit: 1 });
  expect(rows(board)).toEqual(["RE 1 08:21"]);
});

test("the service's name for the feed's stop is not shown as another stop", async () => {
  const perron = await started({ stops: { ...STOPS, A: ["Ahorntal Bahnhof", LAT, LON] } });
  const { content } = await perron.call("get_departures", { stop: "rail:A", limit: 3 });
  expect(content[0].text).toMatch(/^Departures at "Ahorntal Bahnhof".*bus 61/s);
  expect(content[0].text).not.toContain('at "Ahorntal"');
});

test.each(["hang", "throttled", "broken"])("with a service that fails by %s, the feed answers", async (fault) => {
  const perron = await started({ trips: TRAINS });
  perron.motis.fail(fault);
  const reply = await perron.ask("plan_journey", { ...ENDS, limit: 2 });
  expect(ways(reply.journeys)).toEqual(["RE 1 08:00", "RE 1 09:00"]);
  expect(reply.notes.join()).toMatch(/motis failed.*only some of the traffic/);
  expect(credited(reply)).toEqual(["rail"]);
});

test.each(["feeds", "feeds,motis"])("PERRON_SOURCES=%s asks nobody else", async (PERRON_SOURCES) => {
  const perron = await started({ env: { PERRON_SOURCES } });
  expect(credited(await perron.ask("plan_journey", ENDS))).toEqual(["rail"]);
  expect(credited(await perron.ask("get_departures", { stop: "Ahorntal" }))).toEqual(["rail"]);
  expect(perron.motis.requests).toEqual([]);
});

describe("which feeds are trusted to have it all", () => {
  const streets = ["Am Anger", "Brunnenweg", "Drosselgasse", "Eichplatz"];
  const town = Object.fromEntries(streets.map((name, at) => [`s${at}`, [name, LAT + 0.01, LON + at / 200]]));
  const FAR = { F: ["Fernau", LAT + 1, LON] };
  const far = Object.fromEntries(streets.map((name, at) => [`f${at}`, [`Fernau ${name}`, LAT + 1.01, LON + at / 200]]));
  const BUSES = hourly("5", BUS, "s0 h:00, s1 h:02, s2 h:04, s3 h:06");
  const FAR_LINES = [...hourly("6", BUS, "f0 h:00, f1 h:02, f2 h:04, f3 h:06"), ["RE 2", REGIONAL, "A 08:05, F 09:30"]];
  const TRAMS = hourly("7", TRAM, "A h:03, B h:09, D h:20");
  const plan = (more) => ["plan_journey", { from: "Ahorntal", to: "Birkenau", ...more }];

  test.each([
    [
      "trains and town buses",
      [...TRAINS, ...BUSES, ...FAR_LINES],
      [plan(), plan({ modes: ["regional"] }), ["get_departures", { stop: "rail:s0" }]],
      [plan({ to: "Fernau" }), plan(ENDS), plan({ modes: ["bus", "tram", "rail"] })],
    ],
    ["one train and town buses", [TRAINS[8], ...BUSES], [], [plan()]],
    ["a railway's buses", [...TRAINS, ...hourly("8", BUS, "A h:30, B h:50")], [], [plan(), plan({ modes: ["rail"] })]],
    ["trams alone", TRAMS, [plan({ modes: ["tram"] })], [plan()]],
    ["trams and buses", [...TRAMS, ...BUSES], [plan()], [plan({ to: "Dornbach" })]],
  ])("%s", async (_, trips, alone, together) => {
    const perron = await started({ trips, stops: { ...STOPS, ...town, ...FAR, ...far } });
    for (const question of alone) await perron.ask(...question);
    expect(perron.motis.requests).toEqual([]);
    for (const question of together) {
      const before = perron.motis.requests.length;
      await perron.ask(...question);
      expect(perron.motis.requests.length, JSON.stringify(question)).toBeGreaterThan(before);
    }
  });
});
