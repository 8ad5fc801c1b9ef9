import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readBoard } from "../../src/adapters/sources/ojp/board.ts";
import { deliveryOf } from "../../src/adapters/sources/ojp/client.ts";
import { formationOf } from "../../src/adapters/sources/ojp/formation.ts";
import { readJourneys } from "../../src/adapters/sources/ojp/read-journeys.ts";
import { readPlaces } from "../../src/adapters/sources/ojp/read-places.ts";
import { readTrip } from "../../src/adapters/sources/ojp/trip.ts";
import { isPossible, judged, vouchedFor } from "../../src/model/connection.ts";
import { ridesOf } from "../../src/model/journey.ts";

/* Expected values are cut from the recordings with patterns, so they owe nothing to the source's parser. */

const RECORDED = "../shared/services/ojp/recorded";
const UNUSED_ENDPOINTS = ["2025-fare-ojp1.xml", "2025-triprefine.xml"];
const files = readdirSync(RECORDED, { recursive: true }).filter(
  (file) => file.endsWith(".xml") && !file.endsWith(".request.xml") && !UNUSED_ENDPOINTS.includes(file),
);
const load = (file) => readFileSync(`${RECORDED}/${file}`, "utf8");

const all = (xml, names) =>
  [...xml.matchAll(new RegExp(`<((?:siri:)?(?:${names}))(?: [^>]*)?>(.*?)</\\1>`, "gs"))].map((match) => match[2]);
const one = (xml, names) => all(xml ?? "", names)[0];
const text = (xml, name) =>
  one(xml, name)
    ?.replace(/<[^>]*>/g, "")
    .replaceAll("&amp;", "&")
    .trim();
const time = (xml, name) => one(xml, name) && Date.parse(one(xml, name));
const moment = (xml) => xml && { planned: time(xml, "TimetabledTime"), expected: time(xml, "EstimatedTime") };
const position = (xml) => ({ lat: Number(one(xml, "Latitude")), lon: Number(one(xml, "Longitude")) });
const offset = (timeZone) => new Date("2026-07-01").toLocaleString("en", { timeZone });
const LOADS = { manySeatsAvailable: "many_seats", fewSeatsAvailable: "few_seats" };

function expectCalls(calls, recorded, reply) {
  const places = new Map(all(reply, "Place").map((place) => [one(place, "StopPointRef|StopPlaceRef"), place]));
  expect(calls).toHaveLength(recorded.length);
  for (const [index, xml] of recorded.entries()) {
    const [call, ref] = [calls[index], one(xml, "StopPointRef")];
    const [planned, estimated] = [text(xml, "PlannedQuay"), text(xml, "EstimatedQuay")];
    expect([call.stop.id, call.stop.name]).toEqual([`ojp:${ref}`, text(xml, "StopPointName")]);
    expect([call.arrival, call.departure]).toEqual(
      [one(xml, "ServiceArrival"), one(xml, "ServiceDeparture")].map(moment),
    );
    expect(call.platform).toBe(estimated ?? planned);
    const refines = !planned || !estimated || planned.split("/").includes(estimated.replace(/(?<=\d)[A-Z-]+$/, ""));
    expect(call.plannedPlatform).toBe(refines || planned === estimated ? undefined : planned);
    expect(Boolean(call.cancelled)).toBe(one(xml, "NotServicedStop") === "true");
    const second = all(xml, "ExpectedDepartureOccupancy").find((load) => load.includes("secondClass"));
    expect(call.occupancy).toBe(LOADS[one(second, "OccupancyLevel")]);
    expect(offset(call.stop.zone)).toBe(offset("Europe/Zurich"));
    if (!places.has(ref)) continue;
    expect(call.stop.position).toEqual(position(places.get(ref)));
    expect(call.stop.stationId ?? call.stop.id).toBe(`ojp:${one(places.get(ref), "ParentRef") ?? ref}`);
  }
}

function expectService(service, xml, reply) {
  expect(service.ref.key).toBe(`${one(xml, "OperatingDayRef").slice(0, 10)}/${one(xml, "JourneyRef")}`);
  expect(service.line.replace(" ", "")).toBe(text(xml, "PublishedServiceName"));
  expect(Boolean(service.cancelled)).toBe(one(xml, "Cancelled") === "true");
  if (xml.includes("Nicht rollstuhlgängig")) expect(service.wheelchair).toBe("no");
  if (xml.includes("Keine Beförderung")) expect(service.bike).toBe("no");
  for (const number of all(xml, "SituationNumber")) {
    const situation = all(reply, "PtSituation").find((it) => one(it, "SituationNumber") === number);
    const title = text(situation, "SummaryText") ?? "without details";
    expect(service.alerts.map((alert) => alert.title).join()).toContain(title.slice(0, 150));
  }
}

const CHECKS = {
  LocationInformation(delivery, reply) {
    const { rows } = readPlaces(delivery);
    const recorded = all(reply, "PlaceResult");
    expect(rows.map((place) => place.position)).toEqual(recorded.map(position));
    for (const [index, xml] of recorded.entries()) {
      const { id, name, kind, zone } = rows[index];
      const ref = one(xml, "StopPlaceRef");
      expect(id).toBe(ref ? `ojp:${ref}` : Object.values(position(xml)).join());
      expect(name).toBe(text(xml, "StopPlaceName") ?? one(all(xml, "Name").at(-1), "Text"));
      expect(kind === "poi").toBe(xml.includes("<PointOfInterest>"));
      expect(offset(zone)).toBe(offset("Europe/Zurich"));
    }
  },
  StopEvent(delivery, reply, file) {
    const entries = readBoard(delivery, file.includes("arrivals")).rows.map(({ entry }) => entry);
    const calls = entries.map(({ call }) => call);
    expectCalls(calls, all(reply, "ThisCall"), reply);
    for (const [index, xml] of all(reply, "Service").entries()) expectService(entries[index], xml, reply);
  },
  Trip(delivery, reply) {
    const { rows } = readJourneys(delivery);
    const recorded = all(reply, "TripResult");
    expect(rows).toHaveLength(recorded.length);
    for (const [index, xml] of recorded.entries()) {
      const rides = ridesOf(rows[index]);
      const calls = rides.flatMap((ride) => [ride.from, ...ride.stops, ride.to]);
      expectCalls(calls, all(xml, "LegBoard|LegIntermediate|LegAlight"), reply);
      for (const [n, leg] of all(xml, "TimedLeg").entries()) expectService(rides[n], one(leg, "Service"), reply);
      const stays = all(xml, "TransferType").filter((type) => type === "remainInVehicle");
      expect(rides.filter((ride) => ride.stayAboard)).toHaveLength(stays.length);
      const held = all(xml, "TransferType").filter((type) => type.endsWith("Connection"));
      expect(rides.filter((ride) => ride.changeTime?.waits)).toHaveLength(held.length);
      const { legs } = rows[index];
      const walks = legs.filter((leg) => leg.kind === "walk");
      const minutes = walks.map(({ from, to }) => (to.arrival.planned - from.departure.planned) / 60_000);
      const recordedMinutes = all(xml, "TransferLeg|ContinuousLeg")
        .filter((leg) => !/remainInVehicle|guaranteedConnection/.test(leg))
        .map((leg) => /PT(\d+)M(?:(\d+)S)?/.exec(leg))
        .map(([, whole, seconds = 0]) => Number(whole) + Number(seconds) / 60);
      const isLong = (length) => length > 2;
      expect(minutes.filter(isLong)).toEqual(recordedMinutes.filter(isLong));
      expect(isPossible(judged(vouchedFor(rows[index], {})))).toBe(one(xml, "Infeasible") !== "true");
    }
  },
  TripInfo(delivery, reply) {
    const { trip } = readTrip(delivery);
    expectCalls(trip?.calls ?? [], all(reply, "PreviousCall|OnwardCall"), reply);
    if (trip) expectService(trip, one(reply, "Service"), reply);
  },
};

test.each(files)("%s is read as it was recorded", (file) => {
  const reply = load(file);
  const [, kind] = /<OJP(\w+)Delivery/.exec(reply);
  CHECKS[kind](deliveryOf(reply, kind), reply, file);
});

test("the recorded formation gives each stop's coaches and sectors", async () => {
  const folder = "../shared/services/swiss-formation/recorded";
  const recordings = readdirSync(folder).map((file) => readFileSync(`${folder}/${file}`, "utf8"));
  expect(recordings).toHaveLength(1);
  const http = { send: async ({ read }) => read({ status: 200, text: () => recordings[0] }) };
  for (const { scheduledStop, formationShort } of JSON.parse(recordings[0]).formationsAtScheduledStops) {
    const { stopPoint, stopTime } = scheduledStop;
    const now = Date.parse(stopTime.departureTime ?? stopTime.arrivalTime);
    const calls = [{ stop: { name: stopPoint.name, uic: String(stopPoint.uic) }, departure: { planned: now } }];
    const trip = { operator: "BLS", number: "4268", calls };
    const { formation } = await formationOf(http, { trip, day: "2026-09-05", now }, {});
    const short = formationShort.formationShortString;
    const expected = [...short.matchAll(/(\d+)\)?#/g)].map((match) => [
      { 1: "first", 2: "second", 12: "mixed" }[match[1]],
      /.*@(\w)/.exec(short.slice(0, match.index))?.[1],
    ]);
    expect(formation?.coaches.map((coach) => [coach.class, coach.sector]) ?? []).toEqual(expected);
  }
});

test("a stop's notice reaches every ride from it, linked or not", () => {
  const { rows } = readBoard(deliveryOf(load("2025-stopevent-situations.xml"), "StopEvent"), false);
  const today = rows.filter(({ entry }) => entry.moment.planned < Date.parse("2025-06-02T22:00:00Z"));
  expect(today.length).toBeGreaterThan(2);
  for (const { entry } of today)
    expect(entry.alerts.flatMap(({ stops = [] }) => stops)).toEqual([entry.call.stop.name]);
});

test("an extra train is marked", () => {
  const { rows } = readJourneys(deliveryOf(load("pairs/trip-unplanned.response.xml"), "Trip"));
  const extra = rows.flatMap(ridesOf).filter(({ alerts }) => alerts?.[0].effect === "additional_service");
  expect(extra.map(({ number }) => number)).toContain("70725");
});
