import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { serviceOf } from "../../src/adapters/sources/vvo/run.ts";
import { connected, context } from "../../src/adapters/sources/vvo/testing/connected.ts";
import { ridesOf } from "../../src/model/journey.ts";
import { startFake } from "../fakes/server.ts";
import { fakeVvo } from "../fakes/vvo.ts";
import { dresdenWorld, FIRST_HOUR } from "../fakes/world.ts";

const load = (file) =>
  JSON.parse(readFileSync(new URL(`../../../shared/services/vvo/${file}`, import.meta.url), "utf8"));
const index = Object.values(load("index.json"))
  .flat()
  .filter((entry) => entry.file);

const ms = (date) => (date ? Number(/\d+/.exec(date)[0]) : undefined);
const moment = (planned, live) => ({ planned: ms(planned), expected: ms(live) });
const OCCUPANCY = { ManySeats: "many_seats", StandingOnly: "standing_only", Full: "full" };
const OK = { Status: { Code: "Ok" } };
const stopWith = (id) => ({ id: `vvo:${id}`, name: id, kind: "stop", zone: "Europe/Berlin" });

/** A flat map laid through the documented check value, turned by the meridians' convergence there. Good to 30 m in town. */
function degrees(east, north) {
  if (!Number(east)) return undefined;
  const [x, y, turn] = [east - 4621643, north - 5657517, 0.02352];
  const lat = 51.03993 + (y - x * turn) / 111_270;
  const lon = 13.73291 + (x + y * turn) / (111_560 * Math.cos((lat * Math.PI) / 180));
  return { lat: expect.closeTo(lat, 3), lon: expect.closeTo(lon, 3) };
}

/** A source whose service gives these replies by path, and an empty one to anything else. */
async function replaying(replies, now = 0) {
  const fake = await startFake(({ path }) => replies[path] ?? { body: { ...OK, PointStatus: "NotIdentified" } });
  onTestFinished(fake.close);
  return connected(fake.url, now);
}

async function boardOf(replies, time) {
  const source = await replaying(replies, time);
  return source.board({ stop: stopWith("33000028"), time, arrivals: false, count: 500 }, context);
}

async function planOf(body, time) {
  const source = await replaying({ "/tr/trips": { body } }, time);
  return source.plan({ from: stopWith("1"), to: stopWith("2"), time, arriveBy: false, count: 3 }, context);
}

async function linesOf(body) {
  const source = await replaying({
    "/stt/lines": { body },
    "/tr/pointfinder": { body: load("examples/pointfinder.json") },
  });
  return (await source.findPlaces({ text: "Hbf", limit: 1, withLines: true }, context)).value[0].place.lines;
}

const notCovered = (asked) => expect(asked).rejects.toMatchObject({ code: "NOT_COVERED" });

async function checkPoints(body) {
  const source = await replaying({ "/tr/pointfinder": { body } });
  const { value, notes } = await source.findPlaces({ text: "any", limit: 500 }, context);
  // Of the towns in these replies, only Dresden, which goes unnamed, is in the area.
  const inDresden = (body.Points ?? []).map((row) => row.split("|")).filter((row) => !row[2] && row[4] !== "0");
  expect(notes).toEqual([]);
  expect(value.map(({ place }) => place)).toMatchObject(
    inDresden.map(([id, type, , name, north, east]) => ({
      id: type ? expect.stringMatching(/^51\.\d+,13\.\d+$/) : `vvo:${id}`,
      kind: { "": "stop", p: "poi" }[type] ?? "address",
      name,
      region: "Dresden",
      zone: "Europe/Berlin",
      position: degrees(east, north),
    })),
  );
}

async function checkBoard(reply) {
  const body = Array.isArray(reply) ? { ...OK, Departures: reply } : reply;
  const real = (row) => ms(row.RealTime ?? row.ScheduledTime);
  const rows = body.Departures.toSorted((a, b) => real(a) - real(b));
  const { value } = await boardOf({ "/dm": { body } }, real(rows[0]));
  expect(value.entries.map(({ moment }) => moment)).toEqual(rows.map((row) => moment(row.ScheduledTime, row.RealTime)));
  expect(value.entries).toMatchObject(
    rows.map((row) => ({
      line: row.LineName,
      towards: row.Direction,
      mode: { Tram: "tram", Train: "regional", SuburbanRailway: "suburban" }[row.Mot] ?? "bus",
      cancelled: row.State === "Cancelled" || undefined,
      call: { platform: row.Platform?.Name, occupancy: OCCUPANCY[row.Occupancy] },
    })),
  );
}

async function checkTrip(body) {
  const asked = body.Stops.find((stop) => stop.Position === "Current");
  const source = await replaying({ "/dm/trip": { body } }, ms(asked.Time));
  const { ref } = serviceOf({
    tripId: "1",
    stopId: asked.Id,
    time: ms(asked.Time),
    line: "3",
    mode: "tram",
    changes: [],
  });
  const { calls } = (await source.trip(ref, context)).value;
  expect(calls.map((call) => call.departure ?? call.arrival)).toEqual(
    body.Stops.map((s) => moment(s.Time, s.RealTime)),
  );
  expect(calls).toMatchObject(
    body.Stops.map((stop) => ({
      platform: stop.Platform?.Name,
      occupancy: OCCUPANCY[stop.Occupancy],
      cancelled: stop.State === "Cancelled" || undefined,
      stop: {
        id: `vvo:${stop.Id}`,
        name: stop.Name.replace("Dresden ", ""),
        zone: "Europe/Berlin",
        position: degrees(stop.Longitude, stop.Latitude),
      },
    })),
  );
}

function checkRide(ride, { Mot, RegularStops, TripCancelled }, now) {
  // The recording has the next morning's first train on time.
  const believed = (planned, live) =>
    moment(planned, ms(planned) > now + 7_200_000 && ms(live) === ms(planned) ? undefined : live);
  const calls = [ride.from, ...ride.stops, ride.to];
  expect(ride).toMatchObject({ line: Mot.Name, towards: Mot.Direction.trim(), cancelled: TripCancelled || undefined });
  expect(calls.slice(0, -1).map((call) => call.departure)).toEqual(
    RegularStops.slice(0, -1).map((stop) => believed(stop.DepartureTime, stop.DepartureRealTime)),
  );
  expect(calls.slice(1).map((call) => call.arrival)).toEqual(
    RegularStops.slice(1).map((stop) => believed(stop.ArrivalTime, stop.ArrivalRealTime)),
  );
  expect(calls).toMatchObject(
    RegularStops.map((stop) => ({
      platform: stop.Platform?.Name,
      occupancy: OCCUPANCY[stop.Occupancy],
      stop: { id: `vvo:${stop.DataId}`, zone: "Europe/Berlin", position: degrees(stop.Longitude, stop.Latitude) },
    })),
  );
}

async function checkPlan(body) {
  const { Routes = [] } = body;
  const now = ms(Routes[0]?.PartialRoutes[0].RegularStops[0].DepartureTime) ?? 0;
  const { journeys } = (await planOf(body, now)).value;
  expect(journeys).toHaveLength(Routes.length);
  for (const [n, route] of Routes.entries()) {
    const { legs, fare, tariff } = journeys[n];
    const ridden = route.PartialRoutes.filter(({ Mot }) => Mot.Diva?.Number && Mot.Type !== "Footpath");
    expect(fare).toEqual({ minor: Math.round(Number(route.Price.replace(",", ".")) * 100), currency: "EUR" });
    expect([tariff.level, tariff.fromZone]).toEqual([route.PriceLevel, route.FareZoneOrigin]);
    expect(tariff.tickets.map(({ name }) => name)).toEqual((route.Tickets ?? []).map(({ Name }) => Name));
    expect(legs.at(-1).to.arrival.planned - legs[0].from.departure.planned).toBe(route.Duration * 60_000);
    expect(ridesOf(journeys[n])).toHaveLength(ridden.length);
    for (const [m, ride] of ridesOf(journeys[n]).entries()) checkRide(ride, ridden[m], now);
  }
}

async function checkLines(body) {
  expect(await linesOf(body)).toMatchObject(
    body.Lines.flatMap((line) => line.Directions.map(({ Name }) => ({ line: line.Name, towards: Name.trim() }))),
  );
}

async function checkChanges(body) {
  const row = { Id: "1", LineName: "1", Mot: "Tram", ScheduledTime: "/Date(60000)/" };
  const Departures = [{ ...row, RouteChanges: body.Changes.map(({ Id }) => Id) }];
  const [{ alerts }] = (await boardOf({ "/rc": { body }, "/dm": { body: { ...OK, Departures } } }, 0)).value.entries;
  expect(alerts).toMatchObject(
    body.Changes.map(({ Title, ValidityPeriods }) => {
      const [first] = ValidityPeriods.toSorted((a, b) => ms(a.Begin) - ms(b.Begin));
      return { title: Title.replace(/\s+/g, " ").trim(), from: ms(first.Begin), until: ms(first.End) };
    }),
  );
  expect(JSON.stringify(alerts)).not.toMatch(/<\/?\w|&\w+;/);
}

const CHECKS = [
  [/pointfinder/, checkPoints],
  [/error-400/, (body) => expect(boardOf({ "/dm": { status: 400, body } }, 0)).rejects.toThrow("VVO")],
  [/dm-error/, (body) => notCovered(boardOf({ "/dm": { body } }, 0))],
  [/trips-error/, (body) => notCovered(planOf(body, 0))],
  [/lines-error/, async (body) => expect(await linesOf(body)).toBeUndefined()],
  [/dm-trip/, checkTrip],
  [/\bdm\b/, checkBoard],
  [/trips/, checkPlan],
  [/lines/, checkLines],
  [/\brc\b/, checkChanges],
];

// The map's pins are the one endpoint that is not used.
test.each(index.map(({ file }) => file).filter((file) => !file.includes("pins")))("reads %s", async (file) => {
  const [, check] = CHECKS.find(([pattern]) => pattern.test(file));
  await check(load(file));
});

describe("requests", () => {
  const recorded = new Map(
    index.flatMap(({ request }) => (request ? [[new URL(request.url).pathname.replace(/\/$/, ""), request.body]] : [])),
  );
  /** What the service has gained or changed since the recordings, by its description of 2026. */
  const SINCE = {
    "/tr/pointfinder": { regionalOnly: true, assignedstops: true },
    "/tr/trips": { mobilitySettings: { mobilityRestriction: "High" } },
  };
  const OPTIONAL = ["regionalOnly", "assignedstops", "mobilitySettings"];
  const TIMES = [/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/, /^\/Date\(\d{13}[+-]\d{4}\)\/$/];

  function differences(sent, model, name = "") {
    if (sent === undefined) return OPTIONAL.includes(name) ? [] : [name];
    if (typeof sent !== typeof model) return [name];
    if (Array.isArray(model)) return sent.every((item) => model.includes(item)) ? [] : [name];
    if (typeof model !== "object") return TIMES.every((form) => form.test(sent) === form.test(model)) ? [] : [name];
    return Object.keys({ ...sent, ...model }).flatMap((key) => differences(sent[key], model[key], key));
  }
  const faultsOf = (path, body) => differences(body, { ...recorded.get(path), ...SINCE[path], format: "json" });

  test("have the recorded fields and formats", async () => {
    const world = dresdenWorld();
    world.run("regional-0").alert = "Bauarbeiten";
    const fake = await fakeVvo(world);
    onTestFinished(fake.close);
    const source = connected(fake.url, FIRST_HOUR);
    const [{ place }] = (await source.findPlaces({ text: "Ahorntal", limit: 1, withLines: true }, context)).value;
    const to = { id: "51.1,13.73", name: "Home", kind: "address", position: { lat: 51.1, lon: 13.73 } };
    const journey = { from: place, to, time: FIRST_HOUR, arriveBy: false, count: 1 };
    await source.plan(journey, context);
    await source.plan({ ...journey, wheelchair: true, modes: ["tram", "rail"], maxTransfers: 1 }, context);
    const { entries } = (await source.board({ stop: place, time: FIRST_HOUR, arrivals: false, count: 1 }, context))
      .value;
    await source.trip(entries[0].ref, context);

    expect(new Set(fake.requests.map(({ path }) => path)).size).toBe(6);
    expect(fake.requests.flatMap(({ path, text }) => faultsOf(path, JSON.parse(text)))).toEqual([]);
  });

  test("would fail with a wrong name or format", () => {
    const { isarrival, ...rest } = recorded.get("/dm");
    const body = { ...rest, format: "json", isArrival: isarrival, time: "/Date(1490561874000+0200)/", mot: ["Bus"] };
    expect(faultsOf("/dm", body).sort()).toEqual(["isArrival", "isarrival", "mot", "time"]);
  });
});
