import { afterAll, describe, expect, test } from "vitest";
import { connect } from "./support/client.ts";
import { late, realtimeFile, secondsOf } from "./support/realtime.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const at = (clock) => `2027-02-01T${clock}:00+01:00`;

const FEED = gtfs({
  stops: {
    A: ["Aach", 48, 9],
    N: ["Aach Nord", 48.012, 9],
    B: ["Bach", 48.5, 9],
    C: ["Celle", 49, 9],
    D: ["Dorf", 49.5, 9],
  },
  trips: [
    ["IC 1", 102, "A 10:00, B 10:50, C 11:30", { trip_id: "first" }],
    ["IC 2", 102, "C 11:45, D 13:00", { trip_id: "second" }],
    ["IC 3", 102, "A 10:55, D 13:30"],
    ["IC 4", 102, "C 13:45, D 15:00"],
    ["IC 5", 102, "C 12:00, D 13:20"],
    ["RE 6", 106, "N 10:04, D 13:10"],
    ["RE 7", 106, "A 10:30, C 11:50"],
  ],
});
const LEGS = [
  { line: "IC 1", from: "Aach", to: "Celle", time: "10:00" },
  { line: "IC 2", from: "Celle", to: "Dorf", time: "11:45" },
];
/** Six minutes on foot from Aach, and a little further from Aach Nord. */
const HOME = "48.004,9";

const open = [];
afterAll(() => Promise.all(open.map((perron) => perron.close())));

async function perronAt(clock, tripUpdates = [], made = clock) {
  const dataDir = await addFeed("rail", FEED, { args: ["--realtime", realtimeFile(at(made), { tripUpdates })] });
  const perron = await connect({ dataDir, env: { PERRON_NOW: at(clock) } });
  open.push(perron);
  return { ...perron, check: (more) => perron.ask("check_journey", { legs: LEGS, ...more }) };
}

const linesOf = ({ legs }) => legs.flatMap(({ line }) => line ?? []).join(" + ");
const waysOf = ({ alternatives }) => alternatives.map(linesOf);

describe("a reported delay", () => {
  test("does not take a train back to a stop that live data saw it leave", async () => {
    const { check } = await perronAt("10:30", [late("first", 0)]);
    const aboard = await check({ delay_minutes: 100, fare_paid: "60 EUR" });
    expect(waysOf(aboard)).toEqual(["IC 1 + IC 4"]);
    expect(aboard.notes.join()).toContain('aboard, before "Bach"');
    expect(aboard.claim).toMatchObject({ delay_minutes: 120, amount: { amount: "30.00" } });
    expect(waysOf(await check({ delay_minutes: 100, at_stop: "Aach" }))).toContain("IC 3");
  });

  test("leaves the traveller at the first stop where nothing says that the train has left, and says so", async () => {
    const reply = await (await perronAt("10:30")).check({ delay_minutes: 100 });
    expect(waysOf(reply)).toContain("IC 3");
    expect(reply.notes.join()).toContain('taken to be at "Aach"');
  });

  test("does not take an old report for proof that the train has left", async () => {
    const old = { ...late("first", 10), timestamp: secondsOf(at("09:50")) };
    const { check } = await perronAt("10:30", [old]);
    expect((await check({ delay_minutes: 100 })).notes.join()).toContain('taken to be at "Aach"');
    expect(await check({ at_stop: "Aach" })).toMatchObject({ verdict: "unknown", basis: "timetable" });
  });

  test("goes to the later ride where live data saw the first one end, and finds the delay there", async () => {
    const { check } = await perronAt("12:10", [late("first", 0), late("second", 80)]);
    const reply = await check({ delay_minutes: 90 });
    expect(reply.notes.join()).toContain('applied to "IC 2"');
    expect(reply.estimated_arrival).toBe(at("14:30"));
  });
});

describe("a traveller who is still at the first stop", () => {
  test("has missed a train that live data saw leave", async () => {
    const reply = await (await perronAt("10:05", [late("first", 0), late("second", 0)])).check({ at_stop: "Aach" });
    expect(reply.verdict).toBe("missed");
    expect(waysOf(reply)[0]).toBe("RE 7 + IC 5");
  });

  test("is not told so on the timetable alone, but gets other ways", async () => {
    const reply = await (await perronAt("10:05")).check({ at_stop: "Aach" });
    expect(reply.verdict).toBe("unknown");
    expect(reply.notes.join()).toContain("may have gone or be late");
    expect(waysOf(reply)[0]).toBe("RE 7 + IC 5");
  });

  test("is not sent off from home again", async () => {
    const { ask } = await perronAt("09:45", [late("first", 0)]);
    const { journeys } = await ask("plan_journey", { from: HOME, to: "Dorf", limit: 1, sort: "arrival" });
    const check = (more) => ask("check_journey", { journey_id: journeys[0].id, delay_minutes: 100, ...more });
    expect(linesOf(journeys[0])).toBe("IC 1 + IC 2");
    expect((await check()).alternatives[0].legs[0]).toMatchObject({ mode: "walk", from: { id: HOME } });
    const starts = (await check({ at_stop: "Aach" })).alternatives.map(({ legs }) => legs[0].from.name);
    expect(new Set(starts)).toEqual(new Set(["Aach"]));
  });
});

describe("a journey that holds, but is far behind", () => {
  test("gets the ways that arrive sooner, also one that leaves a change before its late train", async () => {
    const reply = await (await perronAt("11:00", [late("first", 0), late("second", 60)])).check();
    expect(reply).toMatchObject({ verdict: "ok", estimated_arrival: at("14:00") });
    expect(waysOf(reply)).toEqual(["IC 1 + IC 5"]);
    expect(reply.notes.join()).toContain("arrive sooner");
  });

  test("gets none where staying is as quick", async () => {
    const reply = await (await perronAt("11:00", [late("first", 0), late("second", 22)])).check();
    expect(reply).toMatchObject({ verdict: "ok", alternatives: [] });
  });
});

test("a claim is called the legal minimum, also where the law gives nothing", async () => {
  const { call } = await perronAt("16:00");
  const claimAt = async (final_arrival) =>
    (await call("check_journey", { legs: LEGS, final_arrival, fare_paid: "20 EUR" })).content[0].text.match(
      /Claim.*/,
    )[0];
  expect(await claimAt("13:45")).toMatch(/the law sets no compensation yet.*legal minimum.*shorter delays/);
  expect(await claimAt("14:08")).toMatch(/at least 25% of the fare \(5\.00 EUR\).*legal minimum.*meals/);
});

test("whoever waits for a train that will make up its time hears how late it leaves", async () => {
  const stopTimeUpdate = [240, 0].map((delay, n) => ({ stopSequence: n + 1, departure: { delay } }));
  const { check } = await perronAt("09:50", [{ trip: { tripId: "first" }, stopTimeUpdate }]);
  expect(await check()).toMatchObject({ delay_minutes: 4 });
});

const DIRECT = { legs: LEGS.slice(0, 1) };
/** Of the first train, by the number of each stop that is listed. */
const delays = (byStop) => ({
  trip: { tripId: "first" },
  stopTimeUpdate: Object.entries(byStop).map(([stopSequence, minutes]) => {
    const event = { delay: minutes * 60 };
    return { stopSequence: Number(stopSequence), arrival: event, departure: event };
  }),
});
const CANCELLED = { trip: { tripId: "first", scheduleRelationship: "CANCELED" } };
const textOf = async ({ call }, more) => (await call("check_journey", { ...DIRECT, ...more })).content[0].text;

describe("a train that will make up its time", () => {
  test("is as late as it is now, and a report of that agrees with live data", async () => {
    const perron = await perronAt("10:30", [delays({ 1: 9, 2: 9, 3: 0 })]);
    const text = await textOf(perron);
    expect(text).toContain("The current ride is 9 min late. Arrival: about 11:30, on time.");
    expect(text).toContain("1 h 21 min (planned 1 h 30 min)");
    const told = await perron.check({ ...DIRECT, delay_minutes: 9 });
    expect(told).toMatchObject({ verdict: "ok", basis: "live", delay_minutes: 9, estimated_arrival: at("11:30") });
    const later = await perron.check({ ...DIRECT, delay_minutes: 15 });
    expect(later).toMatchObject({ verdict: "ok", basis: "reported", estimated_arrival: at("11:45") });
    expect(later.notes.join()).toContain("Live data says 9 min");
  });
});

test("a train whose live data begins further on has left, and is not said to have none", async () => {
  const perron = await perronAt("10:20", [delays({ 2: 0 })]);
  expect(await perron.check({ ...DIRECT, at_stop: "Aach" })).toMatchObject({
    verdict: "missed",
    estimated_arrival: at("11:50"),
  });
  expect(await textOf(perron)).toMatch(/direct, no delay known/);
});

test("a cancelled train is not late, and leaves no cancelled change to whoever is stranded on its way", async () => {
  const { check } = await perronAt("11:40", [CANCELLED]);
  const reply = await check({ at_stop: "Celle" });
  expect(reply.delay_minutes).toBeUndefined();
  const changes = reply.alternatives.flatMap(({ connections = [] }) => connections);
  expect([waysOf(reply)[0], changes]).toEqual(["IC 2", []]);
  expect(await check({ ...DIRECT, at_stop: "Bach" })).not.toHaveProperty("delay_minutes");
});

test("a train that only skips a stop is said to run", async () => {
  const skips = { trip: { tripId: "first" }, stopTimeUpdate: [{ stopSequence: 1, scheduleRelationship: "SKIPPED" }] };
  expect(await textOf(await perronAt("09:50", [skips]))).toMatch(/^CANCELLED.*IC 1 .*runs, but NOT at a stop/s);
});

test.each([
  ["cancelled", CANCELLED, "CANCELLED in whole or in part"],
  ["late", late("first", 25), "up to 25 min late"],
  ["late by an older report", { ...late("first", 25), timestamp: Date.parse(at("11:00")) / 1000 }, "up to 25 min late"],
])("a train that was %s when live data fell silent has not arrived by the timetable", async (_, update, words) => {
  const perron = await perronAt("11:40", [update], "11:20");
  const reply = await perron.check(DIRECT);
  expect(reply).toMatchObject({ verdict: "unknown", basis: "timetable", journey: { status: "timetable" } });
  expect(await textOf(perron)).toContain(words);
});

test("nobody is sent from one train to the late one ahead of it for a minute", async () => {
  const trips = [
    ["S1", 109, "A 10:00, B 10:20, C 10:40", { trip_id: "ahead" }],
    ["S1", 109, "A 10:15, B 10:35, C 11:05"],
  ];
  const feed = gtfs({ stops: { A: ["Aach", 48, 9], B: ["Bach", 48.2, 9], C: ["Celle", 48.4, 9] }, trips });
  const stopTimeUpdate = [0, 23].map((minutes, n) => ({ stopSequence: n + 1, departure: { delay: minutes * 60 } }));
  const live = realtimeFile(at("10:10"), { tripUpdates: [{ trip: { tripId: "ahead" }, stopTimeUpdate }] });
  const dataDir = await addFeed("rail", feed, { args: ["--realtime", live] });
  const perron = await connect({ dataDir, env: { PERRON_NOW: at("10:10") } });
  open.push(perron);
  const { journeys } = await perron.ask("plan_journey", { from: "Aach", to: "Celle" });
  expect(journeys[0]).toMatchObject({ transfers: 0, arrival: at("11:05") });
  expect(journeys.filter(({ transfers }) => transfers > 0)).toEqual([]);
});
