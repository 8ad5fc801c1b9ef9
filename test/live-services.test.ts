import { describe, expect, onTestFinished, test } from "vitest";
import { fakeMotis } from "./fakes/motis.ts";
import { SOURCES } from "./fakes/sources.ts";
import { dresdenWorld } from "./fakes/world.ts";
import { connect } from "./support/client.ts";

const NOW = "2027-02-01T07:50:00+01:00";
const clock = (time) => time?.slice(11, 16);
const beside = ({ lat, lon }) => `${(lat + 0.002).toFixed(5)},${lon}`;

async function open(name, prepare, start = SOURCES[name].start) {
  const world = SOURCES[name].makeWorld();
  prepare(world);
  const { fake, env } = await start(world, NOW);
  const perron = await connect({ env: { PERRON_SOURCES: name, PERRON_NOW: NOW, ...env } });
  onTestFinished(() => Promise.all([perron.close(), fake.close()]));
  const plan = (more) => perron.ask("plan_journey", { from: "Ahorntal", to: "Birkenau", ...more });
  return { world, fake, perron, plan };
}

test.each(["motis", "ojp", "vvo"])("at %s, walks are as late as the train, in a plan and a check", async (name) => {
  const { world, perron, plan } = await open(name, (world) => Object.assign(world.run("regional-8"), { delay: 30 }));
  const [from, to] = world.stops.map(beside);
  const [planned] = (await plan({ from, to, modes: ["regional"] })).journeys;
  const checked = (await perron.ask("check_journey", { journey_id: planned.id })).journey;
  for (const { legs, departure, expected_departure, arrival, expected_arrival, minutes } of [planned, checked]) {
    const between = (start, end) => (Date.parse(end) - Date.parse(start)) / 60_000;
    expect(legs.map(({ mode }) => mode)).toEqual(["walk", "regional", "walk"]);
    expect([legs[0].to.time, legs[2].from.time].map(clock)).toEqual(["08:00", "08:20"]);
    expect([between(departure, expected_departure), between(arrival, expected_arrival)]).toEqual([30, 30]);
    expect(minutes).toBe(between(expected_departure, expected_arrival));
  }
});

test("VVO's word that a train is on time counts only for the next hours", async () => {
  const { perron, plan } = await open("vvo", (world) => {
    for (const run of world.runs) run.delay = run.id === "regional-15" ? 10 : 0;
  });
  const statuses = async (time) => {
    const [journey] = (await plan({ time })).journeys;
    const [row] = (await perron.ask("get_departures", { stop: "Ahorntal", time })).departures;
    return [journey, row, await perron.ask("get_trip", { trip_id: row.trip_id })].map(({ status }) => status);
  };
  expect(await statuses("08:00")).toEqual(Array(3).fill("on_time"));
  expect(await statuses("14:00")).toEqual(Array(3).fill("timetable"));
  expect(await statuses("15:00")).toContain("delayed");
});

test("a train that OJP has with an unknown delay is not on time", async () => {
  const { perron, plan } = await open("ojp", (world) =>
    Object.assign(world.run("regional-8"), { delay: 0, undefinedDelay: true }),
  );
  const [journey] = (await plan()).journeys;
  const [row] = (await perron.ask("get_departures", { stop: "Ahorntal" })).departures;
  expect([journey.status, row.status]).toEqual(["timetable", "timetable"]);
  expect(journey.alerts).toMatchObject([{ title: "Delayed by an unknown time" }]);
});

describe("MOTIS", () => {
  test("is told how long it has, and what it finds in that time is not all there is", async () => {
    const { fake, plan } = await open("motis", (world) => Object.assign(world, { isSlow: true }));
    const { journeys, notes } = await plan({ time: "08:00" });
    expect(journeys).toHaveLength(1);
    expect(notes.join()).toContain("cut short");
    const timeouts = fake.requests.filter(({ path }) => path.endsWith("plan")).map(({ query }) => query.get("timeout"));
    expect(timeouts.join()).toMatch(/^[1-4]$/);
  });

  test("sends no wheelchair along a walk that has no path", async () => {
    const { world, plan } = await open("motis", ({ stops }) => Object.assign(stops[1], { liftIsOut: true }));
    const to = beside(world.stops[1]);
    const { journeys, notes } = await plan({ to, wheelchair: true });
    expect(journeys).toEqual([]);
    expect(notes.join()).toMatch(/walk from "Birkenau" .* no usable path/);
    expect((await plan({ to })).journeys).toHaveLength(3);
  });

  test("has an Intercity among its regional trains, which is long-distance to every filter and pass", async () => {
    const { perron, plan } = await open("motis", (world) =>
      Object.assign(world.run("regional-8"), { line: "Intercity", routeType: 103 }),
    );
    const first = async (more) => (await plan(more)).journeys[0].legs[0];
    expect(await first({ modes: ["long_distance"] })).toMatchObject({ line: "Intercity", mode: "long_distance" });
    expect((await first({ modes: ["regional"] })).line).toBe("RE 1");
    expect((await first({ passes: ["deutschlandticket"] })).line).toBe("RE 1");
    const { departures } = await perron.ask("get_departures", { stop: "Ahorntal", modes: ["long_distance"] });
    expect(departures.map(({ line }) => line)).toEqual(["Intercity"]);
    const { notes } = await perron.ask("find_reachable", { origins: ["Ahorntal"], modes: ["regional"] });
    expect(notes.join()).toContain("counts some long-distance and suburban trains as regional");
  });

  test("is not taken to be down when a feed has dropped a stop", async () => {
    const { perron } = await open("motis", () => {});
    await expect(perron.ask("get_departures", { stop: "motis:xx-fake_gone" })).rejects.toThrow("PLACE_NOT_FOUND");
  });

  test("is asked for less where all in reach is too much to read", async () => {
    const fake = await fakeMotis(dresdenWorld(), { mostTravelMinutes: 2880 });
    const { perron } = await open(
      "motis",
      () => {},
      async () => ({ fake, env: { PERRON_MOTIS_URL: fake.url } }),
    );
    const reach = (max_minutes) => perron.ask("find_reachable", { origins: ["Ahorntal"], max_minutes });
    const hasBuses = ({ query }) => query.get("transitModes")?.includes("BUS");
    const searches = () => fake.requests.splice(0).filter(({ path }) => path.endsWith("one-to-all"));
    expect((await reach(200)).notes.join()).not.toContain("buses");
    expect(searches().map(hasBuses)).toEqual([false, true]);

    fake.fail("oversized", hasBuses);
    for (const minutes of [60, 180]) {
      const { places, notes } = await reach(minutes);
      expect(places.map(({ name }) => name)).toContain("Dornbach");
      expect(notes.join()).toContain("Local buses were left out");
    }
    fake.fail("oversized", ({ path }) => path.endsWith("one-to-all"));
    await expect(reach(240)).rejects.toThrow(/NOT_COVERED.*Lower `max_minutes`.*narrow `modes`/s);
  });
});
