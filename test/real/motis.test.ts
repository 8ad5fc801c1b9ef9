import { readdirSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { asking, motisAt } from "../fakes/motis-client.ts";
import { startFake } from "../fakes/server.ts";

const folder = new URL("../../../shared/services/motis/", import.meta.url);
const read = (file) => JSON.parse(readFileSync(new URL(file, folder), "utf8"));
const stop = { id: "motis:x", name: "X", kind: "stop", zone: "UTC" };
const MODES = { TRAM: "tram", SUBWAY: "metro", METRO: "suburban", SUBURBAN: "suburban", HIGHSPEED_RAIL: "high_speed" };

/** Serves the recording as the only page. */
async function replaying(body, status = 200) {
  const fake = await startFake(({ query }) =>
    query.has("pageCursor") ? { body: { stopTimes: [], itineraries: [] } } : { status, body },
  );
  onTestFinished(() => fake.close());
  return motisAt(fake.url);
}

function expectPlace(place, raw, zone) {
  expect([place.name, place.zone]).toEqual([raw.name.trim(), raw.tz ?? zone]);
  expect(place.position.lat).toBeCloseTo(raw.lat, 5);
  expect(place.position.lon).toBeCloseTo(raw.lon, 5);
}

function expectCall(call, raw, run, zone, events = ["arrival", "departure"]) {
  expectPlace(call.stop, raw, zone);
  expect([call.stop.id, call.stop.stationId]).toEqual([`motis:${raw.stopId}`, raw.parentId && `motis:${raw.parentId}`]);
  expect([call.platform, Boolean(call.cancelled)]).toEqual([raw.track, Boolean(raw.cancelled)]);
  for (const event of events) {
    const planned = Date.parse(event === "arrival" ? raw.scheduledArrival : raw.scheduledDeparture);
    expect(call[event]).toEqual({ planned, expected: run.realTime ? Date.parse(raw[event]) : undefined });
  }
}

function expectRun(service, calls, raw, zone) {
  expect([service.ref.key, Boolean(service.cancelled)]).toEqual([raw.tripId, Boolean(raw.cancelled)]);
  expect(calls).toHaveLength(raw.intermediateStops.length + 2);
  expectCall(calls[0], raw.from, raw, zone, ["departure"]);
  expectCall(calls.at(-1), raw.to, raw, zone, ["arrival"]);
  for (const [n, halt] of raw.intermediateStops.entries()) expectCall(calls[n + 1], halt, raw, zone);
}

const plan = (zone) => async (source, raw) => {
  const wanted = [...raw.direct, ...raw.itineraries];
  const end = ({ stopId, lat, lon }, name) => (stopId ? stop : { id: `${lat},${lon}`, name, position: { lat, lon } });
  const [from, to] = [end(raw.from, "Home"), end(raw.to, "Work")];
  const query = { from, to, time: Date.parse(wanted[0].startTime), arriveBy: false, count: 20 };
  const { journeys } = (await source.plan(query, asking)).value;
  expect(journeys).toHaveLength(wanted.length);
  for (const [n, { legs }] of journeys.entries()) {
    const moving = wanted[n].legs.filter((leg) => !leg.from.stopId || leg.from.stopId !== leg.to.stopId);
    expect(legs.map(({ kind }) => kind)).toEqual(moving.map(({ mode }) => (mode === "WALK" ? "walk" : "ride")));
    for (const [m, leg] of legs.entries()) {
      const times = [moving[m].scheduledStartTime, moving[m].scheduledEndTime].map(Date.parse);
      expect([leg.from.departure.planned, leg.to.arrival.planned]).toEqual(times);
      if (leg.kind === "ride") expectRun(leg, [leg.from, ...leg.stops, leg.to], moving[m], zone);
    }
    if (!raw.from.stopId) expect([legs[0].from.stop, legs.at(-1).to.stop]).toEqual([from, to]);
  }
};

const board =
  (event) =>
  async (source, { stopTimes }) => {
    const time = Math.min(...stopTimes.map(({ place }) => Date.parse(place[event])));
    const { entries } = (await source.board({ stop, time, arrivals: event === "arrival", count: 50 }, asking)).value;
    expect(entries).toHaveLength(stopTimes.length);
    for (const [n, raw] of stopTimes.entries()) {
      const { ref, line, mode, towards, cancelled = false, call, moment } = entries[n];
      expect([ref.key, line, towards, cancelled]).toEqual([
        raw.tripId,
        raw.routeShortName,
        raw.headsign || undefined,
        !!raw.cancelled,
      ]);
      if (MODES[raw.mode]) expect(mode).toBe(MODES[raw.mode]);
      expectCall(call, raw.place, raw, "Europe/Berlin", [event]);
      expect(moment).toEqual(call[event]);
    }
  };

const trip =
  (zone, alertCount) =>
  async (source, { legs: [raw] }) => {
    const { value } = await source.trip({ source: "motis", key: raw.tripId }, asking);
    expectRun(value, value.calls, raw, zone);
    expect(value.mode).toBe(MODES[raw.mode]);
    const inForce = [raw, raw.from, ...raw.intermediateStops, raw.to]
      .flatMap(({ alerts = [] }) => alerts)
      .filter(({ headerText }) => !headerText.includes("Busse 52"))
      .filter(({ impactPeriod }) => impactPeriod.some(({ start, end }) => start <= raw.endTime && end > raw.startTime));
    const alerts = value.alerts ?? [];
    expect(alerts.map(({ title }) => title)).toEqual([...new Set(inForce.map(({ headerText }) => headerText))]);
    expect(alerts).toHaveLength(alertCount);
    expect(JSON.stringify(alerts)).not.toContain("<");
  };

async function geocode(source, raw) {
  const { value } = await source.findPlaces({ text: "Hauptwache", limit: 20 }, asking);
  expect(value.map(({ place }) => place.id)).toEqual(raw.map(({ id }) => `motis:${id}`));
  for (const [n, { place }] of value.entries()) {
    expectPlace(place, raw[n]);
    expect(place.region).toContain(raw[n].areas.find((area) => area.default).name);
  }
}

async function reverseGeocode(source, raw) {
  const { value } = await source.findPlaces({ near: { lat: 51.3455, lon: 12.3821 }, kind: "poi", limit: 20 }, asking);
  const wanted = raw.filter(({ type }) => type === "PLACE");
  expect(value).toHaveLength(wanted.length);
  for (const match of wanted) {
    const { place } = value.find(({ place }) => place.id === `${+match.lat.toFixed(6)},${+match.lon.toFixed(6)}`);
    expectPlace(place, match, "Europe/Berlin");
  }
}

async function mapStops(source, raw) {
  const { value } = await source.findPlaces({ near: raw[0], limit: 20 }, asking);
  expect(value.map(({ place }) => place.name)).toEqual([...new Set(raw.map(({ name }) => name))]);
  for (const { place } of value) {
    expectPlace(
      place,
      raw.find(({ stopId }) => place.id === `motis:${stopId}`),
      "Europe/Berlin",
    );
  }
}

const CHECKS = {
  "v1-geocode-hauptwache.json": geocode,
  "v6-plan-cancelled.json": plan(),
  "v6-stoptimes-delay-cancelled.json": board("departure"),
  // Its notice is about the buses at one of its stops.
  "v6-trip-delay-alert.json": trip(undefined, 0),
  // Its notices are about the next day.
  "older/2025-trip-alerts.json": trip("Europe/Helsinki", 0),
  "older/v1-map-stops.json": mapStops,
  "older/v1-plan-direct-walk.json": plan("Europe/Berlin"),
  "older/v1-plan-paris.json": plan("Europe/Paris"),
  "older/v1-reverse-geocode.json": reverseGeocode,
  "older/v1-stoptimes-arrivals.json": board("arrival"),
  "older/v1-stoptimes-departures.json": board("departure"),
};

const filesIn = (name) =>
  readdirSync(new URL(name, folder), { recursive: true }).filter((file) => file.endsWith(".json"));

test.each(filesIn("recorded"))("maps %s", async (file) => {
  expect(Object.keys(CHECKS)).toContain(file);
  const raw = read(`recorded/${file}`);
  await CHECKS[file](await replaying(raw), raw);
});

test.each(filesIn("examples"))("takes %s for an unknown stop", async (file) => {
  const source = await replaying(read(`examples/${file}`), 404);
  expect(await source.place(stop.id, asking)).toBeUndefined();
  const answer = source.board({ stop, time: 0, arrivals: false, count: 1 }, asking);
  await expect(answer).rejects.toMatchObject({ code: "NOT_COVERED" });
});
